import type { Box } from '../../../core/geometry/box.ts';

/** Edges that differ by no more than this count as aligned. */
export const EDGE_TOLERANCE_PT = 0.15;

export const isSameRow = (a: Box, b: Box): boolean =>
  Math.abs(a.top - b.top) <= EDGE_TOLERANCE_PT && Math.abs(a.bottom - b.bottom) <= EDGE_TOLERANCE_PT;
export const isSameColumn = (a: Box, b: Box): boolean =>
  Math.abs(a.left - b.left) <= EDGE_TOLERANCE_PT && Math.abs(a.right - b.right) <= EDGE_TOLERANCE_PT;
