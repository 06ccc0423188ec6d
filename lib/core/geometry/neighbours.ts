import { type Box, getCentreY, getHeight, getOverlapY } from './box.ts';

export const copyBox = ({ left, top, right, bottom }: Box): Box => ({ left, top, right, bottom });

// A strip is the area that extends `distance` points from one side of a box.
export const getLeftStrip = ({ left, top, bottom }: Box, distance: number): Box => ({
  left: left - distance,
  top,
  right: left,
  bottom,
});
export const getRightStrip = ({ top, right, bottom }: Box, distance: number): Box => ({
  left: right,
  top,
  right: right + distance,
  bottom,
});
export const getStripAbove = ({ left, top, right }: Box, distance: number): Box => ({
  left,
  top: top - distance,
  right,
  bottom: top,
});
export const getStripBelow = ({ left, right, bottom }: Box, distance: number): Box => ({
  left,
  top: bottom,
  right,
  bottom: bottom + distance,
});

/** Returns true if the boxes share enough of their height to be on one line of text. */
export const isOnSameLine = (a: Box, b: Box): boolean => getOverlapY(a, b) > 0.4 * Math.min(getHeight(a), getHeight(b));

export const compareByCentreY = (a: Box, b: Box): number => getCentreY(a) - getCentreY(b);
export const compareByLeft = (a: Box, b: Box): number => a.left - b.left;
