import type { Align } from '../../../../pdf-builder/canvas.ts';
import { buildPdf, createPage, type TextStyle } from '../../../../pdf-builder/index.ts';

export interface PrintedCell extends TextStyle {
  readonly text: string | undefined;
  readonly x: number;
  readonly align?: Align;
  /** Moves the cell down by this many lines. */
  readonly lineOffset?: number;
  /** Covers the end of the text with a black box. */
  readonly isRedacted?: boolean;
}

export interface PrinterSetup {
  readonly style: TextStyle & { size: number };
  /** Every second page is moved right by this many points. */
  readonly mirrorOffset?: number;
  readonly linesPerPage?: number;
}

const TOP_MARGIN_PT = 50;
const LEADING_EM = 1.25;

/** Prints lines of positioned cells, and starts a new page where one is full. */
export class Printer {
  /** Print the end of a full page and the start of the next. */
  onPageEnd = () => {};
  onPageStart = () => {};
  readonly #pages: (PrintedCell & { line: number })[][] = [[]];
  readonly #setup: PrinterSetup;
  #line = 0;
  #isBreaking = false;

  constructor(setup: PrinterSetup) {
    this.#setup = setup;
  }

  get pageNumber(): number {
    return this.#pages.length;
  }

  /** Prints `lines` on one page. */
  print(...lines: readonly (readonly PrintedCell[])[]): void {
    this.reserveLines(lines.length);
    for (const cells of lines) {
      this.#pages.at(-1).push(...cells.filter(({ text }) => text).map((cell) => ({ ...cell, line: this.#line })));
      this.#line++;
    }
  }

  reserveLines(count: number): void {
    if (!this.#isBreaking && this.#line + count > (this.#setup.linesPerPage ?? 48)) this.breakPage();
  }

  skipLines(count: number): void {
    this.#line += count;
  }

  breakPage(): void {
    this.#isBreaking = true;
    this.onPageEnd();
    this.#pages.push([]);
    this.#line = 0;
    this.onPageStart();
    this.#isBreaking = false;
  }

  buildPdf(): Promise<Uint8Array> {
    const { style, mirrorOffset = 0 } = this.#setup;
    const pages = this.#pages.map((cells, index) =>
      createPage((canvas) => {
        for (const { text, line, lineOffset = 0, isRedacted, ...cell } of cells) {
          const x = cell.x + (index % 2) * mirrorOffset;
          const y = TOP_MARGIN_PT + (line + lineOffset) * LEADING_EM * style.size;
          canvas.drawText(text, { ...style, ...cell, x, y });
          const width = canvas.measureText(text, style) / 3;
          if (isRedacted) canvas.fillArea({ x: x + 2 * width, y: y - style.size, width, height: 1.2 * style.size }, 0);
        }
        return 0;
      }),
    );
    return buildPdf(...pages);
  }
}
