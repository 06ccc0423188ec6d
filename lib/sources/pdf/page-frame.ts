import { type Box, getArea, getHeight, getWidth } from '../../core/geometry/box.ts';
import { createMatrix, hasArea, intersectBoxes, type Matrix, parseRectangle, transformBox } from './content/matrix.ts';
import { getAncestors, getInherited, getNumber, toNumber } from './pdfjs/objects.ts';
import type { Dict } from './pdfjs/types.ts';

/** The box of the displayed page, and the matrix that maps user space to it. */
export interface PageFrame {
  readonly box: Box;
  readonly matrix: Matrix;
}

export const LETTER_PAGE_BOX: Box = { left: 0, top: 0, right: 612, bottom: 792 };

/** Keyed by rotation in degrees. Each matrix also flips the y axis, which points upwards in a PDF. */
const ROTATION_MATRICES: Readonly<Record<number, readonly [number, number, number, number]>> = {
  90: [0, 1, 1, 0],
  180: [-1, 0, 0, 1],
  270: [0, -1, -1, 0],
};

export function computePageFrame(page: Dict): PageFrame {
  const ancestors = getAncestors(page);
  const mediaBox = validateBox(parseRectangle(getInherited(ancestors, 'MediaBox'), page)) ?? LETTER_PAGE_BOX;
  const visibleBox =
    validateBox(intersectBoxes(parseRectangle(getInherited(ancestors, 'CropBox'), page) ?? mediaBox, mediaBox)) ??
    mediaBox;
  const userUnit = Math.abs(getNumber(page, 'UserUnit') || 1);
  const rotation = (((toNumber(getInherited(ancestors, 'Rotate')) ?? 0) % 360) + 360) % 360;
  const rotationMatrix = createMatrix(
    ...(ROTATION_MATRICES[rotation] ?? [1, 0, 0, -1]).map((factor) => factor * userUnit),
  );
  const rotatedBox = transformBox(visibleBox, rotationMatrix);
  return {
    box: { left: 0, top: 0, right: getWidth(rotatedBox), bottom: getHeight(rotatedBox) },
    matrix: { ...rotationMatrix, e: -rotatedBox.left, f: -rotatedBox.top },
  };
}

const validateBox = (box: Box | undefined): Box | undefined =>
  box && hasArea(box) && Number.isFinite(getArea(box)) ? box : undefined;
