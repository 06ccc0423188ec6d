import type { Glyph } from '../../../core/model/page-content.ts';
import { getFontVariant } from '../fonts/font-style.ts';

/** Offset of an overprinted copy from its original. */
const MAX_OFFSET_EM = 0.12;
/** The same offset as a fraction of the glyph's advance, so that the second "l" in "ll" is not a copy. */
const MAX_OFFSET_ADVANCE_RATIO = 0.4;

/** A copy at the same position does not make the glyph look bold. */
const MIN_BOLD_OFFSET_PT = 0.02;

/** Side length of the grid cells by which glyphs are hashed. */
const HASH_CELL_SIZE_PT = 16;

/**
 * Returns `glyphs` with one glyph for each set of overprinted copies. The glyph becomes bold if its copies are slightly
 * offset.
 */
export function removeOverprint(glyphs: readonly Glyph[]): Glyph[] {
  const uniqueGlyphs: Glyph[] = [];
  // A chained hash table. Entries are 1-based indexes into `uniqueGlyphs`.
  const bucketHeads = new Int32Array(2 ** Math.ceil(Math.log2(2 * glyphs.length + 1)));
  const nextEntries = new Int32Array(glyphs.length + 1);
  const getBucketIndex = (column: number, row: number, { text }: Glyph): number =>
    (column * 7919 + row * 104729 + text.charCodeAt(0) * 31) & (bucketHeads.length - 1);

  const findOriginalIndex = (glyph: Glyph): number => {
    const advance = glyph.angle % 180 === 0 ? glyph.right - glyph.left : glyph.bottom - glyph.top;
    // In a font without widths, consecutive equal characters have the same position.
    if (advance === 0 && /^[\p{L}\d]/u.test(glyph.text)) return -1;
    const maxOffset = Math.min(
      MAX_OFFSET_EM * glyph.size,
      Math.max(MAX_OFFSET_ADVANCE_RATIO * advance, MIN_BOLD_OFFSET_PT),
      HASH_CELL_SIZE_PT,
    );
    for (let column = getCellIndex(glyph.left - maxOffset); column <= getCellIndex(glyph.left + maxOffset); column++) {
      for (let row = getCellIndex(glyph.top - maxOffset); row <= getCellIndex(glyph.top + maxOffset); row++) {
        for (
          let entry = bucketHeads[getBucketIndex(column, row, glyph)] as number;
          entry > 0;
          entry = nextEntries[entry] as number
        ) {
          const other = uniqueGlyphs[entry - 1] as Glyph;
          if (other.text === glyph.text && measureOffset(other, glyph) <= maxOffset) return entry - 1;
        }
      }
    }
    return -1;
  };

  for (const glyph of glyphs) {
    const index = findOriginalIndex(glyph);
    if (index < 0) {
      const bucketIndex = getBucketIndex(getCellIndex(glyph.left), getCellIndex(glyph.top), glyph);
      nextEntries[uniqueGlyphs.push(glyph)] = bucketHeads[bucketIndex] as number;
      bucketHeads[bucketIndex] = uniqueGlyphs.length;
    } else {
      const original = uniqueGlyphs[index] as Glyph;
      const bold = glyph.font.bold || measureOffset(original, glyph) > MIN_BOLD_OFFSET_PT;
      uniqueGlyphs[index] = { ...original, font: getFontVariant(original.font, bold, false), colour: glyph.colour };
    }
  }
  return uniqueGlyphs;
}

const getCellIndex = (position: number): number => (position / HASH_CELL_SIZE_PT) | 0;

const measureOffset = (a: Glyph, b: Glyph): number =>
  Math.max(Math.abs(a.left - b.left), Math.abs(a.top - b.top), Math.abs(a.bottom - b.bottom));
