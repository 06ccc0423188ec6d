import type { Box } from '../../geometry/box.ts';
import type { Phrase, Word } from '../../model/layout.ts';
import type { Widget } from '../../model/page-content.ts';
import type { TextStyle } from '../../text/text-style.ts';
import type { Region } from './regions.ts';

/** A checkbox or a radio button. */
export interface Checkbox extends Box {
  readonly kind: 'checkbox';
  readonly ticked: boolean;
  readonly widget?: Widget;
  /** The characters that draw the box or its check mark. */
  readonly words: readonly Word[];
}

export interface TextInput extends Box {
  readonly kind: 'input';
  /** An `implicit` input is the empty space beside a label. */
  readonly appearance: 'widget' | 'box' | 'comb' | 'leader' | 'underline' | 'implicit';
  readonly widget?: Widget;
  /** The number of characters that a comb accepts. */
  readonly cellCount?: number;
  /** The characters that draw the input, or that are printed in a comb's cells. */
  readonly words: readonly Word[];
}

export type Input = Checkbox | TextInput;

/** Words on one line that belong to one text. */
export interface Segment extends Phrase {
  readonly number?: string;
  /** The left edge of the text after `number`. */
  readonly textLeft: number;
}

/** Lines that form one text, such as a label, a heading or a paragraph. */
export interface Block extends Box {
  readonly kind: 'block';
  readonly lines: readonly [Segment, ...Segment[]];
  readonly words: readonly Word[];
  /** The lines joined, without `number`. */
  readonly text: string;
  readonly number?: string;
  /** The style of the first line. */
  readonly style: TextStyle;
  readonly region: Region;
  /** True for a format, a unit or a number alone. Such a block does not separate a label from its input. */
  readonly isMinor: boolean;
}

export type FormElement = Input | Block;

export interface Option {
  readonly checkbox: Checkbox;
  /** The text beside the checkbox, or the header of its column. */
  readonly text?: Block;
}

/** A field as it is located on the page. */
export interface FieldCandidate {
  readonly label: Block;
  /** In reading order: the parts of a split input, its further lines, or the rows of a grid. */
  readonly inputs: readonly TextInput[];
  readonly options: readonly Option[];
  readonly repeats?: number;
  readonly number?: string;
  /** The question that the field shares with other fields. */
  readonly group?: Block;
}

export const getInputs = ({ inputs, options }: FieldCandidate): Input[] => [
  ...inputs,
  ...options.map((option) => option.checkbox),
];

/** Returns true if `block` is at the top of a cell that has space for a line of writing below it. */
export const hasWritingSpace = ({ region, top, bottom }: Block, em: number): boolean =>
  region.isRectangular && region.bottom - bottom > Math.max(em, 2 * (top - region.top));
