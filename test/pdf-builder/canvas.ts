import type { PDFDocument, PDFPage } from '@cantoo/pdf-lib';
import { type Character, type Fonts, FULL_WIDTH, type TextStyle } from './fonts.ts';

export type Align = 'left' | 'right' | 'centre';

export interface TextPosition {
  /** Start of the baseline, or its centre or end, depending on `align`. */
  readonly x: number;
  readonly y: number;
  readonly align?: Align;
  /** Degrees clockwise. */
  readonly angle?: number;
}

export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Stroke {
  readonly thickness?: number;
  readonly colour?: number;
  /** The length of a dash, and of the gap after it. */
  readonly dash?: number;
}

export type Point = readonly [x: number, y: number];

export const DEFAULT_FONT_SIZE = 10;
/** In ems, from one baseline to the next. */
export const LEADING_EM = 1.2;
export const ALIGN_OFFSET_RATIO: Record<Align, number> = { left: 0, centre: 0.5, right: 1 };

const SUPERSCRIPT_EM = { size: 0.65, rise: 0.35 };
const RIGHT_TO_LEFT = /[\u0590-\u065f\u0670-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const roundOperand = (value: number): number => Math.round(value * 1000) / 1000;
const formatRgb = (colour: number): string =>
  [16, 8, 0].map((shift) => roundOperand(((colour >> shift) & 255) / 255)).join(' ');

interface TextRun {
  readonly characters: readonly Character[];
  readonly size: number;
  readonly rise: number;
}

/** One page's content stream. Coordinates are in points from the top left corner, as in the extracted page. */
export class Canvas {
  readonly operators: string[] = [];
  readonly width: number;
  readonly height: number;
  readonly page: PDFPage;
  readonly document: PDFDocument;
  private readonly fonts: Fonts;

  constructor(fonts: Fonts, width: number, height: number, page: PDFPage, document: PDFDocument) {
    Object.assign(this, { fonts, width, height, page, document });
  }

  measureText(text: string, style: TextStyle): number {
    return measureRuns(this.splitIntoRuns(text, style));
  }

  /** Breaks `text` at newlines and, where it exceeds `width`, at spaces and between Chinese characters. */
  wrapText(text: string, width: number, style: TextStyle): string[] {
    const breakable = new RegExp(`(?<= |${FULL_WIDTH.source})(?! )`);
    return text.split('\n').flatMap((paragraph) => {
      if (this.measureText(paragraph, style) <= width + 0.01) return paragraph;
      const lines = [''];
      for (const word of paragraph.split(breakable)) {
        const extendedLine = lines.at(-1) + word;
        if (lines.at(-1) && this.measureText(extendedLine.trimEnd(), style) > width) lines.push(word);
        else lines[lines.length - 1] = extendedLine;
      }
      return lines.map((line) => line.trimEnd());
    });
  }

  drawText(drawText: string, options: TextPosition & TextStyle): void {
    const { x, y, align = 'left', angle = 0, colour = 0, invisible } = options;
    const runs = this.splitIntoRuns(toVisualOrder(drawText), options);
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const alignOffset = ALIGN_OFFSET_RATIO[align] * measureRuns(runs);
    const matrix = [cos, -sin, sin, cos, x - alignOffset * cos, this.height - y + alignOffset * sin]
      .map(roundOperand)
      .join(' ');
    this.operators.push(
      `BT ${formatRgb(colour)} rg ${invisible ? 3 : 0} Tr ${matrix} Tm ${runs.map(formatTextRun).join(' ')} ET`,
    );
  }

  drawLine(points: readonly Point[], stroke: Stroke = {}): void {
    const path = points.map(
      ([x, y], index) => `${roundOperand(x)} ${roundOperand(this.height - y)} ${index ? 'l' : 'm'}`,
    );
    this.operators.push(`${formatStrokeState(stroke)} ${path.join(' ')} S`);
  }

  fillArea(area: Area, colour: number): void {
    this.operators.push(`${formatRgb(colour)} rg ${this.formatRectangle(area)} f`);
  }

  strokeArea(area: Area, stroke: Stroke = {}): void {
    this.operators.push(`${formatStrokeState(stroke)} ${this.formatRectangle(area)} S`);
  }

  private formatRectangle({ x, y, width, height }: Area): string {
    return `${[x, this.height - y - height, width, height].map(roundOperand).join(' ')} re`;
  }

  private splitIntoRuns(text: string, style: TextStyle): TextRun[] {
    const { size = DEFAULT_FONT_SIZE } = style;
    return text.split(/\^\{(.*?)\}/).map((segment, index) => ({
      characters: this.fonts.encodeCharacters(segment, style),
      size: index % 2 ? SUPERSCRIPT_EM.size * size : size,
      rise: index % 2 ? SUPERSCRIPT_EM.rise * size : 0,
    }));
  }
}

function formatStrokeState({ thickness = 0.5, colour = 0, dash }: Stroke): string {
  return `${formatRgb(colour)} RG ${thickness} w [${dash ?? ''}] 0 d`;
}

function measureRuns(runs: readonly TextRun[]): number {
  return runs.reduce((sum, run) => sum + run.size * run.characters.reduce((ems, { width }) => ems + width, 0), 0);
}

function formatTextRun({ characters, size, rise }: TextRun): string {
  if (characters.length === 0) return '';
  const codes = characters.map(({ font, code }, index) => {
    if (font === characters[index - 1]?.font) return code;
    return `${index ? '> Tj ' : ''}/${font} ${roundOperand(size)} Tf <${code}`;
  });
  return `${roundOperand(rise)} Ts ${codes.join('')}> Tj`;
}

/** Reverses `text` if it contains Hebrew or Arabic. Numbers and Latin words keep their direction. */
function toVisualOrder(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  return text
    .match(/[A-Za-z]+(?: [A-Za-z]+)*|\p{Nd}+(?:[.,]\p{Nd}+)*|./gu)
    .reverse()
    .join('');
}
