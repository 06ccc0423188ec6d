import { type Box, expandBox, getCentreY, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { indexBoxes } from '../../../core/geometry/box-index.ts';
import type { TextLine } from './read-line.ts';
import { getText } from './words.ts';

/** The confidence at which a line is text on its own. One or two characters are often read into a picture. */
const MIN_CONFIDENCE = { long: 0.6, short: 0.9 };
const MIN_LONG_CHARACTER_COUNT = 3;
/** Two lines of one row and font size differ in their baselines and heights by at most these fractions of the size. */
const BASELINE_TOLERANCE_EM = 0.12;
const HEIGHT_RANGE_EM = { minimum: 0.6, maximum: 1 };

const hasAlphanumeric = (line: TextLine): boolean => /[\p{L}\p{N}]/u.test(getText(line.words.flat()));
const isWide = ({ ink }: TextLine): boolean => getWidth(ink) >= 2 * getHeight(ink) && ink.components.length > 1;

/**
 * Separates text from what was read into pictures, handwriting and specks. `illegibleRatio` is the fraction, by length,
 * of what looks like lines of text that is left out.
 */
export function selectLegibleLines(lines: readonly TextLine[]): { legible: TextLine[]; illegibleRatio: number } {
  const isText = (line: TextLine): boolean =>
    hasAlphanumeric(line) &&
    line.confidence >= MIN_CONFIDENCE[line.words.flat().length >= MIN_LONG_CHARACTER_COUNT ? 'long' : 'short'];
  const findText = indexBoxes(
    lines
      .filter(isText)
      .map((line): Box & { line: TextLine } => ({ ...expandBox(line.ink, Infinity, line.size), line })),
  );
  const legible = lines.flatMap((line) => {
    if (isText(line)) return line;
    const y = getCentreY(line.ink);
    const neighbours = findText({ ...line.ink, top: y, bottom: y }).map((box) => box.line);
    const isMark = !hasAlphanumeric(line) && line.confidence >= MIN_CONFIDENCE.long;
    if (isMark) return neighbours.length > 0 ? line : [];
    // A cell that is hard to read must not vanish from its row.
    return line.words.length > 0 && neighbours.some((neighbour) => isSetLike(line, neighbour)) ? line : [];
  });
  const sumWidths = (some: readonly TextLine[]): number =>
    some.filter(isWide).reduce((sum, { ink }) => sum + getWidth(ink), 0);
  return { legible, illegibleRatio: 1 - sumWidths(lines.filter(isText)) / sumWidths(lines) || 0 };
}

const isSetLike = ({ ink, baseline }: TextLine, { size, baseline: otherBaseline }: TextLine): boolean =>
  Math.abs(baseline - otherBaseline) <= BASELINE_TOLERANCE_EM * size &&
  getHeight(ink) >= HEIGHT_RANGE_EM.minimum * size &&
  getHeight(ink) <= HEIGHT_RANGE_EM.maximum * size;
