import { Canvas } from '../canvas/canvas.ts';
import { GREY } from '../canvas/colour.ts';
import { getDict, getNumber, toDict } from '../pdfjs/objects.ts';
import { ResourceLimitError } from '../resource-limit-error.ts';
import {
  type InterpreterContext,
  type InterpreterEnvironment,
  NO_OP,
  type Operator,
  type Operators,
} from './context.ts';
import { drawImageXObject, drawInlineImage } from './draw-image.ts';
import {
  copyState,
  createInitialState,
  type GraphicsState,
  getBlending,
  intersectClip,
  withAlpha,
} from './graphics-state.ts';
import { MARKED_CONTENT_OPERATORS } from './marked-content-operators.ts';
import { IDENTITY, multiplyMatrices, transformBox } from './matrix.ts';
import type { Operands } from './operands.ts';
import { Path } from './path.ts';
import { PATH_OPERATORS } from './path-operators.ts';
import { type FormXObject, findResourceEntry } from './resources.ts';
import { encodeOperatorKey, Scanner } from './scanner.ts';
import { STATE_OPERATORS, setGraphicsParameters } from './state-operators.ts';
import { showArrayPrefix, TEXT_OPERATORS } from './text-operators.ts';

/** Real form XObjects nest only a few levels deep. A recursive one never terminates. */
const MAX_FORM_DEPTH = 32;

/** The amount of content that can be interpreted in the time that one exception takes. */
const ERROR_COST_BYTES = 10_000;

const OBJECT_OPERATORS: Operators = {
  Do: [0, drawXObject],
  gs: [0, applyExtGState],
  BI: NO_OP,
  ID: [0, drawInlineImage],
  BX: NO_OP,
  EX: NO_OP,
};

const OPERATORS = new Map<number, Operator>(
  [STATE_OPERATORS, PATH_OPERATORS, TEXT_OPERATORS, MARKED_CONTENT_OPERATORS, OBJECT_OPERATORS]
    .flatMap((operators) => Object.entries(operators))
    .map(([name, operator]) => [encodeOperatorKey(name), operator]),
);

/**
 * Draws `content` on `environment.canvas`. An operator that fails marks the canvas as damaged, and interpretation
 * continues.
 */
export async function interpret(
  content: Buffer,
  state: GraphicsState,
  environment: InterpreterEnvironment,
): Promise<void> {
  const { canvas, resourceCache, layers, resources, depth, structParents } = environment;
  const scanner = new Scanner(content, OPERATORS);
  const context: InterpreterContext = {
    canvas,
    resourceCache,
    layers,
    resources,
    depth,
    structParents,
    scanner,
    state,
    savedStates: [],
    path: new Path(),
    lineMatrix: IDENTITY,
    x: 0,
    y: 0,
    markedContentStack: [],
    unassignedGlyphIndex: 0,
    hidden: false,
  };
  for (let done = false; !done;) {
    try {
      const pendingOperation = runUntilAsyncOperator(context);
      done = !pendingOperation;
      await pendingOperation;
    } catch (error) {
      if (error instanceof ResourceLimitError) throw error;
      canvas.consumeByteBudget(ERROR_COST_BYTES);
      canvas.damaged = true;
    }
  }
  // Operators of later PDF versions are allowed between BX and EX.
  if (scanner.hasSyntaxError && !/\bBX\b/.test(content.toString('latin1'))) canvas.damaged = true;
}

function runUntilAsyncOperator(context: InterpreterContext): Promise<unknown> | undefined {
  const { scanner, canvas } = context;
  const { operands } = scanner;
  for (let operator = scanner.readNextOperator(); operator; operator = scanner.readNextOperator()) {
    if (scanner.isInArray && operands.stringCount > 0) showArrayPrefix(context, operator[0]);
    operands.firstIndex = operands.count - operator[0];
    if (operands.firstIndex < 0) canvas.damaged = true;
    else {
      const result = operator[1](context, operands);
      if (result instanceof Promise) return result;
    }
    canvas.checkObjectLimit(context.savedStates.length + operands.count);
  }
  return undefined;
}

export function drawForm(
  form: FormXObject,
  outerState: GraphicsState,
  environment: InterpreterEnvironment,
): Promise<void> {
  if (environment.depth >= MAX_FORM_DEPTH) throw new ResourceLimitError();
  environment.canvas.consumeByteBudget(form.content.length);
  if (form.damaged) environment.canvas.damaged = true;
  const matrix = multiplyMatrices(outerState.matrix, form.matrix);
  const state = copyState(outerState);
  state.matrix = matrix;
  if (form.bounds) state.clip = intersectClip(outerState.clip, transformBox(form.bounds, matrix), 'box');
  if (form.dict.has('Group')) {
    state.groupAlpha *= outerState.fill.alpha;
    state.groupBlending = getBlending(outerState);
    state.fill = withAlpha(outerState.fill, 1);
    state.stroke = withAlpha(outerState.stroke, 1);
  }
  const formResources = toDict(form.dict.get('Resources'));
  const resources = formResources ? [formResources, ...environment.resources] : environment.resources;
  const structParents = getNumber(form.dict, 'StructParents') ?? environment.structParents;
  return interpret(form.content, state, { ...environment, resources, structParents, depth: environment.depth + 1 });
}

function drawXObject(context: InterpreterContext, operands: Operands): Promise<void> | undefined {
  const { resourceCache, layers, resources, canvas } = context;
  if (context.hidden) return undefined;
  const xObject = resourceCache.getXObject(findResourceEntry(resources, 'XObject', operands.getName(0)));
  if (!xObject) canvas.damaged = true;
  if (!xObject || !layers.isVisible(xObject.dict.get('OC'))) return undefined;
  if (xObject.content) return drawForm(xObject, context.state, context);
  drawImageXObject(context, xObject.dict);
  return undefined;
}

function applyExtGState(context: InterpreterContext, operands: Operands): Promise<unknown> | undefined {
  const { resourceCache, resources, hidden } = context;
  const dict = toDict(resourceCache.resolve(findResourceEntry(resources, 'ExtGState', operands.getName(0))));
  if (!dict) return undefined;
  const pendingOperation = setGraphicsParameters(context, dict);
  const mask = hidden ? undefined : getDict(dict, 'SMask').getRaw('G');
  const form = mask === undefined ? undefined : resourceCache.getXObject(mask);
  return form?.content ? Promise.all([pendingOperation, drawMaskText(form, context)]) : pendingOperation;
}

/**
 * Draws the text in the soft mask `mask`. Browsers print gradient-filled text as a mask, through which they paint the
 * gradient.
 */
async function drawMaskText(mask: FormXObject, context: InterpreterContext): Promise<void> {
  const { canvas, state } = context;
  const maskCanvas = new Canvas(state.clip.box, canvas);
  await drawForm(mask, createInitialState(state.matrix, state.clip.box), { ...context, canvas: maskCanvas });
  for (const glyph of maskCanvas.glyphs) canvas.glyphs.push({ ...glyph, colour: GREY });
  canvas.needsPostProcessing ||= maskCanvas.needsPostProcessing;
}
