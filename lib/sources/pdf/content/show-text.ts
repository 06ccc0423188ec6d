import type { Box } from '../../../core/geometry/box.ts';
import { ASCENT_RATIO, type Colour, type Font, type Glyph, WHITE } from '../../../core/model/page-content.ts';
import { BLACK, isSimilarColour } from '../canvas/colour.ts';
import type { FontDecoder } from '../fonts/font-decoder.ts';
import { getFontVariant } from '../fonts/font-style.ts';
import type { InterpreterContext } from './context.ts';
import { type GraphicsState, resolvePaint } from './graphics-state.ts';
import { hasArea, multiplyMatrices } from './matrix.ts';
import type { Operands } from './operands.ts';

/** Sine of the slant angle above which a regular font counts as italic. */
const MIN_ITALIC_SLANT_SINE = 0.12;

/** Smaller text is illegible. */
const MIN_FONT_SIZE_PT = 0.1;
/** Of larger text, a page shows only part of one letter. */
const MAX_FONT_SIZE_PT = 5000;

/**
 * Inset on each side of a glyph's box, as a fraction of its size. The glyph is visible if the clip overlaps the inset
 * box.
 */
const CLIP_MARGIN_RATIO = 0.25;

/** Printer drivers clip each part of a line to its own bounds, which cuts less than this off its last glyph. */
const MIN_CUT_OFF_EM = 0.08;

/** Text rendering modes. Modes from `FIRST_CLIPPING_MODE` upwards paint like modes 0 to 3, and also clip. */
const [FILL, STROKE, FILL_AND_STROKE, FIRST_CLIPPING_MODE, CLIP_ONLY] = [0, 1, 2, 4, 7];

/** The style and position of the glyphs of one text operator, in page coordinates. */
interface TextPlacement {
  /** The current text position. `stepX` and `stepY` are the displacement per unit of advance. */
  readonly x: number;
  readonly y: number;
  readonly stepX: number;
  readonly stepY: number;
  /** The box of a glyph with zero advance, relative to its origin. */
  readonly zeroAdvanceBox: Box;
  readonly size: number;
  readonly angle: number;
  readonly font: Font;
  readonly colour: Colour;
  readonly outputGlyphs: Glyph[] | undefined;
}

/** Draws the strings in `operands`. Each number from `firstIndex` onwards moves the text position backwards. */
export function showText(context: InterpreterContext, operands: Operands, firstIndex: number): void {
  const { state, canvas } = context;
  const { fontDecoder, fontSize } = state;
  if (!fontDecoder || fontDecoder.damaged) canvas.damaged = true;
  if (!fontDecoder) return;
  const placement = computeTextPlacement(context, fontDecoder);
  const { values, bytes, stringEnds } = operands;
  let advance = 0;
  let byteOffset = 0;
  let stringIndex = 0;
  for (let index = 0; index < operands.count; index++) {
    const value = values[index] as number;
    if (!Number.isNaN(value)) {
      if (index >= firstIndex) advance -= (value * fontSize) / 1000;
      continue;
    }
    for (const end = stringEnds[stringIndex++] as number; byteOffset < end;) {
      const character = fontDecoder.decodeCharacter(bytes, byteOffset, end);
      byteOffset += character.byteLength;
      const width = character.advance * fontSize;
      if (character.text !== '') addGlyph(placement, character.text, advance, advance + width, state.clip.box);
      if (character.needsPostProcessing) canvas.needsPostProcessing = true;
      advance += width + state.characterSpacing + (character.hasWordSpacing ? state.wordSpacing : 0);
    }
  }
  if (fontDecoder.vertical) context.y += advance;
  else context.x += advance * state.horizontalScale;
  // The glyphs become the clip path of subsequent painting.
  if (state.renderMode >= FIRST_CLIPPING_MODE) state.clip = { box: state.clip.box, region: 'shape' };
}

function addGlyph(placement: TextPlacement, text: string, startAdvance: number, endAdvance: number, clip: Box): void {
  const { zeroAdvanceBox, stepX, stepY, size } = placement;
  const left = placement.x + zeroAdvanceBox.left + Math.min(startAdvance * stepX, endAdvance * stepX);
  const right = placement.x + zeroAdvanceBox.right + Math.max(startAdvance * stepX, endAdvance * stepX);
  const top = placement.y + zeroAdvanceBox.top + Math.min(startAdvance * stepY, endAdvance * stepY);
  const bottom = placement.y + zeroAdvanceBox.bottom + Math.max(startAdvance * stepY, endAdvance * stepY);
  const marginX = CLIP_MARGIN_RATIO * (right - left);
  const marginY = CLIP_MARGIN_RATIO * (bottom - top);
  if (
    right - marginX > clip.left &&
    left + marginX < clip.right &&
    bottom - marginY > clip.top &&
    top + marginY < clip.bottom
  ) {
    placement.outputGlyphs?.push({
      left,
      top,
      right,
      bottom,
      text,
      size,
      angle: placement.angle,
      font: placement.font,
      colour: placement.colour,
      isCutOff: stepX > 0 && right > clip.right + MIN_CUT_OFF_EM * size,
    });
  } else if (stepX > 0 && left + marginX >= clip.right) markCutOff(placement.outputGlyphs, left, top);
}

