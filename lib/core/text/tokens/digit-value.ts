/**
 * Returns the amount in `text` in units of its last digit, so that `-1,234.50` and `(1.234,50)` are both -123450. Sums
 * of such values can be compared before a document's decimal separator is known. Returns 0 if `text` has a letter.
 */
export function getDigitValue(text = ''): number {
  if (/\p{L}/u.test(text)) return 0;
  const magnitude = Number(text.replace(/\D/g, ''));
  if (!Number.isSafeInteger(magnitude)) return 0;
  return magnitude > 0 && /[-−–(△▲]/.test(text) ? -magnitude : magnitude;
}
