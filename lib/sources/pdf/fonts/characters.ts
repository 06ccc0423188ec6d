import { getListedCodePoint } from '../pdfjs/font-data.ts';

/** The text of a glyph that its font does not map to a character. */
export const UNREADABLE = '\ufffd';

export const COMBINING_MARK = /^\p{Mn}+$/u;

/** Maps each spacing accent to the corresponding combining mark. */
export const SPACING_ACCENTS: ReadonlyMap<string, string> = new Map(
  [
    '`\u0300',
    '´\u0301',
    'ˆ\u0302',
    '^\u0302',
    '˜\u0303',
    '~\u0303',
    '¯\u0304',
    'ˉ\u0304',
    '˘\u0306',
    '˙\u0307',
    '¨\u0308',
    '˚\u030a',
    '˝\u030b',
    'ˇ\u030c',
    '¸\u0327',
    '˛\u0328',
  ].map((pair) => [pair.charAt(0), pair.charAt(1)]),
);

export const isAccentOrUnreadable = (text: string): boolean =>
  text === UNREADABLE || SPACING_ACCENTS.has(text) || (text >= '\u0300' && COMBINING_MARK.test(text));

/**
 * Ligatures, Hebrew and Arabic presentation forms, vertical forms, and the radicals and compatibility ideographs that
 * share a glyph with an ordinary one. Normalising all text would turn 24.91² into 24.912.
 */
const COMPATIBILITY_FORMS =
  /[\ufb00-\ufdff\ufe10-\ufe18\ufe30-\ufe44\ufe70-\ufefc\u2e9f\u2ef3\u2f00-\u2fd5\uf900-\ufad9]/g;

/**
 * Pairs of a radical and the ideograph that it resembles, where Unicode normalisation does not map one to the other.
 */
const RADICAL_IDEOGRAPH_PAIRS =
  '⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻒镸⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀';

const INVISIBLE_CHARACTERS = /[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|[\ufe00-\ufe0f]/g;

/**
 * Returns a glyph's `text` with compatibility forms replaced and invisible characters removed, or `UNREADABLE` if it
 * contains an invalid character.
 */
export function normalizeGlyphText(text: string): string {
  if (text.length === 1 && text >= ' ' && text <= '~') return text;
  if (/^[^\S\ufeff]+$/.test(text)) return ' ';
  const normalized = text
    .replace(COMPATIBILITY_FORMS, (form) => form.normalize('NFKC').trim())
    .replace(/[\u2e80-\u2ef2]/g, (radical) =>
      RADICAL_IDEOGRAPH_PAIRS.includes(radical)
        ? RADICAL_IDEOGRAPH_PAIRS.charAt(RADICAL_IDEOGRAPH_PAIRS.indexOf(radical) + 1)
        : radical,
    )
    // Adobe's private-use code points for old-style digits and small capitals.
    .replace(/[\uf721-\uf77a]/g, (form) => String.fromCharCode(form.charCodeAt(0) - 0xf700))
    // A soft hyphen that is drawn is a visible hyphen.
    .replaceAll('\u00ad', '-')
    .replace(INVISIBLE_CHARACTERS, '')
    .replace(/\s+/g, ' ')
    // A producer that draws a space and a period with one glyph maps that glyph to both.
    .replace(/^ (?=.)|(?<=.) $/g, '');
  return /[\p{Cc}\p{Co}\p{Cs}\ufffd-\uffff]/u.test(normalized) ? UNREADABLE : normalized;
}

/** Decodes `name` by the rules of the Adobe Glyph List, which cover names such as `f_f_i`, `one.tnum` and `uni20AC`. */
export function decodeGlyphName(name: string): string | undefined {
  const components = (name.split('.')[0] ?? '').split('_').map((component) => {
    const listedCodePoint = getListedCodePoint(component);
    if (listedCodePoint !== undefined) return String.fromCharCode(listedCodePoint);
    const codes =
      /^uni((?:[\dA-F]{4})+)$/i.exec(component)?.[1]?.match(/.{4}/g) ?? /^u([\dA-F]{4,5})$/.exec(component)?.slice(1);
    return codes && String.fromCodePoint(...codes.map((hex) => Number.parseInt(hex, 16)));
  });
  return components.every(Boolean) ? components.join('') : undefined;
}
