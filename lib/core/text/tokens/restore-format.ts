import type { Cell } from '../../model/result.ts';
import { DECIMAL_SEPARATORS, type Value } from './conventions.ts';
import { parseCompactDate, parseDateToken } from './date.ts';
import { isNilDash, toNilValue } from './nil.ts';
import { normalizeCellText } from './normalized-text.ts';
import { toNumberValue } from './number.ts';
import { parseNumberToken } from './number-token.ts';

const ISO_DATE_FORMAT = 'yyyy-mm-dd';

/**
 * Returns the Excel number format of a cell of a stored result, which has none: the format of that reading of `text`
 * which gives `value`. A value that depends on other cells gets a plain format.
 */
export function restoreFormat({ text, type, value }: Cell, language: string | undefined): string | undefined {
  if (type === 'text') return undefined;
  const reading = listReadings(text, language).find((candidate) => candidate?.value === value);
  return reading?.format ?? (type === 'date' ? ISO_DATE_FORMAT : undefined);
}

function listReadings(text: string, language: string | undefined): (Value | undefined)[] {
  if (isNilDash(text)) return [toNilValue(text)];
  const normalizedText = normalizeCellText(text);
  if (!normalizedText) return [];
  const token = parseNumberToken(normalizedText);
  return [
    ...DECIMAL_SEPARATORS.map((separator) => token && toNumberValue(token, separator)),
    ...Object.values(parseDateToken(normalizedText, language)?.readings ?? {}),
    /^\d{8}$/.test(text) ? parseCompactDate(text) : undefined,
  ];
}
