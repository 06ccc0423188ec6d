import type { TextStyle } from '../../pdf-builder/index.ts';
import type { Random } from '../random.ts';
import type { Casing } from '../text-generator.ts';

export interface ParagraphStyle extends TextStyle {
  readonly size: number;
  readonly align?: 'left' | 'centre' | 'right';
  readonly underlined?: boolean;
  /** In ems. */
  readonly leading?: number;
  readonly indent?: number;
  readonly firstLineIndent?: number;
}

export interface HeadingStyle extends ParagraphStyle {
  readonly casing: Casing;
  /** In ems of the body text. */
  readonly gapAbove: number;
  readonly gapBelow: number;
  readonly suffix: string;
  readonly decoration: 'none' | 'rule' | 'icon' | 'banner';
}

/** The typography of one generated document. */
export interface Design {
  readonly kind: 'paper' | 'book' | 'report' | 'slides';
  readonly pageSize: readonly [number, number];
  readonly margin: number;
  readonly columnCount: number;
  readonly body: ParagraphStyle;
  /** In ems. */
  readonly paragraphGap: number;
  /** By level. */
  readonly headings: readonly HeadingStyle[];
  readonly numbering: 'none' | 'decimal' | 'dotted' | 'outline';
  readonly caption: ParagraphStyle;
  readonly runningHeader: ParagraphStyle | undefined;
  readonly tagged: boolean;
}

export const COLOURS = [0x1f4e79, 0x2e74b5, 0xc00000, 0x548235, 0x595959];

export function createDesign(random: Random): Design {
  const kind = random.pick('paper', 'paper', 'book', 'report', 'report', 'report', 'slides');
  const size = kind === 'slides' ? random.pick(10, 12, 14, 18) : random.pick(9, 10, 10, 11, 11, 12);
  const font = kind === 'slides' ? 'sans' : random.pick('serif', 'serif', 'sans');
  const isIndented = kind !== 'slides' && random.chance(kind === 'report' ? 0.15 : 0.75);
  const leading = kind === 'report' ? random.pick(1.15, 1.2, 1.3, 1.45, 1.75, 2.2) : random.number(1.15, 1.45);
  const body = { size, font, leading, firstLineIndent: isIndented ? 1.5 : 0, colour: random.pick(0, 0, 0, 0x222222) };
  const numbering = random.chance({ paper: 0.75, book: 0.35, report: 0.45, slides: 0.1 }[kind])
    ? random.pick('decimal', 'dotted', 'dotted', 'outline')
    : 'none';
  const paragraphGap = isIndented ? random.pick(0, 0, 0.2) : random.number(0.4, 1.3);
  const sizeRatios =
    kind === 'slides'
      ? [random.number(1.3, 2.6), random.number(1, 1.4), 1]
      : [
          random.pick(1, 1.1, 1.2, 1.3, 1.5, 1.8, 2.2),
          random.pick(0.95, 1, 1, 1.1, 1.2, 1.35),
          random.pick(0.9, 1, 1, 1, 1.1),
        ];
  const hasNarrowMargin = kind === 'report' && random.chance(0.25);
  const createQuietStyle = (minRatio: number, maxRatio: number, probability: number): ParagraphStyle => ({
    size: size * random.number(minRatio, maxRatio),
    font: random.chance(0.3) ? random.pick('serif', 'sans') : font,
    bold: random.chance(probability),
    italic: random.chance(0.25),
    colour: random.chance(probability) ? random.pick(...COLOURS) : body.colour,
  });
  return {
    kind,
    pageSize:
      kind === 'slides'
        ? random.pick([720, 405], [960, 540], [842, 595])
        : kind === 'book'
          ? random.pick([440, 666], [595, 842])
          : random.pick([595, 842], [612, 792]),
    margin: kind === 'slides' || hasNarrowMargin ? random.number(20, 50) : random.number(50, 85),
    columnCount: random.chance({ paper: 0.7, book: 0.1, report: 0.15, slides: 0 }[kind]) ? 2 : 1,
    body,
    paragraphGap,
    headings: sizeRatios.map((ratio, level) =>
      createHeadingStyle(random, { ...body, size: size * ratio }, ratio, level, paragraphGap, numbering !== 'none'),
    ),
    numbering,
    caption: { ...createQuietStyle(0.8, 1.02, 0.4), align: random.pick('left', 'centre') },
    runningHeader:
      !hasNarrowMargin && random.chance(0.7) ? createQuietStyle(0.7, random.chance(0.3) ? 1.35 : 1, 0.3) : undefined,
    tagged: random.chance(0.2),
  };
}

function createHeadingStyle(
  random: Random,
  base: ParagraphStyle,
  sizeRatio: number,
  level: number,
  paragraphGap: number,
  isNumbered: boolean,
): HeadingStyle {
  const bold = random.chance(sizeRatio > 1.15 ? 0.6 : 0.65);
  const needsEmphasis = !bold && sizeRatio < 1.15 && !(isNumbered && level > 0 && random.chance(0.5));
  const emphasis = needsEmphasis
    ? random.pick('italic', 'italic', 'capitals', 'capitals', 'colour', 'family', 'underline')
    : '';
  const otherFont = base.font === 'serif' ? 'sans' : 'serif';
  return {
    size: base.size,
    font: emphasis === 'family' || random.chance(0.25) ? otherFont : base.font,
    bold,
    italic: emphasis === 'italic' || random.chance(0.05 + 0.05 * level),
    colour: emphasis === 'colour' || random.chance(0.25) ? random.pick(...COLOURS) : base.colour,
    underlined: emphasis === 'underline' || random.chance(0.04),
    casing: emphasis === 'capitals' || random.chance(level ? 0.08 : 0.25) ? 'upper' : random.pick('title', 'sentence'),
    align: random.chance(level ? 0.06 : 0.25) ? 'centre' : 'left',
    leading: random.number(1.1, bold ? 1.7 : 1.4),
    gapAbove: random.chance(0.2) && paragraphGap > 0.3 ? 0 : random.number(0.5, 1.9 - 0.4 * level),
    gapBelow: random.pick(0, paragraphGap, random.number(0.2, 1.3), level ? 0.4 : random.number(1, 3)),
    suffix: random.pick('', '', '', '', '', '', '', '', ':', level === 2 && isNumbered ? '.' : ''),
    decoration: random.chance(level ? 0.08 : 0.25) ? random.pick('rule', 'rule', 'icon', 'banner') : 'none',
  };
}
