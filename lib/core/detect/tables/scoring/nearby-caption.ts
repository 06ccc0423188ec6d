import { findPartitionPoint } from '../../../collections/arrays.ts';
import { type Box, getOverlapX } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isFigureCaption, isTableCaption } from '../../../text/patterns.ts';

/** A short caption at the margin may end this far from a part of its figure. */
const MAX_CAPTION_DISTANCE_X_EM = 15;

/** A long line within this distance below a table caption is its continuation. */
const MAX_WRAPPED_CAPTION_HEIGHT_EM = 4;

/** Returns the kind of the nearest caption above `area` or, failing that, below it, with no prose in between. */
export function findNearbyCaptionKind(
  regionDelimiters: readonly Phrase[],
  area: Box,
  em: number,
): 'table' | 'figure' | undefined {
  const findFirstIndexFrom = (y: number): number => findPartitionPoint(regionDelimiters, (phrase) => phrase.top >= y);
  const isNear = (phrase: Phrase): boolean => getOverlapX(phrase, area) > -MAX_CAPTION_DISTANCE_X_EM * em;
  const findNearest = (startIndex: number, step: 1 | -1): Phrase | undefined => {
    let index = startIndex;
    while (regionDelimiters[index] && !isNear(regionDelimiters[index] as Phrase)) index += step;
    return regionDelimiters[index];
  };
  const above = findNearest(findFirstIndexFrom(area.top + em) - 1, -1);
  const below = findNearest(findFirstIndexFrom(area.bottom - 2 * em), 1);
  const lines = above
    ? [
        ...regionDelimiters.slice(
          findFirstIndexFrom(above.top - MAX_WRAPPED_CAPTION_HEIGHT_EM * em),
          findFirstIndexFrom(above.top),
        ),
        above,
      ]
    : [];
  if (lines.some((line) => isNear(line) && isTableCaption(line.text))) return 'table';
  return [above, below].some((phrase) => phrase && isFigureCaption(phrase.text)) ? 'figure' : undefined;
}
