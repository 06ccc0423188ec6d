/**
 * Replaces the middle of `text` with an ellipsis if it has more than `maxLength` code points. The start and end of a
 * name or message are the most informative.
 */
export function truncateMiddle(text: string, maxLength: number): string {
  const characters = [...text];
  if (characters.length <= maxLength) return text;
  const sideLength = Math.floor((maxLength - 1) / 2);
  return [...characters.slice(0, sideLength), '…', ...characters.slice(-sideLength)].join('');
}
