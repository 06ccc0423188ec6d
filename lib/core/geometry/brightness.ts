import type { Colour } from '../model/page-content.ts';

/** Returns the brightness of `colour`, from 0 for black to 1 for white. */
export function getBrightness(colour: Colour): number {
  return (0.299 * (colour >> 16) + 0.587 * ((colour >> 8) & 0xff) + 0.114 * (colour & 0xff)) / 255;
}
