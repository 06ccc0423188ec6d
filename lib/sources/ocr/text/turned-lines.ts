import { getAdjacentPairs } from '../../../core/collections/arrays.ts';
import { getMedian, getRatio, minBy } from '../../../core/collections/statistics.ts';
import { expandBox, getHeight, getWidth, invertRotation, rotateBox } from '../../../core/geometry/box.ts';
import type { Glyph } from '../../../core/model/page-content.ts';
import { type Component, connectRuns, findRuns } from '../image/components.ts';
import { createImage, fillBox, rotateImage, translateBox, transposeBox, WHITE_LEVEL } from '../image/grey-image.ts';
import type { Segmentation } from '../image/segment-page.ts';
import { createInkLine, findTextLines, type InkLine } from '../image/text-lines.ts';
import type { Network } from '../network/network.ts';
import { createGlyphs } from './glyphs.ts';
import { readLine } from './read-line.ts';

/** The letters of turned lines that are side by side form horizontal lines of at most this many text heights. */
const MAX_FRAGMENT_WIDTH = 5;
const MIN_LETTER_COUNT = 4;
/** The median gap between the letters of a turned line, in units of its width. The rows of a column are further apart. */
const MAX_LETTER_GAP = 0.22;
const MIN_CONFIDENCE = 0.85;
const MARGIN_PX = 4;

/** Reads the lines of `page` that are turned by a right angle, such as column headings. Returns the other lines too. */
export function readTurnedLines(page: Segmentation, network: Network): { glyphs: Glyph[]; remainder: InkLine[] } {
  const fragments = page.lines.filter((line) => getWidth(line) <= MAX_FRAGMENT_WIDTH * page.textHeight);
  const originals = new Map<Component, Component>(
    fragments
      .flatMap(({ components }) => components)
      .map((component) => [{ ...component, ...transposeBox(component), runs: [] }, component]),
  );
  const used = new Set<Component>();
  const glyphs = findTextLines([...originals.keys()], page.rules.horizontal.map(transposeBox))
    .filter(hasLetterSpacing)
    .flatMap((transposed) => {
      const components = transposed.components.flatMap((component) => originals.get(component) ?? []);
      const lineGlyphs = readTurnedLine(createInkLine(components), page, network);
      if (lineGlyphs.length > 0) for (const component of components) used.add(component);
      return lineGlyphs;
    });
  const remainder = page.lines.flatMap((line) => {
    const unused = line.components.filter((component) => !used.has(component));
    return unused.length === line.components.length ? line : unused.length > 0 ? createInkLine(unused) : [];
  });
  return { glyphs, remainder };
}

function hasLetterSpacing(line: InkLine): boolean {
  const letters = line.components
    .filter((letter) => getHeight(letter) > getHeight(line) / 3)
    .sort((a, b) => a.left - b.left);
  return (
    letters.length >= MIN_LETTER_COUNT &&
    getMedian(getAdjacentPairs(letters).map(([a, b]) => b.left - a.right)) <= MAX_LETTER_GAP * getHeight(line) &&
    getRatio(letters, (letter) => getHeight(letter) > getWidth(letter)) >= 0.5
  );
}

function readTurnedLine(ink: InkLine, { textHeight }: Segmentation, network: Network): Glyph[] {
  const frame = expandBox(ink, MARGIN_PX);
  const crop = createImage(getWidth(frame), getHeight(frame), WHITE_LEVEL);
  for (const { y, left, right } of ink.components.flatMap(({ runs }) => runs))
    fillBox(crop, translateBox({ left, top: y, right, bottom: y + 1 }, -frame.left, -frame.top), 0);
  const readings = ([90, 270] as const).flatMap((rotation) => {
    const textImage = rotateImage(crop, rotation);
    const line = readLine(
      createInkLine(connectRuns(findRuns(textImage, WHITE_LEVEL))),
      { textImage, textHeight },
      network,
    );
    return line && line.confidence >= MIN_CONFIDENCE && line.words.flat().length >= MIN_LETTER_COUNT
      ? { line, rotation, textImage }
      : [];
  });
  const best = minBy(readings, ({ line }) => -line.confidence);
  if (!best) return [];
  const angle = invertRotation(best.rotation);
  return createGlyphs([best.line]).map((glyph) => ({
    ...glyph,
    ...translateBox(rotateBox(glyph, angle, best.textImage), frame.left, frame.top),
    angle,
  }));
}
