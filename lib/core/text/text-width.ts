import type { JoinedCell } from '../model/document.ts';
import { isIdeographic } from './line-text.ts';

// All widths here are in digit widths, the unit of spreadsheet columns. They are deliberately overestimated.

const ASCII_WIDTHS = Float32Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[mwMW@%]/.test(character)) return 1.65;
  if (/[ \nfijlrtIJ.,:;'!|()[\]/-]/.test(character)) return 0.65;
  return /[A-Z&]/.test(character) ? 1.25 : 1.03;
});
const IDEOGRAPH_WIDTH = 2.1;
const OTHER_WIDTH = 1.1;
const BOLD_WIDTH_FACTOR = 1.12;
const INDENT_WIDTH = 1.5;
/** Total left and right padding of a cell. */
const CELL_PADDING = 0.8;
/** A heading wraps onto about this many lines before it widens its column. */
const HEADING_LINE_COUNT = 3;
/** Width that each line of a heading leaves unused, since it breaks between words. */
const WRAP_ALLOWANCE = 5;

const [SPACE, HYPHEN, LINE_BREAK] = [0x20, 0x2d, 0x0a];

type TextStyle = Partial<Pick<JoinedCell, 'bold' | 'indent'>>;

const getCharacterWidth = (code: number): number =>
  code < 128
    ? (ASCII_WIDTHS[code] as number)
    : isIdeographic(String.fromCharCode(code))
      ? IDEOGRAPH_WIDTH
      : OTHER_WIDTH;

/** Returns the width of `text` on one line. */
export function measureTextWidth(text: string, { bold, indent = 0 }: TextStyle = {}): number {
  let width = 0;
  for (let i = 0; i < text.length; i++) width += getCharacterWidth(text.charCodeAt(i));
  return width * (bold ? BOLD_WIDTH_FACTOR : 1) + indent * INDENT_WIDTH;
}

/** Returns the width that the heading `text` needs if it may wrap between words. */
export function measureHeadingWidth(text: string): number {
  const singleLineWidth = measureTextWidth(text, { bold: true });
  const words = text.split(/\s|(?<=-)/).filter((word) => !isIdeographic(word));
  return Math.max(
    Math.min(singleLineWidth, singleLineWidth / HEADING_LINE_COUNT + WRAP_ALLOWANCE),
    ...words.map((word) => measureTextWidth(word, { bold: true })),
  );
}

/** Returns the number of lines that `text` needs in a cell of `cellWidth` digit widths. */
export function countWrappedLines(text: string, cellWidth: number, { bold, indent = 0 }: TextStyle = {}): number {
  const availableWidth = Math.max(
    IDEOGRAPH_WIDTH,
    (cellWidth - CELL_PADDING - indent * INDENT_WIDTH) / (bold ? BOLD_WIDTH_FACTOR : 1),
  );
  if (text.length * IDEOGRAPH_WIDTH <= availableWidth && !text.includes('\n')) return 1;
  let lineCount = 1;
  let lineWidth = 0;
  let wordWidth = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const width = code === LINE_BREAK ? 0 : getCharacterWidth(code);
    if (code === LINE_BREAK || (code !== SPACE && lineWidth + width > availableWidth)) {
      lineCount++;
      if (code === LINE_BREAK || wordWidth === lineWidth) wordWidth = 0;
      lineWidth = wordWidth;
    }
    lineWidth += width;
    wordWidth = code === SPACE || code === HYPHEN || width === IDEOGRAPH_WIDTH ? 0 : wordWidth + width;
  }
  return lineCount;
}