/** Marks the last of `glyphs` if it precedes a clipped glyph whose box starts at (`left`, `top`). */
function markCutOff(glyphs: Glyph[] | undefined, left: number, top: number): void {
  const last = glyphs?.at(-1);
  if (glyphs && last && !last.isCutOff && last.top === top && Math.abs(left - last.right) < last.size / 2)
    glyphs[glyphs.length - 1] = { ...last, isCutOff: true };
}

function computeTextPlacement(
  { state, lineMatrix, x, y, canvas, hidden }: InterpreterContext,
  fontDecoder: FontDecoder,
): TextPlacement {
  const { a, b, c, d, e, f } = multiplyMatrices(state.matrix, lineMatrix);
  const { fontSize, horizontalScale, rise } = state;
  const length = Math.sqrt(a * a + b * b);
  // The up vector is perpendicular to the baseline, so that slanted text gets the same boxes as unslanted text.
  const height = (a * d - b * c) / length;
  const signedHeight = fontDecoder.isType3 ? -Math.abs(height) * Math.sign(horizontalScale) : height;
  const em = (signedHeight * fontSize * fontDecoder.em) / length;
  const [upX, upY] = [-b * em, a * em];
  const size = Math.abs(em) * length;

  const { vertical } = fontDecoder;
  const stepX = vertical ? c : a * horizontalScale;
  const stepY = vertical ? d : b * horizontalScale;
  const signedFontSize = vertical ? -fontSize : fontSize;
  const isSlanted = Math.abs(a * c + b * d) > MIN_ITALIC_SLANT_SINE * length * Math.sqrt(c * c + d * d);
  const colour = getTextColour(state);
  const isVisible = !hidden && size >= MIN_FONT_SIZE_PT && size <= MAX_FONT_SIZE_PT && hasArea(state.clip.box);
  return {
    x: e + a * x + c * (y + rise),
    y: f + b * x + d * (y + rise),
    stepX,
    stepY,
    zeroAdvanceBox: vertical ? getSegmentBounds(upY, upX, 0.5) : getSegmentBounds(upX, upY, ASCENT_RATIO),
    size,
    angle: (Math.round((Math.atan2(stepY * signedFontSize, stepX * signedFontSize) * 180) / Math.PI) + 360) % 360,
    font: getFontVariant(fontDecoder.font, isSyntheticBold(state), isSlanted),
    colour: colour ?? BLACK,
    outputGlyphs: isVisible ? (colour === undefined ? canvas.unpaintedGlyphs : canvas.glyphs) : undefined,
  };
}

/**
 * Returns the bounding box of a segment with the vector (`x`, `y`), of which the fraction `forwardRatio` lies ahead of
 * the origin.
 */
function getSegmentBounds(x: number, y: number, forwardRatio: number): Box {
  return {
    left: Math.min(x * forwardRatio, x * (forwardRatio - 1)),
    top: Math.min(y * forwardRatio, y * (forwardRatio - 1)),
    right: Math.max(x * forwardRatio, x * (forwardRatio - 1)),
    bottom: Math.max(y * forwardRatio, y * (forwardRatio - 1)),
  };
}

/** Word simulates bold by stroking the glyphs if a font has no bold variant. */
const isSyntheticBold = ({ renderMode, lineWidth }: GraphicsState): boolean =>
  renderMode % FIRST_CLIPPING_MODE === FILL_AND_STROKE && lineWidth > 0;

/** Returns undefined for text that is not painted. */
function getTextColour(state: GraphicsState): Colour | undefined {
  if (state.renderMode === CLIP_ONLY) return BLACK;
  const mode = state.renderMode % FIRST_CLIPPING_MODE;
  const fill = mode === FILL || mode === FILL_AND_STROKE ? resolvePaint(state, state.fill)?.colour : undefined;
  const stroke = mode === STROKE || mode === FILL_AND_STROKE ? resolvePaint(state, state.stroke)?.colour : undefined;
  return fill === undefined || isSimilarColour(fill, WHITE) ? (stroke ?? fill) : fill;
}
