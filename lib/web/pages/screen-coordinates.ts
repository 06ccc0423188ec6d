import { invertRotation, type Rotation, rotateBox } from '../../core/geometry/box.ts';

export type Vector = readonly [x: number, y: number];

const ARROW_DIRECTIONS: Readonly<Record<string, Vector>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Returns the position of a pointer in the coordinates of `svg`, whose view box is a page. */
export function toPagePoint(svg: SVGSVGElement, { clientX, clientY }: MouseEvent): Vector {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x, y];
}

/** Returns the unit vector of an arrow `key` on a page that is displayed with `rotation`, or undefined for another key. */
export function getArrowDirection(key: string, rotation: Rotation): Vector | undefined {
  if (!Object.hasOwn(ARROW_DIRECTIONS, key)) return undefined;
  const [x, y] = ARROW_DIRECTIONS[key] as Vector;
  const box = { left: x, top: y, right: x, bottom: y };
  const { left, top } = rotateBox(box, invertRotation(rotation), { width: 0, height: 0 });
  return [left, top];
}
