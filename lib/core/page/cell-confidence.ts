import { containsCentre, rotateBox } from '../geometry/box.ts';
import { indexBoxes } from '../geometry/box-index.ts';
import type { Layout } from '../model/layout.ts';
import type { Glyph } from '../model/page-content.ts';
import type { PageTable } from '../model/page-table.ts';

/** Gives each cell of `tables` that contains recognized `glyphs` the lowest confidence among them. */
export function attachConfidence(
  tables: readonly PageTable[],
  glyphs: readonly Glyph[],
  layout: Layout,
): readonly PageTable[] {
  const recognizedGlyphs = tables.length > 0 ? glyphs.filter((glyph) => glyph.confidence !== undefined) : [];
  if (recognizedGlyphs.length === 0) return tables;
  const findGlyphs = indexBoxes(recognizedGlyphs);
  return tables.map((table) => ({
    ...table,
    cells: table.cells.map((cell) => {
      const box = rotateBox(cell, layout.rotation, layout);
      const confidences = findGlyphs(box).flatMap((glyph) =>
        containsCentre(box, glyph) ? (glyph.confidence ?? []) : [],
      );
      return confidences.length === 0
        ? cell
        : { ...cell, confidence: Math.round(100 * Math.min(...confidences)) / 100 };
    }),
  }));
}
