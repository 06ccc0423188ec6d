import { getBoundingBox } from '../../../core/geometry/box.ts';
import { computeClipRegion, type FillRule, fillPath } from '../canvas/fill-path.ts';
import { createOutline } from '../canvas/outline.ts';
import { strokePath } from '../canvas/stroke-path.ts';
import type { InterpreterContext, Operator, Operators } from './context.ts';
import { intersectClip, resolvePaint } from './graphics-state.ts';

interface PaintOptions {
  readonly close?: boolean;
  readonly fill?: FillRule;
  readonly stroke?: boolean;
}

const createPaintOperator = ({ close, fill, stroke }: PaintOptions): Operator => [
  0,
  ({ path, state, canvas, hidden }) => {
    if (close) path.close();
    const outlines = path.subpaths.filter((points) => points.length > 1).map(createOutline);
    const fillPaint = fill && !hidden && resolvePaint(state, state.fill);
    const strokePaint = stroke && !hidden && resolvePaint(state, state.stroke);
    if (fillPaint) fillPath(canvas, outlines, fill, fillPaint, state.clip);
    if (strokePaint) strokePath(canvas, outlines, state, strokePaint, Boolean(fillPaint));
    if (path.clipRule && outlines.length > 0) {
      state.clip = intersectClip(state.clip, getBoundingBox(outlines), computeClipRegion(outlines, path.clipRule));
    }
    path.clear();
  },
];

const createClipOperator = (fillRule: FillRule): Operator => [
  0,
  ({ path }) => {
    path.clipRule = fillRule;
  },
];

function paintShading({ canvas, state, hidden }: InterpreterContext): void {
  const paint = !hidden && resolvePaint(state, { ...state.fill, colour: undefined });
  if (paint) canvas.fillBox(state.clip.box, paint, state.clip);
}

export const PATH_OPERATORS: Operators = {
  m: [2, ({ path, state }, operands) => path.moveTo(state.matrix, operands.getNumber(0), operands.getNumber(1))],
  l: [2, ({ path, state }, operands) => path.lineTo(state.matrix, operands.getNumber(0), operands.getNumber(1))],
  re: [
    4,
    ({ path, state }, operands) =>
      path.addRectangle(
        state.matrix,
        operands.getNumber(0),
        operands.getNumber(1),
        operands.getNumber(2),
        operands.getNumber(3),
      ),
  ],
  c: [
    6,
    ({ path, state }, operands) =>
      path.curveTo(
        state.matrix,
        [operands.getNumber(0), operands.getNumber(1)],
        operands.getNumber(2),
        operands.getNumber(3),
        operands.getNumber(4),
        operands.getNumber(5),
      ),
  ],
  v: [
    4,
    ({ path, state }, operands) =>
      path.curveTo(
        state.matrix,
        undefined,
        operands.getNumber(0),
        operands.getNumber(1),
        operands.getNumber(2),
        operands.getNumber(3),
      ),
  ],
  y: [
    4,
    ({ path, state }, operands) =>
      path.curveTo(
        state.matrix,
        [operands.getNumber(0), operands.getNumber(1)],
        operands.getNumber(2),
        operands.getNumber(3),
        operands.getNumber(2),
        operands.getNumber(3),
      ),
  ],
  h: [0, ({ path }) => path.close()],
  W: createClipOperator('non-zero'),
  'W*': createClipOperator('even-odd'),
  n: createPaintOperator({}),
  S: createPaintOperator({ stroke: true }),
  s: createPaintOperator({ close: true, stroke: true }),
  f: createPaintOperator({ fill: 'non-zero' }),
  F: createPaintOperator({ fill: 'non-zero' }),
  'f*': createPaintOperator({ fill: 'even-odd' }),
  B: createPaintOperator({ fill: 'non-zero', stroke: true }),
  'B*': createPaintOperator({ fill: 'even-odd', stroke: true }),
  b: createPaintOperator({ close: true, fill: 'non-zero', stroke: true }),
  'b*': createPaintOperator({ close: true, fill: 'even-odd', stroke: true }),
  sh: [0, paintShading],
};
