import { type PDFDocument, type PDFFont, type PDFRef, PDFString, StandardFonts } from '@cantoo/pdf-lib';

export interface TextStyle {
  readonly font?: 'sans' | 'serif' | 'mono';
  readonly bold?: boolean;
  readonly italic?: boolean;
  /** In points; 10 by default. */
  readonly size?: number;
  /** 0xRRGGBB */
  readonly colour?: number;
  /** Invisible text, as in the OCR layer of a scan. */
  readonly invisible?: boolean;
}

/** A character as encoded in a content stream. `width` is in ems. */
export interface Character {
  readonly font: string;
  readonly code: string;
  readonly width: number;
}

const FAMILIES = {
  sans: ['Helvetica', 'HelveticaBold', 'HelveticaOblique', 'HelveticaBoldOblique'],
  serif: ['TimesRoman', 'TimesRomanBold', 'TimesRomanItalic', 'TimesRomanBoldItalic'],
  mono: ['Courier', 'CourierBold', 'CourierOblique', 'CourierBoldOblique'],
} as const;

export const FULL_WIDTH = /[\u2600-\u27bf\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60]/;

const toHex = (code: number): string => code.toString(16).padStart(4, '0');

/**
 * The standard fonts, plus a non-embedded fallback font for the characters that they lack. The fallback has only widths
 * and a ToUnicode map, which is enough for extraction. A viewer renders its characters wrongly or not at all.
 */
export class Fonts {
  private readonly standardFonts = new Map<string, PDFFont>();
  private readonly characterCache = new Map<string, Map<string, Character>>();
  private readonly fallbackCharacters: string[] = [];

  private readonly document: PDFDocument;

  constructor(document: PDFDocument) {
    this.document = document;
  }

  encodeCharacters(text: string, { font = 'sans', bold = false, italic = false }: TextStyle): Character[] {
    const name = FAMILIES[font][Number(bold) + 2 * Number(italic)];
    const characterCache = this.characterCache.getOrInsertComputed(name, () => new Map());
    return [...text].map((character) => {
      if (!characterCache.has(character))
        characterCache.set(
          character,
          this.encodeWithStandardFont(character, name) ?? this.encodeWithFallbackFont(character, bold),
        );
      return characterCache.get(character);
    });
  }

  /** Returns the fonts by their resource names. Call it after all text is drawn. */
  getResources(): Record<string, PDFRef> {
    const standard = [...this.standardFonts].map(([name, font]) => [name, font.ref]);
    const fallback = this.fallbackCharacters.length
      ? ['Other', 'OtherBold'].map((name) => [name, this.createFallbackFont(name)])
      : [];
    return Object.fromEntries([...standard, ...fallback]);
  }

  private encodeWithStandardFont(character: string, name: string): Character | undefined {
    if (!this.standardFonts.has(name))
      this.standardFonts.set(name, this.document.embedStandardFont(StandardFonts[name]));
    const font = this.standardFonts.get(name);
    if (!font.getCharacterSet().includes(character.codePointAt(0))) return undefined;
    return { font: name, code: font.encodeText(character).asString(), width: font.widthOfTextAtSize(character, 1) };
  }

  private encodeWithFallbackFont(character: string, bold: boolean): Character {
    if (!this.fallbackCharacters.includes(character)) this.fallbackCharacters.push(character);
    return {
      font: bold ? 'OtherBold' : 'Other',
      code: toHex(this.fallbackCharacters.indexOf(character) + 1),
      width: getFallbackWidth(character),
    };
  }

  private createFallbackFont(name: string): PDFRef {
    const { context } = this.document;
    const mappings = this.fallbackCharacters.map((character, index) => {
      const units = character.split('').map((unit) => toHex(unit.charCodeAt(0)));
      return `1 beginbfchar <${toHex(index + 1)}> <${units.join('')}> endbfchar`;
    });
    const toUnicode = ['begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange', ...mappings, 'endcmap'];
    const metrics = { FontBBox: [0, -200, 1000, 800], ItalicAngle: 0, Ascent: 800, Descent: -200, StemV: 80 };
    const descendant = context.obj({
      Type: 'Font',
      Subtype: 'CIDFontType2',
      BaseFont: name,
      CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Identity'), Supplement: 0 },
      FontDescriptor: context.register(context.obj({ Type: 'FontDescriptor', FontName: name, Flags: 4, ...metrics })),
      W: [1, this.fallbackCharacters.map((character) => 1000 * getFallbackWidth(character))],
    });
    return context.register(
      context.obj({
        Type: 'Font',
        Subtype: 'Type0',
        BaseFont: name,
        Encoding: 'Identity-H',
        DescendantFonts: [context.register(descendant)],
        ToUnicode: context.register(context.stream(toUnicode.join('\n'))),
      }),
    );
  }
}

function getFallbackWidth(character: string): number {
  if (/\p{Mn}/u.test(character)) return 0;
  return FULL_WIDTH.test(character) ? 1 : 0.55;
}
