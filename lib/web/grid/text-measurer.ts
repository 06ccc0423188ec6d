/**
 * The cell font of grid.css. Kerning and ligatures are off, so the width of a text is the sum of its character widths.
 */
const CELL_FONT = '12.5px "Inter Variable", system-ui, sans-serif';

/**
 * Matches a segment that is broken only if it exceeds a whole line: an ideograph, or a word up to a hyphen, with its
 * trailing spaces.
 */
const UNBREAKABLE_SEGMENT = /(?:\p{Ideographic}|[^\s\p{Ideographic}-]*-?)[^\S\n]*/gu;

export interface TextMeasurer {
  /** Returns the width of `text` on one line, in pixels. */
  measureWidth(text: string): number;
  countLines(text: string, availableWidth: number): number;
  measureWidestWord(text: string): number;
}

export const REGULAR_MEASURER = createTextMeasurer(400);
export const BOLD_MEASURER = createTextMeasurer(600);

function createTextMeasurer(weight: number): TextMeasurer {
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  const widthCache = new Map<string, number>();

  function measureCharacter(character: string): number {
    context.font = `${weight} ${CELL_FONT}`;
    // Tabular digits all have the width of the widest digit.
    const { width: measured } = context.measureText(/\d/.test(character) ? '4' : character);
    widthCache.set(character, measured);
    return measured;
  }

  function measureWidth(text: string): number {
    let sum = 0;
    for (const character of text) sum += widthCache.get(character) ?? measureCharacter(character);
    return sum;
  }

  function countParagraphLines(text: string, availableWidth: number): number {
    let [lineCount, usedWidth] = [1, 0];
    for (const word of text.match(UNBREAKABLE_SEGMENT) ?? []) {
      const trimmedWidth = measureWidth(word.trimEnd());
      if (usedWidth > 0 && trimmedWidth > 0 && usedWidth + trimmedWidth > availableWidth)
        [lineCount, usedWidth] = [lineCount + 1, 0];
      const innerBreakCount = trimmedWidth > availableWidth ? Math.floor(trimmedWidth / availableWidth) : 0;
      lineCount += innerBreakCount;
      usedWidth += measureWidth(word) - innerBreakCount * availableWidth;
    }
    return lineCount;
  }

  return {
    measureWidth,
    countLines: (text, availableWidth) =>
      text.split('\n').reduce((sum, paragraph) => sum + countParagraphLines(paragraph, availableWidth), 0),
    measureWidestWord: (text) =>
      (text.match(UNBREAKABLE_SEGMENT) ?? []).reduce(
        (maxWidth, word) => Math.max(maxWidth, measureWidth(word.trimEnd())),
        0,
      ),
  };
}
