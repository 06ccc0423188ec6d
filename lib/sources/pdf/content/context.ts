import type { Canvas } from '../canvas/canvas.ts';
import type { Dict } from '../pdfjs/types.ts';
import type { GraphicsState } from './graphics-state.ts';
import type { Matrix } from './matrix.ts';
import type { Operands } from './operands.ts';
import type { OptionalContent } from './optional-content.ts';
import type { Path } from './path.ts';
import type { ResourceCache } from './resources.ts';
import type { Scanner } from './scanner.ts';

/** The canvas that a content stream is drawn on, and the resources that it can refer to. */
export interface InterpreterEnvironment {
  readonly canvas: Canvas;
  readonly resourceCache: ResourceCache;
  readonly layers: OptionalContent;
  /** Resource dictionaries, innermost first. */
  readonly resources: readonly Dict[];
  /** Nesting depth of form XObjects. */
  readonly depth: number;
  /** The key of the content stream in the structure tree's parent tree. */
  readonly structParents: number | undefined;
}

/** A marked-content sequence: the content between `BDC` and `EMC`. */
export interface MarkedContent {
  readonly wasHidden: boolean;
  readonly firstGlyphIndex: number;
  /** The identifier of tagged content, `'artifact'` for an artifact, or undefined for neither. */
  readonly owner: number | 'artifact' | undefined;
  /** The bytes of the opening operator and its operands, if they contain `/ActualText`. */
  readonly source: Buffer | undefined;
}

/** The state that an operator can read and modify. */
export interface InterpreterContext extends InterpreterEnvironment {
  readonly scanner: Scanner<Operator>;
  state: GraphicsState;
  readonly savedStates: GraphicsState[];
  readonly path: Path;
  /** The text line matrix, which maps the current line's text space to user space. */
  lineMatrix: Matrix;
  /** Offset of the text position from the start of the current line. */
  x: number;
  y: number;
  readonly markedContentStack: MarkedContent[];
  /** Index of the first glyph that has not been assigned to an owner. */
  unassignedGlyphIndex: number;
  /** Whether the current content is on a layer that is off. */
  hidden: boolean;
}

/**
 * The required number of numeric and string operands, and the implementation. `execute` returns a promise only to load
 * a font or to draw a form XObject.
 */
export type Operator = readonly [
  operandCount: number,
  execute: (context: InterpreterContext, operands: Operands) => unknown,
];

export type Operators = Readonly<Record<string, Operator>>;

export const NO_OP: Operator = [0, () => undefined];

type NumericStateKey = {
  [Key in keyof GraphicsState]: GraphicsState[Key] extends number ? Key : never;
}[keyof GraphicsState];

/** Creates an operator that sets `key` of the graphics state to its operand multiplied by `scale`. */
export const createStateSetter = (key: NumericStateKey, scale = 1): Operator => [
  1,
  ({ state }, operands) => {
    state[key] = operands.getNumber(0) * scale;
  },
];
