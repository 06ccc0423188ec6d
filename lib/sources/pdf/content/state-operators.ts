import type { Colour } from '../../../core/model/page-content.ts';
import { BLACK } from '../canvas/colour.ts';
import { type DeviceColourSpaceName, getDeviceColourSpace } from '../pdfjs/colour-spaces.ts';
import { createName, getItems, getName, getNumber, toName } from '../pdfjs/objects.ts';
import type { ColourSpace, Dict } from '../pdfjs/types.ts';
import { createStateSetter, type InterpreterContext, NO_OP, type Operator, type Operators } from './context.ts';
import { type Blending, copyState, withAlpha } from './graphics-state.ts';
import { multiplyMatrices } from './matrix.ts';
import type { Operands } from './operands.ts';
import { findResourceEntry } from './resources.ts';
import { setFont } from './text-operators.ts';

type PaintTarget = 'fill' | 'stroke';

const rgbBuffer = new Uint8ClampedArray(3);

function convertToRgb(space: ColourSpace, components: ArrayLike<number>): Colour | undefined {
  if (space.name === 'Pattern') return undefined;
  space.getRgb(components, 0, rgbBuffer);
  return ((rgbBuffer[0] as number) << 16) | ((rgbBuffer[1] as number) << 8) | (rgbBuffer[2] as number);
}

function setColour({ state }: InterpreterContext, target: PaintTarget, space: ColourSpace, operands: Operands): void {
  const colour = operands.count < space.numComps ? undefined : convertToRgb(space, operands.values);
  state[target] = { space, colour, alpha: state[target].alpha };
}

const createDeviceColourOperator = (target: PaintTarget, space: DeviceColourSpaceName): Operator => [
  0,
  (context, operands) => setColour(context, target, getDeviceColourSpace(space), operands),
];

const createColourOperator = (target: PaintTarget): Operator => [
  0,
  (context, operands) => setColour(context, target, context.state[target].space, operands),
];

const createColourSpaceOperator = (target: PaintTarget): Operator => [
  0,
  ({ state, resourceCache, resources }, operands) => {
    const name = operands.getName(0);
    const space = resourceCache.getColourSpace(findResourceEntry(resources, 'ColorSpace', name) ?? createName(name));
    state[target] = { space, colour: BLACK, alpha: state[target].alpha };
  },
];

const BLENDING_BY_MODE = new Map<string | undefined, Blending>([
  ['Normal', 'none'],
  ['Compatible', 'none'],
  ['Multiply', 'darken'],
  ['Darken', 'darken'],
]);

/** Applies the graphics state parameter dictionary `dict`. */
export function setGraphicsParameters(context: InterpreterContext, dict: Dict): Promise<void> | undefined {
  const { state } = context;
  state.lineWidth = getNumber(dict, 'LW') ?? state.lineWidth;
  state.fill = withAlpha(state.fill, getNumber(dict, 'ca') ?? state.fill.alpha);
  state.stroke = withAlpha(state.stroke, getNumber(dict, 'CA') ?? state.stroke.alpha);
  if (dict.has('BM')) state.blending = BLENDING_BY_MODE.get(toName(getItems(dict, 'BM')[0])) ?? 'other';
  if (dict.has('SMask')) state.hasSoftMask = getName(dict, 'SMask') !== 'None';
  const [font, size] = getItems(dict, 'Font');
  return typeof size === 'number' ? setFont(context, font, size) : undefined;
}

function restoreState(context: InterpreterContext): void {
  context.state = context.savedStates.pop() ?? context.state;
}

function concatMatrix({ state }: InterpreterContext, operands: Operands): void {
  state.matrix = multiplyMatrices(state.matrix, operands.toMatrix());
}

export const STATE_OPERATORS: Operators = {
  q: [0, ({ savedStates, state }) => savedStates.push(copyState(state))],
  Q: [0, restoreState],
  cm: [6, concatMatrix],
  w: createStateSetter('lineWidth'),
  g: createDeviceColourOperator('fill', 'gray'),
  G: createDeviceColourOperator('stroke', 'gray'),
  rg: createDeviceColourOperator('fill', 'rgb'),
  RG: createDeviceColourOperator('stroke', 'rgb'),
  k: createDeviceColourOperator('fill', 'cmyk'),
  K: createDeviceColourOperator('stroke', 'cmyk'),
  cs: createColourSpaceOperator('fill'),
  CS: createColourSpaceOperator('stroke'),
  sc: createColourOperator('fill'),
  SC: createColourOperator('stroke'),
  scn: createColourOperator('fill'),
  SCN: createColourOperator('stroke'),
  // Dash patterns, caps and joins do not affect the position of a line.
  ...Object.fromEntries(['d', 'j', 'J', 'M', 'i', 'ri'].map((name) => [name, NO_OP])),
};
