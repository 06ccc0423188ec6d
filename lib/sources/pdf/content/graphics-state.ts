import type { Box } from '../../../core/geometry/box.ts';
import type { Colour } from '../../../core/model/page-content.ts';
import type { Clip, ResolvedPaint } from '../canvas/canvas.ts';
import { applyAlpha, BLACK, GREY } from '../canvas/colour.ts';
import type { FontDecoder } from '../fonts/font-decoder.ts';
import { getDeviceColourSpace, NO_COLOURANT_SPACE } from '../pdfjs/colour-spaces.ts';
import type { ColourSpace } from '../pdfjs/types.ts';
import { intersectBoxes, type Matrix } from './matrix.ts';

/** The fill or stroke paint of a graphics state. */
export interface Paint {
  readonly space: ColourSpace;
  /** Undefined for a pattern or a gradient. */
  readonly colour: Colour | undefined;
  readonly alpha: number;
}

/** How paint mixes with the content below it. With `darken`, only black paint hides that content. */
export type Blending = 'none' | 'darken' | 'other';

/** The state that `q` saves and `Q` restores. */
export interface GraphicsState {
  /** The current transformation matrix, which maps user space to the displayed page. */
  matrix: Matrix;
  clip: Clip;
  fill: Paint;
  stroke: Paint;
  lineWidth: number;
  blending: Blending;
  hasSoftMask: boolean;
  /** The blending and alpha that the enclosing transparency groups contribute. */
  groupBlending: Blending;
  groupAlpha: number;
  fontDecoder: FontDecoder | undefined;
  fontSize: number;
  characterSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  leading: number;
  rise: number;
  renderMode: number;
}

export function createInitialState(matrix: Matrix, pageBox: Box): GraphicsState {
  const blackPaint = { space: getDeviceColourSpace('gray'), colour: BLACK, alpha: 1 };
  return {
    matrix,
    clip: { box: pageBox, region: 'box' },
    fill: blackPaint,
    stroke: blackPaint,
    lineWidth: 1,
    blending: 'none',
    hasSoftMask: false,
    groupBlending: 'none',
    groupAlpha: 1,
    fontDecoder: undefined,
    fontSize: 1,
    characterSpacing: 0,
    wordSpacing: 0,
    horizontalScale: 1,
    leading: 0,
    rise: 0,
    renderMode: 0,
  };
}

/** Lists each property, because a spread creates objects of several hidden classes, which slows down every operator. */
export function copyState(state: GraphicsState): GraphicsState {
  return {
    matrix: state.matrix,
    clip: state.clip,
    fill: state.fill,
    stroke: state.stroke,
    lineWidth: state.lineWidth,
    blending: state.blending,
    hasSoftMask: state.hasSoftMask,
    groupBlending: state.groupBlending,
    groupAlpha: state.groupAlpha,
    fontDecoder: state.fontDecoder,
    fontSize: state.fontSize,
    characterSpacing: state.characterSpacing,
    wordSpacing: state.wordSpacing,
    horizontalScale: state.horizontalScale,
    leading: state.leading,
    rise: state.rise,
    renderMode: state.renderMode,
  };
}

export const withAlpha = (paint: Paint, alpha: number): Paint =>
  alpha === paint.alpha ? paint : { space: paint.space, colour: paint.colour, alpha };

export function intersectClip(clip: Clip, box: Box, region: Clip['region']): Clip {
  const combinedRegion = region === 'box' ? clip.region : clip.region === 'box' ? region : 'shape';
  return { box: intersectBoxes(clip.box, box), region: combinedRegion };
}

/** Returns the combined effect of the blend mode, the soft mask and the enclosing groups. */
export function getBlending({ blending, groupBlending, hasSoftMask }: GraphicsState): Blending {
  if (hasSoftMask || groupBlending === 'other') return 'other';
  return blending === 'none' ? groupBlending : blending;
}

/** Returns true if `paint` replaces the content below it. */
export const isPaintUnblended = (state: GraphicsState, paint: Paint): boolean =>
  paint.alpha * state.groupAlpha >= 1 && getBlending(state) === 'none';

/** Paint with a lower alpha is invisible. */
const MIN_VISIBLE_ALPHA = 0.02;

/** Returns the appearance of `paint` on a white background, or undefined if it is invisible. */
export function resolvePaint(state: GraphicsState, paint: Paint): ResolvedPaint | undefined {
  const alpha = paint.alpha * state.groupAlpha;
  const isSolid = paint.colour !== undefined;
  if (alpha < MIN_VISIBLE_ALPHA || (isSolid && paint.space === NO_COLOURANT_SPACE)) return undefined;
  const isBlackDarkening = paint.colour === BLACK && alpha >= 1 && getBlending(state) === 'darken';
  return {
    colour: applyAlpha(paint.colour ?? GREY, alpha),
    isSolid,
    opaque: (isSolid && isPaintUnblended(state, paint)) || isBlackDarkening,
  };
}
