import { type Box, invertRotation, type Rotation, rotateBox, type Size } from '../../geometry/box.ts';
import { type BoxIndex, indexBoxes } from '../../geometry/box-index.ts';
import { rotatePhrase } from '../../layout/rotation.ts';
import type { Phrase } from '../../model/layout.ts';
import type { PageTable } from '../../model/page-table.ts';
import { joinWrappedLines } from '../../text/line-text.ts';
import { countWords, extractUnit } from '../../text/patterns.ts';
import { findCaption } from './find-caption.ts';
import { findNearbyLines, type NearbyLine } from './nearby-lines.ts';
import { findNotes } from './notes.ts';

/** Number of lines above a table that may state its unit. */
const UNIT_LINE_COUNT = 2;
/** A text with this many words is a sentence, even if it names a unit. */
const MAX_UNIT_LINE_WORD_COUNT = 16;

/** Returns `tables` with the captions, units and notes that are found among `phrases`, the text outside them. */
export function attachCaptions(tables: readonly PageTable[], phrases: readonly Phrase[], page: Size): PageTable[] {
  const indexesByAngle = new Map<Rotation, [BoxIndex<Phrase>, BoxIndex<Box>]>();
  return tables.map((table) => {
    const angle = invertRotation(table.rotation ?? 0);
    const indexes = indexesByAngle.getOrInsertComputed(angle, () => [
      indexBoxes(angle === 0 ? phrases : phrases.map((phrase) => rotatePhrase(phrase, angle, page))),
      indexBoxes(tables.map((other) => rotateBox(other, angle, page))),
    ]);
    const unrotatedTable = { ...table, ...rotateBox(table, angle, page) };
    const lines = findNearbyLines(unrotatedTable, ...indexes);
    const captioned = { ...table, ...findCaption(lines, unrotatedTable) };
    return { ...captioned, unit: findUnit(captioned, lines.above), notes: findNotes(lines.below, unrotatedTable) };
  });
}

/** Returns the unit that is stated directly above `table`, in its caption or introduction, or in its first cell. */
function findUnit(table: PageTable, above: readonly NearbyLine[]): string | undefined {
  const { caption, introduction, cells, headerRows } = table;
  const shortLines = above.slice(0, UNIT_LINE_COUNT).filter(({ text }) => countWords(text) < MAX_UNIT_LINE_WORD_COUNT);
  const firstCell = cells.find((cell) => cell.row < Math.max(1, headerRows));
  return [...shortLines.map((line) => line.text), caption, joinWrappedLines(firstCell?.text ?? ''), introduction]
    .map((text) => extractUnit(text ?? ''))
    .find(Boolean);
}
