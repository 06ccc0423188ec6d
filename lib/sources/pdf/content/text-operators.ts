import type { FontDecoder } from '../fonts/font-decoder.ts';
import { createStateSetter, type InterpreterContext, NO_OP, type Operators } from './context.ts';
import { createMatrix, IDENTITY, type Matrix } from './matrix.ts';
import type { Operands } from './operands.ts';
import { findResourceEntry } from './resources.ts';
import { showText } from './show-text.ts';

export function setFont(
  { state, resourceCache }: InterpreterContext,
  font: unknown,
  size: number,
): Promise<void> | undefined {
  state.fontSize = size;
  const setDecoder = (fontDecoder: FontDecoder): undefined => {
    state.fontDecoder = fontDecoder;
  };
  const fontDecoder = resourceCache.fonts.getDecoder(font);
  return fontDecoder instanceof Promise ? fontDecoder.then(setDecoder) : setDecoder(fontDecoder);
}

function selectFont(context: InterpreterContext, operands: Operands): Promise<void> | undefined {
  const entry = findResourceEntry(context.resources, 'Font', operands.getName(0));
  return setFont(context, context.resourceCache.resolve(entry), operands.getNumber(0));
}

function startLine(context: InterpreterContext, lineMatrix: Matrix): void {
  context.lineMatrix = lineMatrix;
  context.x = context.y = 0;
}

function moveLine(context: InterpreterContext, x: number, y: number): void {
  const { a, b, c, d, e, f } = context.lineMatrix;
  startLine(context, createMatrix(a, b, c, d, a * x + c * y + e, b * x + d * y + f));
}

const moveToNextLine = (context: InterpreterContext): void => moveLine(context, 0, -context.state.leading);

function moveAndSetLeading(context: InterpreterContext, operands: Operands): void {
  context.state.leading = -operands.getNumber(1);
  moveLine(context, operands.getNumber(0), operands.getNumber(1));
}

function showOnNextLine(context: InterpreterContext, operands: Operands): void {
  moveToNextLine(context);
  showText(context, operands, operands.count - 1);
}

function showWithSpacing(context: InterpreterContext, operands: Operands): void {
  context.state.wordSpacing = operands.getNumber(0);
  context.state.characterSpacing = operands.getNumber(1);
  showOnNextLine(context, operands);
}

/**
 * Shows the part of a `TJ` array that precedes an operator inside it, as in `[(1,234) 0 Tc (.56)] TJ`, and leaves that
 * operator its `operandCount` operands, or all trailing numbers if it takes any number of them.
 */
export function showArrayPrefix(context: InterpreterContext, operandCount: number): void {
  const { operands } = context.scanner;
  const values = operands.values.slice(0, operands.count);
  operands.count = Math.max(
    values.findLastIndex(Number.isNaN) + 1,
    operandCount > 0 ? values.length - operandCount : 0,
  );
  showText(context, operands, 0);
  const remainingValues = values.slice(operands.count);
  operands.count = operands.stringCount = 0;
  for (const value of remainingValues) operands.values[operands.count++] = value;
}

export const TEXT_OPERATORS: Operators = {
  BT: [0, (context) => startLine(context, IDENTITY)],
  ET: NO_OP,
  Tf: [1, selectFont],
  Tc: createStateSetter('characterSpacing'),
  Tw: createStateSetter('wordSpacing'),
  Tz: createStateSetter('horizontalScale', 0.01),
  TL: createStateSetter('leading'),
  Ts: createStateSetter('rise'),
  Tr: createStateSetter('renderMode'),
  Tm: [6, (context, operands) => startLine(context, operands.toMatrix())],
  Td: [2, (context, operands) => moveLine(context, operands.getNumber(0), operands.getNumber(1))],
  TD: [2, moveAndSetLeading],
  'T*': [0, moveToNextLine],
  Tj: [1, (context, operands) => showText(context, operands, operands.firstIndex)],
  TJ: [0, (context, operands) => showText(context, operands, 0)],
  "'": [1, showOnNextLine],
  '"': [3, showWithSpacing],
};
