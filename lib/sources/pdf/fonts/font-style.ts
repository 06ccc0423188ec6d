import type { Font } from '../../../core/model/page-content.ts';
import { getName, getNumber, toText } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';
import { TrueType } from './true-type.ts';

/** Matches weight words, foundries' abbreviations, TeX's bold fonts and the weight suffixes of Japanese fonts. */
const BOLD_NAME =
  /bold|black|heavy|demi(?!-?light)|fett|[-,](?:bd|blk|hv|medi)(?:it|ital|cn|ob)*$|^(?:cm|sf|ec)(?:ss|s)?bx|-w[6-9]$/i;
const ITALIC_NAME =
  /ital|oblique|kursiv|slanted|[-,](?:bd|bold|semibold|lt|light|md|regu)?it$|^(?:cm|sf|ec)(?:bx)?(?:ti|sl)\d/i;

const SUBSET_TAGS = /^(?:[A-Z]{6}\+)+/;

/** Names that printer drivers generate, such as `CIDFont+F2` or `TTE1A2B3C0t00`. */
const GENERATED_NAME = /^(?:CIDFont\+)?(?:F|T|TT|Font)[\d_]+$|^TT[\dA-F]+[to]\d\d$|^$/;

const [ITALIC_FLAG, FORCE_BOLD_FLAG] = [1 << 6, 1 << 18];
const MIN_BOLD_WEIGHT = 600;

/** The font that viewers use if none is specified. */
export const DEFAULT_FONT: Font = { name: 'Helvetica', bold: false, italic: false };

export function parseFontStyle(dict: Dict, descriptor: Dict): Font {
  const rawName = getName(dict, 'BaseFont') ?? toText(dict.get('BaseFont')) ?? getName(descriptor, 'FontName') ?? '';
  const declaredName = rawName.replace(SUBSET_TAGS, '').replace(/-Identity-[HV]$/, '');
  const fontProgram = GENERATED_NAME.test(declaredName) ? TrueType.fromDescriptor(descriptor) : undefined;
  const name = fontProgram?.getPostScriptName()?.replace(SUBSET_TAGS, '') || declaredName;
  const style = fontProgram?.getStyle();
  const flags = getNumber(descriptor, 'Flags') ?? 0;
  // Some producers derive `/FontWeight` from the stem width, and get it wrong for fonts whose name says regular.
  const hasBoldWeight =
    (getNumber(descriptor, 'FontWeight') ?? 0) >= MIN_BOLD_WEIGHT && !/regular|light|book$|roman$/i.test(name);
  return {
    name,
    bold: BOLD_NAME.test(name) || hasBoldWeight || (flags & FORCE_BOLD_FLAG) !== 0 || style?.bold === true,
    italic: ITALIC_NAME.test(name) || (flags & ITALIC_FLAG) !== 0 || style?.italic === true,
  };
}

const variantsByFont = new WeakMap<Font, Font[]>();

/** Returns `font` with synthetic `bold` or `italic` applied. Equal arguments return the same object. */
export function getFontVariant(font: Font, bold: boolean, italic: boolean): Font {
  if ((font.bold || !bold) && (font.italic || !italic)) return font;
  const variants = variantsByFont.getOrInsert(font, []);
  const index = Number(bold) + 2 * Number(italic);
  variants[index] ??= { name: font.name, bold: font.bold || bold, italic: font.italic || italic };
  return variants[index];
}
