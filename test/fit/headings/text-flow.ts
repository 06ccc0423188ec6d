import type { Frame } from '../../pdf-builder/blocks.ts';
import { ALIGN_OFFSET_RATIO, type Canvas } from '../../pdf-builder/canvas.ts';
import { withTag } from '../../pdf-builder/tags.ts';
import type { Random } from '../random.ts';
import type { TextGenerator } from '../text-generator.ts';
import type { Design, ParagraphStyle } from './design.ts';

/** The state of one generated document. */
export interface Generation {
  readonly random: Random;
  readonly text: TextGenerator;
  readonly design: Design;
  /** The current section number, by level. */
  readonly counters: number[];
  /** The texts of the headings drawn so far. */
  readonly headings: { readonly page: number; readonly text: string }[];
}

/** Draws text from the top to the bottom of a column. */
export class TextFlow {
  readonly generation: Generation;
  readonly canvas: Canvas;
  readonly x: number;
  readonly width: number;
  y: number;

  constructor(generation: Generation, canvas: Canvas, { x, y, width }: Frame) {
    Object.assign(this, { generation, canvas, x, y, width });
  }

  /** Returns a flow at the same height, for the horizontal range from `start` to `end`, as fractions of the width. */
  createColumn(start: number, end: number): TextFlow {
    const frame = { x: this.x + start * this.width, y: this.y, width: (end - start) * this.width };
    return new TextFlow(this.generation, this.canvas, frame);
  }

  addGap(ems: number): void {
    this.y += ems * this.generation.design.body.size;
  }

  /** Draws wrapped `text`, as a structure element with `role` if the document is tagged. */
  drawParagraph(text: string, overrides: Partial<ParagraphStyle> = {}, role = 'P'): void {
    const { body, tagged } = this.generation.design;
    const style = { ...body, firstLineIndent: 0, ...overrides };
    if (tagged) withTag(this.canvas, { role }, () => this.#drawLines(text, style));
    else this.#drawLines(text, style);
  }

  /** Draws `text` at the current height, without advancing. `position` is a fraction of the width. */
  drawLabel(text: string, position: number, overrides: Partial<ParagraphStyle> = {}): void {
    const style = { ...this.generation.design.body, ...overrides };
    this.canvas.drawText(text, { ...style, x: this.x + position * this.width, y: this.y + style.size });
  }

  #drawLines(text: string, style: ParagraphStyle): void {
    const { size, leading, align = 'left', indent = 0, firstLineIndent = 0, underlined } = style;
    const width = this.width - indent * size;
    for (const [index, line] of this.canvas.wrapText(text, width - firstLineIndent * size, style).entries()) {
      const x = this.x + (indent + (index ? 0 : firstLineIndent)) * size + ALIGN_OFFSET_RATIO[align] * width;
      this.canvas.drawText(line, { ...style, x, y: this.y + size });
      if (underlined) {
        const lineWidth = this.canvas.measureText(line, style);
        const [left, y] = [x - ALIGN_OFFSET_RATIO[align] * lineWidth, this.y + 1.12 * size];
        this.canvas.drawLine([
          [left, y],
          [left + lineWidth, y],
        ]);
      }
      this.y += leading * size;
    }
  }
}
