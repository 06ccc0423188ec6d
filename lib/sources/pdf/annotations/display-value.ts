import type { Glyph, Widget } from '../../../core/model/page-content.ts';
import { UNREADABLE } from '../fonts/characters.ts';

/** How Acrobat stores a number, whatever its display format. */
const STORED_NUMBER_PATTERN = /^-?\d*\.?\d+$/;

/** A display shows at most this many digits of a stored number's fraction. */
const MAX_DISPLAYED_DECIMAL_COUNT = 10;

/** The group and decimal separators, indexed by the `sepStyle` argument of Acrobat's format functions. */
const SEPARATOR_STYLES = [
  [',', '.'],
  ['', '.'],
  ['.', ','],
  ['', ','],
  ["'", '.'],
] as const;

/**
 * Returns the text that the filled text `widget` shows, such as `19%` for the stored `0.19`. `glyphs` are those of its
 * appearance stream, which a program that changed the value may have left outdated.
 */
export function getDisplayValue(
  { value = '', formatAction = '', multiline }: Widget,
  glyphs: readonly Glyph[],
): string {
  const appearanceText = glyphs
    .map(({ text }) => text)
    .join('')
    .trim();
  const isLegible = /\d/.test(appearanceText) && !appearanceText.includes(UNREADABLE) && !multiline;
  if (!STORED_NUMBER_PATTERN.test(value))
    return isLegible && formatAction && hasSameNumbers(appearanceText, value) ? appearanceText : value;
  if (isLegible && appearanceText !== value && isRoundedFrom(appearanceText, Number(value))) return appearanceText;
  return applyFormatAction(Number(value), formatAction) ?? value;
}

/** Returns true if `text` has the digits of `stored` at some precision, and does not lose or gain a minus sign. */
function isRoundedFrom(text: string, stored: number): boolean {
  if (stored < 0 !== /[-−(]/.test(text.replace(/(?<=\d\)?\s?)-(?=\d)|\((?=\d+\)\s?\d)/g, ''))) return false;
  const digits = Number(text.replace(/\D/g, ''));
  const scales = Array.from({ length: MAX_DISPLAYED_DECIMAL_COUNT }, (_, decimalCount) => 10 ** decimalCount);
  return scales.some((scale) => Math.abs(Math.abs(stored) * scale - digits) <= 0.5);
}

/** Returns true if `a` and `b` consist of the same numbers in any order, as two formats of one date do. */
function hasSameNumbers(a: string, b: string): boolean {
  const listNumbers = (text: string): string => (text.match(/\d+/g) ?? []).map(Number).sort().join();
  return listNumbers(a) === listNumbers(b);
}

/** Evaluates Acrobat's `AFPercent_Format` and `AFNumber_Format`, without a currency symbol. */
function applyFormatAction(stored: number, formatAction: string): string | undefined {
  const [, kind, decimalCount, style] = /AF(Percent|Number)_Format\(\s*(\d)\s*,\s*(\d)/.exec(formatAction) ?? [];
  const separators = SEPARATOR_STYLES[Number(style)];
  if (!separators) return undefined;
  const text = stored.toLocaleString('en-US', {
    style: kind === 'Percent' ? 'percent' : 'decimal',
    minimumFractionDigits: Number(decimalCount),
    maximumFractionDigits: Number(decimalCount),
  });
  return text.replace(/[,.]/g, (separator) => separators[separator === ',' ? 0 : 1]);
}
