import type { FieldType } from '../../model/template.ts';
import { countWords } from '../../text/patterns.ts';
import { hasCheckboxes } from '../checkboxes.ts';
import type { FieldEntry } from '../entry.ts';
import { getTextBeforeColon } from '../labels.ts';

/** An entry with the bounding box of its label. */
export interface LabelledEntry extends FieldEntry {
  readonly labelBox: FieldEntry['box'];
}

/** An entry with its context in the document. */
export interface Pair extends LabelledEntry {
  /** Equal for the pairs of one table, or of one sequence of lines between tables. */
  readonly containerId: number;
  /** The last heading before it. */
  readonly heading: Heading | undefined;
  /** True if the pair is in a running header or footer. */
  readonly furniture: boolean;
}

export interface Heading {
  readonly text: string;
}

/** Text before a colon that has more words is a sentence. */
const MAX_LABEL_WORD_COUNT = 6;

/** Returns true if `text` starts with a short phrase and a colon, whether or not the template lists that label. */
export function startsWithLabel(text: string): boolean {
  const label = getTextBeforeColon(text);
  return label !== undefined && countWords(label) <= MAX_LABEL_WORD_COUNT;
}

export const isCurrency = (text: string): boolean => /^(?:\p{Sc}|EUR|USD|GBP|CHF|HKD|CNY|RMB)$/u.test(text);

/**
 * Returns true if `text` resembles a value of `type`. Always false for the type `text`, since every string would match.
 */
export function matchesTypePattern(type: FieldType, text: string): boolean {
  if (type === 'number' || type === 'date') return /^\P{L}*\d|^\p{L}{1,9}\.? \d/u.test(text);
  return type !== 'text' && hasCheckboxes(text);
}

/** Returns true if `text` only separates a label from its value, in a column of its own. */
export const isSeparator = (text: string): boolean => /^[:：#]$/.test(text);

/** Returns the `text` of a value without the colon or number sign that is printed before it. */
export const removeSeparator = (text: string): string => text.replace(/^[:：]\s*|^#\s+/, '');
