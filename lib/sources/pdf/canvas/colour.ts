import type { Colour } from '../../../core/model/page-content.ts';

export const BLACK: Colour = 0x000000;
/** Placeholder colour of a pattern, a gradient or an image. */
export const GREY: Colour = 0xa0a0a0;

/** Out of 255, per channel. Text that differs no more than this from its background is illegible. */
const MAX_SIMILAR_CHANNEL_DIFFERENCE = 6;

const getChannel = (colour: Colour, shift: number): number => (colour >> shift) & 0xff;

export function isSimilarColour(a: Colour, b: Colour): boolean {
  for (let shift = 0; shift <= 16; shift += 8) {
    if (Math.abs(getChannel(a, shift) - getChannel(b, shift)) > MAX_SIMILAR_CHANNEL_DIFFERENCE) return false;
  }
  return true;
}

/** Returns `colour` composited onto a white background with opacity `alpha`. */
export function applyAlpha(colour: Colour, alpha: number): Colour {
  if (alpha >= 1) return colour;
  const computeChannel = (shift: number): number =>
    Math.round(255 - alpha * (255 - getChannel(colour, shift))) << shift;
  return computeChannel(16) | computeChannel(8) | computeChannel(0);
}
