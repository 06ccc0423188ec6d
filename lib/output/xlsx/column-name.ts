/** Returns the letters of the 0-based column `col`: `A`, …, `Z`, `AA`. */
export function getColumnName(col: number): string {
  return (col < 26 ? '' : getColumnName(Math.floor(col / 26) - 1)) + String.fromCharCode(65 + (col % 26));
}
