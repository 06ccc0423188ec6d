import type { Value } from './conventions.ts';
import { quoteFormatLiteral } from './normalized-text.ts';

const NIL_PATTERN = /^(?:\p{Sc} ?)?[-\u2010-\u2015\u2212\uff0d]{1,3}(?: ?[%\p{Sc}])?$/u;

/** Returns true if `text` is a lone dash, with at most a currency or a percent sign. */
export const isNilDash = (text: string): boolean => text.length < 8 && NIL_PATTERN.test(text);

/** Returns the number 0, with a format that displays it as `text`. */
export function toNilValue(text: string): Value {
  const digits = text.endsWith('%') ? '0%' : '#,##0';
  return { type: 'number', value: 0, format: `${digits};-${digits};${quoteFormatLiteral(text)}` };
}
