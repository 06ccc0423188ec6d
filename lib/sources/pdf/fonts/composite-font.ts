import { memoizeOnce } from '../memoize-once.ts';
import { loadCharacterMap, lookupText } from '../pdfjs/character-maps.ts';
import { getNamedEncoding, getStandardOrderCodePoint, getStandardWidthLookup } from '../pdfjs/font-data.ts';
import {
  createName,
  getDict,
  getItems,
  getName,
  getNumber,
  resolveItems,
  toBuffer,
  toNumber,
  toStream,
  toText,
} from '../pdfjs/objects.ts';
import type { CMap, Dict } from '../pdfjs/types.ts';
import type { FontEncoding } from './font-decoder.ts';
import type { SymbolSet } from './symbols.ts';
import { TrueType } from './true-type.ts';

const CJK_COLLECTIONS = ['GB1', 'CNS1', 'Japan1', 'Korea1'];

/** Fewer widths could match those of a standard font by chance. */
const MIN_MATCHING_WIDTH_COUNT = 4;

/** Number of printable ASCII characters, of which the space is the first. */
const ASCII_COUNT = 95;
const SPACE_CODE = 32;
/** Glyph ID of the space in the standard glyph order. */
const SPACE_GLYPH_ID = 3;

type AdvanceLookup = (cid: number) => number | undefined;

/**
 * Creates the encoding of a Type 0 font, whose codes of one to four bytes select characters of a collection or glyphs
 * of the embedded font.
 */
export async function createCompositeEncoding(
  dict: Dict,
  descendant: Dict,
  name: string,
  symbols: SymbolSet | undefined,
): Promise<FontEncoding> {
  const map = await loadCharacterMap(dict.get('Encoding'));
  const getCid = (code: number): number => {
    const cid = map.lookup(code) ?? 0;
    return typeof cid === 'number' ? cid : [...cid].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
  };
  const hasUnicodeCodes = /^Uni.*-(?:UCS2|UTF16)/.test(getName(dict, 'Encoding') ?? '');
  const collection =
    hasUnicodeCodes || toStream(dict.get('ToUnicode')) ? undefined : await loadCollectionCMap(descendant);
  const getCidWidth = parseAdvances(descendant, 'W', 1);
  const getGlyphDecoder = memoizeOnce(() => createGlyphDecoder(descendant, name, getCidWidth, symbols));
  const { vertical } = map;
  const getCidAdvance = vertical ? parseAdvances(descendant, 'W2', 3) : getCidWidth;
  const defaultAdvance = vertical
    ? (toNumber(getItems(descendant, 'DW2')[1]) ?? -1000)
    : (getNumber(descendant, 'DW') ?? 1000);
  return {
    ranges: map.codespaceRanges,
    vertical,
    getAdvance: (code) => (getCidAdvance(getCid(code)) ?? defaultAdvance) / 1000,
    getText(code) {
      if (hasUnicodeCodes)
        return code > 0xffff ? String.fromCharCode(code >>> 16, code & 0xffff) : String.fromCharCode(code);
      return collection ? lookupText(collection, getCid(code)) : getGlyphDecoder()(getCid(code));
    },
  };
}

async function loadCollectionCMap(descendant: Dict): Promise<CMap | undefined> {
  const ordering = toText(getDict(descendant, 'CIDSystemInfo').get('Ordering')) ?? '';
  return CJK_COLLECTIONS.includes(ordering) ? loadCharacterMap(createName(`Adobe-${ordering}-UCS2`)) : undefined;
}

/**
 * Returns a function from CID to text that inverts the embedded font's `cmap` table. A subset may lack that table but
 * retain the standard glyph order.
 */
function createGlyphDecoder(
  descendant: Dict,
  name: string,
  getCidWidth: AdvanceLookup,
  symbols: SymbolSet | undefined,
): (cid: number) => string | undefined {
  const characters = TrueType.fromDescriptor(getDict(descendant, 'FontDescriptor'))?.getCharactersByGlyph();
  const cidToGidStream = toStream(descendant.get('CIDToGIDMap'));
  const cidToGid = cidToGidStream && toBuffer(cidToGidStream.getBytes());
  const isStandardOrder = hasStandardGlyphOrder(name, getCidWidth);
  return (cid) => {
    const glyphId = cidToGid && 2 * cid + 2 <= cidToGid.length ? cidToGid.readUInt16BE(2 * cid) : cid;
    const character = characters?.get(glyphId) ?? (isStandardOrder ? getStandardOrderCodePoint(cid) : undefined);
    return character === undefined ? symbols?.symbolsByGlyphId?.[glyphId] : String.fromCodePoint(character);
  };
}

/**
 * Arial and Times New Roman store ASCII from glyph ID 3 onwards. Returns true if the widths of a subset show that it
 * retains this order.
 */
function hasStandardGlyphOrder(name: string, getCidWidth: AdvanceLookup): boolean {
  const getStandardWidth = getStandardWidthLookup(name);
  const glyphNames = getNamedEncoding('WinAnsiEncoding') ?? [];
  const widthMatches = Array.from({ length: ASCII_COUNT }, (_, index) => [
    getCidWidth(index + SPACE_GLYPH_ID),
    getStandardWidth?.(glyphNames[index + SPACE_CODE] ?? ''),
  ])
    .filter(([width]) => width)
    .map(([width = 0, expected = 0]) => Math.abs(width - expected) <= 1);
  return (
    widthMatches.length >= MIN_MATCHING_WIDTH_COUNT &&
    !widthMatches.includes(false) &&
    getStandardWidth?.('i') !== getStandardWidth?.('m')
  );
}

/**
 * Parses the array `key` of `descendant`, which mixes `first [advance …]` and `first last advance`. `stride` is the
 * number count per advance: 1, or 3 in vertical writing.
 */
function parseAdvances(descendant: Dict, key: string, stride: number): AdvanceLookup {
  const items = getItems(descendant, key);
  const advancesByCid = new Map<number, number | undefined>();
  const ranges: { first: number; last: number; advance: number | undefined }[] = [];
  for (let offset = 0; typeof items[offset] === 'number';) {
    const first = items[offset] as number;
    const next = items[offset + 1];
    if (typeof next === 'number') {
      ranges.push({ first, last: next, advance: toNumber(items[offset + 2]) });
      offset += 2 + stride;
    } else {
      const advances = resolveItems(next, descendant);
      for (let index = 0; index < advances.length; index += stride)
        advancesByCid.set(first + index / stride, toNumber(advances[index]));
      offset += 2;
    }
  }
  return (cid) => advancesByCid.get(cid) ?? ranges.find(({ first, last }) => cid >= first && cid <= last)?.advance;
}
