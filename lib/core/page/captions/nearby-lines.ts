import { type Box, getBoundingBox, getCentreY, getOverlapX, getOverlapY, getWidth } from '../../geometry/box.ts';
import type { BoxIndex } from '../../geometry/box-index.ts';
import type { Phrase } from '../../model/layout.ts';
import type { PageTable } from '../../model/page-table.ts';
import { joinWrappedLines } from '../../text/line-text.ts';
import { isSameSize } from '../../text/text-style.ts';
import { groupIntoTextRows } from '../fingerprint/item-geometry.ts';

/** Height of the area above a table that is searched for its caption and unit. */
const ABOVE_SEARCH_DISTANCE_EM = 20;
/** Height of the area below a table that is searched for its notes. */
const BELOW_SEARCH_DISTANCE_EM = 40;
/** A vertical gap of at least this between two lines ends a paragraph. */
const MIN_PARAGRAPH_GAP_EM = 0.7;

/** A printed line above or below a table. */
export interface NearbyLine extends Box, Pick<Phrase, 'text' | 'size' | 'bold'> {
  readonly phrases: readonly Phrase[];
  readonly italic: boolean;
}

/** Both lists are sorted by distance from the table, and end at the next table. */
export interface NearbyLines {
  readonly above: readonly NearbyLine[];
  readonly below: readonly NearbyLine[];
  /** The top of the next table, or the bottom of the searched area. */
  readonly maxBottom: number;
}

export function findNearbyLines(
  table: PageTable,
  queryPhrases: BoxIndex<Phrase>,
  queryTables: BoxIndex<Box>,
): NearbyLines {
  const area = {
    left: table.left - table.size,
    top: table.top - ABOVE_SEARCH_DISTANCE_EM * table.size,
    right: table.right,
    bottom: table.bottom + BELOW_SEARCH_DISTANCE_EM * table.size,
  };
  const tables = queryTables(area).filter((other) => getOverlapX(other, table) > 0);
  const minTop = Math.max(area.top, ...tables.flatMap((other) => (getCentreY(other) < table.top ? other.bottom : [])));
  const maxBottom = Math.min(
    area.bottom,
    ...tables.flatMap((other) => (getCentreY(other) > table.bottom ? other.top : [])),
  );
  const getLinesBetween = (top: number, bottom: number): NearbyLine[] =>
    groupIntoTextRows(
      queryPhrases({ ...area, top, bottom }).filter(
        (phrase) => phrase.rotation === 0 && getCentreY(phrase) > top && getCentreY(phrase) < bottom,
      ),
    ).map(createLine);
  return {
    above: getLinesBetween(minTop, table.top).reverse(),
    below: getLinesBetween(table.bottom, maxBottom),
    maxBottom,
  };
}

function createLine(phrases: readonly Phrase[]): NearbyLine {
  return {
    ...getBoundingBox(phrases),
    phrases,
    text: phrases.map((phrase) => phrase.text).join(' '),
    size: phrases.reduce((a, b) => (getWidth(b) > getWidth(a) ? b : a)).size,
    bold: phrases.every((phrase) => phrase.bold),
    italic: phrases.every((phrase) => phrase.words.every((word) => word.font.italic)),
  };
}

/** Returns the `lines` before the first gap above `maxGapEm`. `lines` must be sorted by distance from `table`. */
export function takeAdjacentLines(lines: readonly NearbyLine[], table: PageTable, maxGapEm: number): NearbyLine[] {
  const end = lines.findIndex(
    (line, index) => -getOverlapY(lines[index - 1] ?? table, line) > maxGapEm * Math.max(line.size, table.size),
  );
  return lines.slice(0, end < 0 ? undefined : end);
}

export const isSameParagraph = (a: NearbyLine, b: NearbyLine): boolean =>
  -getOverlapY(a, b) < MIN_PARAGRAPH_GAP_EM * b.size && isSameSize(a, b);

/** Returns the text of `lines`, given in either vertical order. */
export const joinLines = (lines: readonly NearbyLine[]): string =>
  joinWrappedLines(
    lines
      .toSorted((a, b) => a.top - b.top)
      .map((line) => line.text)
      .join('\n'),
  );
