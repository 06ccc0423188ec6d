import { getMode } from '../../core/collections/statistics.ts';
import { type Box, getHeight, getOverlapY, type Rotation, type Size } from '../../core/geometry/box.ts';
import { indexBoxes } from '../../core/geometry/box-index.ts';
import type { Colour, Fill, Glyph, Rule } from '../../core/model/page-content.ts';
import { type GreyImage, WHITE_LEVEL } from './image/grey-image.ts';
import { smoothHalftones } from './image/halftone.ts';
import { type Segmentation, segmentPage } from './image/segment-page.ts';
import { measurePaperLevel } from './image/shading.ts';
import { deskew, measureSkew } from './image/skew.ts';
import type { InkLine } from './image/text-lines.ts';
import type { Network } from './network/network.ts';
import { findUprightSegmentation } from './orientation.ts';
import { createCheckboxGlyph, createGlyphs, createLeaderGlyphs } from './text/glyphs.ts';
import { selectLegibleLines } from './text/legibility.ts';
import { CAPITAL_HEIGHT_EM, readLine, type TextLine } from './text/read-line.ts';
import { resolveSeparators } from './text/separators.ts';
import { removeStrayAccents } from './text/stray-accents.ts';
import { readTurnedLines } from './text/turned-lines.ts';

/** What an image shows, in pixels of the image after it is deskewed and turned upright. */
export interface ImageContent extends Size {
  readonly glyphs: readonly Glyph[];
  readonly rules: readonly Rule[];
  readonly fills: readonly Fill[];
  readonly isBlank: boolean;
  /** Whether a noticeable part of what looks like text was not recognized. */
  readonly isPartlyIllegible: boolean;
  /** The image was rotated clockwise by this angle. */
  readonly rotation: Rotation;
  /** Before that, it was rotated anticlockwise about its centre by this many degrees. */
  readonly skew: number;
}

/** A darker image without any marks is a picture, not blank paper. */
const MIN_BLANK_LEVEL = 200;
/** A logo or a signature is a smaller fraction of a page's lines, by length. */
const MAX_ILLEGIBLE_RATIO = 0.05;

/** Overwrites `image`. */
export function readImage(image: GreyImage, network: Network): ImageContent {
  smoothHalftones(image);
  const paperLevel = measurePaperLevel(image);
  const skew = measureSkew(image);
  const { rotation, page, sampledLines, isPicture } = findUprightSegmentation(
    deskew(image, skew, paperLevel),
    paperLevel,
    network,
  );
  const content = readSegments(
    isPicture ? { ...page, lines: [], leaders: [], checkboxes: [] } : page,
    paperLevel,
    network,
    sampledLines,
  );
  return { ...content, isBlank: content.isBlank && !isPicture, rotation, skew };
}

/** Reads only the lines of the upright `image` that touch `boxes`. Overwrites `image`. */
export function readImageAt(image: GreyImage, boxes: readonly Box[], network: Network): ImageContent {
  const paperLevel = measurePaperLevel(image);
  const page = segmentPage(image, paperLevel);
  const findBoxes = indexBoxes(boxes);
  const lines = page.lines.filter((line) =>
    findBoxes(line).some((box) => getOverlapY(box, line) > getHeight(line) / 2),
  );
  return { ...readSegments({ ...page, lines }, paperLevel, network), rotation: 0, skew: 0 };
}

function readSegments(
  page: Segmentation,
  paperLevel: number,
  network: Network,
  sampledLines?: ReadonlyMap<InkLine, TextLine | undefined>,
): Omit<ImageContent, 'rotation' | 'skew'> {
  const turned = readTurnedLines(page, network);
  const lines = turned.remainder.flatMap((line) => sampledLines?.get(line) ?? readLine(line, page, network) ?? []);
  const { legible, illegibleRatio } = selectLegibleLines(lines);
  const textGlyphs = [
    ...createGlyphs(resolveSeparators(removeStrayAccents(legible), page.textImage)),
    ...turned.glyphs,
  ];
  const bodySize = getMode(textGlyphs, ({ size }) => size) ?? page.textHeight / CAPITAL_HEIGHT_EM;
  const toRule = (box: Box, horizontal: boolean): Rule => ({ ...box, horizontal, colour: 0 });
  return {
    width: page.textImage.width,
    height: page.textImage.height,
    glyphs: [
      ...textGlyphs,
      ...page.leaders.flatMap((dots) => createLeaderGlyphs(dots, bodySize)),
      ...page.checkboxes.map((box) => createCheckboxGlyph(box, box.ticked, bodySize)),
    ],
    rules: [
      ...page.rules.horizontal.map((box) => toRule(box, true)),
      ...page.rules.vertical.map((box) => toRule(box, false)),
    ],
    fills: page.shadings.map(({ level, ...box }) => ({ ...box, colour: toColour(level, paperLevel) })),
    isBlank: lines.length === 0 && page.shadings.length === 0 && paperLevel >= MIN_BLANK_LEVEL,
    isPartlyIllegible: textGlyphs.length > 0 && illegibleRatio > MAX_ILLEGIBLE_RATIO,
  };
}

/** Grey is rounded to steps of this many levels, so that cells of one shade get one colour. */
const GREY_STEP = 17;

const toColour = (level: number, paperLevel: number): Colour =>
  Math.min(WHITE_LEVEL, Math.round((level * WHITE_LEVEL) / paperLevel / GREY_STEP) * GREY_STEP) * 0x010101;
