import { findPartitionPoint } from '../../../collections/arrays.ts';
import { type Box, getCentreY } from '../../../geometry/box.ts';
import type { Phrase } from '../../../model/layout.ts';
import type { Rule } from '../../../model/page-content.ts';
import { isNumericText } from '../../../text/patterns.ts';
import { TEXT_OVERFLOW_TOLERANCE_PT } from '../tolerances.ts';
import { findColumnSplits } from './column-splits.ts';
import { isProseLine } from './paragraphs.ts';

/** The cells of a row share a baseline within this tolerance. The lines of two page columns seldom do. */
const BASELINE_TOLERANCE_PT = 0.5;

/** Paragraphs between rules that are closer than this are the cells of a row. */
const MAX_ROW_HEIGHT_PT = 250;

/** The vertical extent of the gap between two page columns. */
interface Gutter {
  readonly top: number;
  readonly bottom: number;
  /** True if rules end it both above and below. */
  readonly isBoundedByRules: boolean;
}

/** Splits `phrases` into zones, within which horizontally adjacent phrases belong together. */
export function splitIntoZones(phrases: readonly Phrase[], rules: readonly Rule[]): Phrase[][] {
  for (const { x, anchorBox } of findColumnSplits(phrases)) {
    const { top, bottom, isBoundedByRules } = measureGutter(x, anchorBox, phrases, rules);
    if (isBoundedByRules && bottom - top < MAX_ROW_HEIGHT_PT) continue;
    const beside = phrases.filter((phrase) => getCentreY(phrase) >= top && getCentreY(phrase) <= bottom);
    const zones = [
      phrases.filter((phrase) => getCentreY(phrase) < top),
      beside.filter((phrase) => phrase.left < x),
      beside.filter((phrase) => phrase.left >= x),
      phrases.filter((phrase) => getCentreY(phrase) > bottom),
    ].filter((zone) => zone.length > 0);
    if (zones.length > 1) return zones.flatMap((zone) => splitIntoZones(zone, rules));
  }
  return [[...phrases]];
}

/**
 * Extends the gutter at `x` up and down from `paragraph`, until a phrase or rule crosses it or a row of numbers shows
 * that it belongs to a table.
 */
function measureGutter(x: number, paragraph: Box, phrases: readonly Phrase[], rules: readonly Rule[]): Gutter {
  const isCrossingGutter = (box: Box): boolean =>
    box.left < x - TEXT_OVERFLOW_TOLERANCE_PT && box.right > x + TEXT_OVERFLOW_TOLERANCE_PT;
  const isInTableRow = (phrase: Phrase, i: number): boolean => {
    const before = phrases[i - 1];
    if (
      !before ||
      before.right > x ||
      phrase.left < x ||
      Math.abs(before.baseline - phrase.baseline) > BASELINE_TOLERANCE_PT
    )
      return false;
    return isNumericText(phrase.text) && phrase.text.length > 2 && !isProseLine(before);
  };
  const delimiters = [
    ...phrases.filter((phrase, i) => isCrossingGutter(phrase) || isInTableRow(phrase, i)),
    ...rules.filter(isCrossingGutter),
  ].sort((a, b) => getCentreY(a) - getCentreY(b));
  const above = delimiters[findPartitionPoint(delimiters, (delimiter) => getCentreY(delimiter) >= paragraph.top) - 1];
  const below = delimiters[findPartitionPoint(delimiters, (delimiter) => getCentreY(delimiter) > paragraph.bottom)];
  return {
    top: above?.bottom ?? -Infinity,
    bottom: below?.top ?? Infinity,
    isBoundedByRules: [above, below].every((delimiter) => delimiter && 'horizontal' in delimiter),
  };
}
