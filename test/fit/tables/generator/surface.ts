import { StandardFontEmbedder } from '@cantoo/pdf-lib';
import type { Box } from '../../../../lib/core/geometry/box.ts';
import type { PageContent } from '../../../../lib/core/model/page-content.ts';

export interface TextStyle {
  readonly family: 'Helvetica' | 'Times' | 'Courier';
  readonly size: number;
  readonly bold?: boolean;
}

export type Alignment = 'left' | 'centre' | 'right';

const FULL_WIDTH = /[\u3000-\u9fff\uff00-\uff60]/;
const fonts = new Map();

function getFont({ family, bold = false }: TextStyle) {
  const name = bold ? `${family}-Bold` : family.replace('Times', 'Times-Roman');
  return fonts.getOrInsertComputed(name, () => ({
    font: { name, bold, italic: false },
    metrics: StandardFontEmbedder.for(name as never),
    widths: new Map(),
  }));
}

export function measureText(text: string, style: TextStyle): number {
  const { metrics, widths } = getFont(style);
  let width = 0;
  for (const character of text) {
    width += widths.getOrInsertComputed(character, () =>
      FULL_WIDTH.test(character) ? 1 : metrics.widthOfTextAtSize(character, 1),
    );
  }
  return width * style.size;
}

/** Breaks `text` into lines of at most `width` points: at spaces, between ideographs, and within a word that is too long. */
export function wrapText(text: string, style: TextStyle, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines = [''];
    for (const word of paragraph.match(/ ?(?:[\u3000-\u9fff]|[^ \u3000-\u9fff]+)/g) ?? []) {
      for (const part of measureText(word.trim(), style) > width + 0.01 ? word : [word]) {
        if (lines.at(-1) && measureText(lines.at(-1) + part, style) > width + 0.01) lines.push(part.trim());
        else lines[lines.length - 1] += part;
      }
    }
    return lines.filter(Boolean);
  });
}

/** Collects a page's content directly, which is many times faster than writing and reading a PDF. */
export class Surface {
  readonly content = {
    number: 1,
    glyphs: [],
    rules: [],
    fills: [],
    shapes: [],
    images: [],
    widgets: [],
    tags: [],
    warnings: [],
    complete: true,
    width: 0,
    height: 0,
  } satisfies PageContent;

  constructor(width: number, height: number) {
    Object.assign(this.content, { width, height });
  }

  /** Draws one line of `text` that is aligned at `x`, and returns its box. `extraSpace` widens each space, in points. */
  drawText(text: string, x: number, top: number, style: TextStyle, alignment: Alignment = 'left', extraSpace = 0): Box {
    const start = x - measureText(text, style) * { left: 0, centre: 0.5, right: 1 }[alignment];
    const [{ font }, { size }] = [getFont(style), style];
    let left = start;
    for (const character of text) {
      const right = left + measureText(character, style) + (character === ' ' ? extraSpace : 0);
      if (character !== ' ' || extraSpace === 0)
        this.content.glyphs.push({
          left,
          top,
          right,
          bottom: top + size,
          text: character,
          size,
          angle: 0,
          font,
          colour: 0,
        });
      left = right;
    }
    return { left: start, top, right: left, bottom: top + size };
  }

  drawHorizontalRule(left: number, right: number, y: number): void {
    this.content.rules.push({ left, right, top: y - 0.25, bottom: y + 0.25, horizontal: true, colour: 0 });
  }

  drawVerticalRule(x: number, top: number, bottom: number): void {
    this.content.rules.push({ left: x - 0.25, right: x + 0.25, top, bottom, horizontal: false, colour: 0 });
  }

  drawFrame({ left, top, right, bottom }: Box): void {
    for (const y of [top, bottom]) this.drawHorizontalRule(left, right, y);
    for (const x of [left, right]) this.drawVerticalRule(x, top, bottom);
  }

  drawFill(box: Box, colour = 0xcceeff): void {
    this.content.fills.push({ ...box, colour });
  }

  drawShape(box: Box, filled = false): void {
    this.content.shapes.push({ ...box, filled, curved: true });
  }
}
