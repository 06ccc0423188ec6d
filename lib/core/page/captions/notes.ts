import { getOverlapY } from '../../geometry/box.ts';
import type { PageTable } from '../../model/page-table.ts';
import { startsNote } from '../../text/patterns.ts';
import { isSameParagraph, joinLines, type NearbyLine, takeAdjacentLines } from './nearby-lines.ts';

/** Maximum vertical gap above a note. */
const MAX_NOTE_GAP_EM = 2.6;
/** Maximum vertical gap above a note that only its number or its small font identifies. */
const MAX_UNLABELLED_NOTE_GAP_EM = 1.1;
/** A font smaller than this, relative to the table's, marks a note. */
const MAX_NOTE_SIZE_RATIO = 0.93;

/** Returns the notes of `table` among the lines `below` it. */
export function findNotes(below: readonly NearbyLine[], table: PageTable): string[] {
  const notes: NearbyLine[][] = [];
  for (const line of takeAdjacentLines(below, table, MAX_NOTE_GAP_EM)) {
    const lastLine = notes.at(-1)?.at(-1);
    const isClose = -getOverlapY(lastLine ?? table, line) < MAX_UNLABELLED_NOTE_GAP_EM * line.size;
    const isNumbered = /^\d{1,2}\.? \S/.test(line.text) && line.size <= table.size && !line.bold;
    if (startsNote(line.text) || (isNumbered && isClose)) notes.push([line]);
    else if (lastLine && isSameParagraph(lastLine, line)) notes.at(-1)?.push(line);
    else if (line.size < MAX_NOTE_SIZE_RATIO * table.size && isClose) notes.push([line]);
    else break;
  }
  return notes.map(joinLines);
}
