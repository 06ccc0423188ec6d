import { getDingbatCodePoint, getNamedEncoding } from '../pdfjs/font-data.ts';
import { decodeGlyphName } from './characters.ts';

/**
 * Strings of symbols with consecutive codes, keyed by the first code. Empty boxes of any style map to ☐, so that later
 * stages need only one checkbox character.
 */
type SymbolRanges = Readonly<Record<number, string>>;

const WINGDINGS: SymbolRanges = {
  33: '✏✂',
  40: '☎✆✉',
  69: '☜☞',
  74: '☺',
  76: '☹',
  108: '●○■☐☐☐☐◆◆◆❖◆☒',
  128: '⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿',
  158: '••▪○○○◉◎○▪☐',
  171: '★',
  216: '➢',
  223: '←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩',
  251: '✗✓☒☑',
};

const WINGDINGS_2: SymbolRanges = {
  42: '☐',
  48: '☐',
  53: '☐',
  79: '✗✓☒☑☒☒',
  105: '⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿',
  152: '●○○○○◉◉▪▪▪■☐☐☐☐',
};

const WINGDINGS_GLYPHS = {
  3: ' ',
  57: '✓',
  58: '☒',
  59: '☑',
  95: '☒',
  122: '●',
  131: '▪',
  132: '■',
  133: '☐',
  134: '☐',
  190: '➢',
};

const WINGDINGS_2_GLYPHS = {
  3: ' ',
  50: '✗',
  51: '✓',
  52: '☒',
  53: '☑',
  54: '☒',
  55: '☒',
  122: '●',
  123: '○',
  133: '☐',
};

const WINGDINGS_3: SymbolRanges = { 33: '←→↑↓', 112: '▲▼△▽◀▶◁▷', 124: '◀▶', 129: '▲▼◀▶' };

const WEBDINGS: SymbolRanges = { 51: '◀▶▲▼', 97: '✓', 99: '☐', 103: '■', 110: '●', 114: '✗' };

/** By the low byte of the private-use code point. */
const FONT_AWESOME: SymbolRanges = { 12: '✓✗', 70: '☑', 150: '☐' };

/** The private-use codes of Word's bullets and checkboxes, for a font that cannot be identified by name. */
const DEFAULT_SYMBOLS: SymbolRanges = {
  32: ' ',
  82: '☑',
  108: '●',
  110: '■☐',
  113: '☐',
  118: '❖',
  163: '☐',
  167: '▪☐',
  183: '•',
  216: '➢',
  252: '✓☒☑',
};

function lookupSymbol(ranges: SymbolRanges, code: number): string | undefined {
  return Object.entries(ranges)
    .map(([firstCode, symbols]) => symbols[code - Number(firstCode)])
    .find(Boolean);
}

/** Creates a decoder for `ranges`. Any other pictogram is assumed to serve as a bullet. */
const createPictogramDecoder =
  (ranges: SymbolRanges) =>
  (code: number): string | undefined =>
    code === 0x20 ? ' ' : (lookupSymbol(ranges, code) ?? (code > 0x20 ? '•' : undefined));

function decodeDingbat(code: number): string | undefined {
  const unicode = getDingbatCodePoint(getNamedEncoding('ZapfDingbatsEncoding')?.[code] ?? '');
  return unicode === undefined ? undefined : String.fromCharCode(unicode);
}

/** The symbols that the Adobe Glyph List maps to private-use code points. */
const SYMBOL_FONT_OVERRIDES: SymbolRanges = {
  96: '‾',
  189: '⏐⎯',
  210: '®©™',
  226: '®©™',
  230: '⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪',
  244: '⎮',
  246: '⎞⎟⎠⎤⎥⎦⎫⎬⎭',
};

const decodeSymbolFontCode = (code: number): string | undefined =>
  lookupSymbol(SYMBOL_FONT_OVERRIDES, code) ?? decodeGlyphName(getNamedEncoding('SymbolSetEncoding')?.[code] ?? '');

/** A font whose codes denote symbols instead of letters. */
export interface SymbolSet {
  /** Whether the font has no letters or digits. */
  readonly hasOnlyPictograms: boolean;
  /** Checkboxes, check marks and bullets, for a subset that has lost its codes. */
  readonly symbolsByGlyphId?: Readonly<Record<number, string>>;
  getSymbol(code: number): string | undefined;
}

const SYMBOL_SETS: readonly [RegExp, SymbolSet][] = [
  [
    /wingdings\W?2/i,
    { hasOnlyPictograms: true, symbolsByGlyphId: WINGDINGS_2_GLYPHS, getSymbol: createPictogramDecoder(WINGDINGS_2) },
  ],
  [/wingdings\W?3/i, { hasOnlyPictograms: true, getSymbol: createPictogramDecoder(WINGDINGS_3) }],
  [
    /wingdings/i,
    { hasOnlyPictograms: true, symbolsByGlyphId: WINGDINGS_GLYPHS, getSymbol: createPictogramDecoder(WINGDINGS) },
  ],
  [
    /font\W?awesome/i,
    { hasOnlyPictograms: true, getSymbol: (code) => lookupSymbol(FONT_AWESOME, code) ?? (code === 0x20 ? ' ' : '•') },
  ],
  [/webdings/i, { hasOnlyPictograms: true, getSymbol: createPictogramDecoder(WEBDINGS) }],
  [/dingbats|^ZaDb|monotype\W?sorts/i, { hasOnlyPictograms: true, getSymbol: decodeDingbat }],
  [/^(?:Standard)?Symbol/i, { hasOnlyPictograms: false, getSymbol: decodeSymbolFontCode }],
];

export const findSymbolSet = (fontName: string): SymbolSet | undefined =>
  SYMBOL_SETS.find(([namePattern]) => namePattern.test(fontName))?.[1];

/**
 * Maps `text` to its symbol in `symbolSet`. Windows reports a symbol font's codes from U+F000 upwards, and some
 * producers report them as the Latin letters with the same code.
 */
export function mapToSymbol(text: string, symbolSet: SymbolSet | undefined): string {
  const codeUnit = text.length === 1 ? text.charCodeAt(0) : -1;
  let symbol: string | undefined = text;
  if (codeUnit >> 8 === 0xf0)
    symbol = symbolSet ? symbolSet.getSymbol(codeUnit & 0xff) : lookupSymbol(DEFAULT_SYMBOLS, codeUnit & 0xff);
  else if (codeUnit >> 8 === 0 && codeUnit > 0x20 && symbolSet?.hasOnlyPictograms)
    symbol = symbolSet.getSymbol(codeUnit);
  else if (symbolSet?.hasOnlyPictograms && /^\p{Co}$/u.test(text)) symbol = '•';
  return symbolSet?.hasOnlyPictograms
    ? (symbol ?? text).replace(/[□◻❏❐❑❒]|\u{1f78e}|\u{1f78f}/u, '☐')
    : (symbol ?? text);
}
