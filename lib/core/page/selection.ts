import { flatMapFast } from '../collections/arrays.ts';
import type { TableCandidate } from '../detect/tables/detect-tables.ts';
import { isDotLeader } from '../detect/tables/text-lines.ts';
import { contains, expandBox, intersects } from '../geometry/box.ts';
import { indexBoxes } from '../geometry/box-index.ts';
import { createPhrase, sortByPosition } from '../layout/phrases.ts';
import { sortInReadingOrder } from '../layout/reading-order.ts';
import type { Layout, Phrase } from '../model/layout.ts';
import type { PageTable } from '../model/page-table.ts';
import { toProbability } from '../scoring/model.ts';
import { computeFormLogOdds } from './form-grid.ts';

export interface Selection {
  /** In reading order. */
  readonly tables: PageTable[];
  /** The phrases, or parts of phrases, that are in no table. */
  readonly unassignedPhrases: Phrase[];
}

/** Tables that overlap by no more than this only share a border. */
const BORDER_TOLERANCE_PT = 2;

/** Chooses among `candidates` the tables of `layout`. It is the only step that decides between a table, a form and prose. */
export function selectTables(candidates: readonly TableCandidate[], layout: Layout): Selection {
  const chosen = chooseTables(candidates, layout);
  return {
    tables: sortInReadingOrder(
      chosen.map(({ table }) => table),
      layout.em,
    ),
    unassignedPhrases: findUnassignedPhrases(chosen, layout),
  };
}

/** Returns the `candidates` that become tables. One that an override forced always does. */
export function chooseTables(candidates: readonly TableCandidate[], layout: Layout): TableCandidate[] {
  const { forced = [], detected = [] } = Object.groupBy(candidates, ({ table }) =>
    table.forced ? 'forced' : 'detected',
  );
  return [
    ...forced,
    ...chooseDisjointCandidates(detected.filter(({ table }) => computeFormLogOdds(table, layout) <= 0)),
  ];
}

/** Returns the expected number of words that `candidate` puts in the right cell. */
const getValue = ({ words, tableLogOdds, structureLogOdds }: TableCandidate): number =>
  words.length * toProbability(tableLogOdds) * toProbability(structureLogOdds);

function conflicts(a: TableCandidate, b: TableCandidate): boolean {
  const isNested = contains(a, b, BORDER_TOLERANCE_PT) || contains(b, a, BORDER_TOLERANCE_PT);
  return (
    (intersects(expandBox(a, -BORDER_TOLERANCE_PT), b) && !isNested) ||
    !new Set(a.words).isDisjointFrom(new Set(b.words))
  );
}

/**
 * Returns candidates that do not conflict, and whose total value is high. They are taken in order of value, unless
 * several smaller ones that a candidate would displace are worth more together.
 */
export function chooseDisjointCandidates(candidates: readonly TableCandidate[]): TableCandidate[] {
  const compareByValue = (a: TableCandidate, b: TableCandidate): number => getValue(b) - getValue(a);
  const queryCandidates = indexBoxes(candidates);
  const remaining = new Set(candidates.toSorted(compareByValue));
  const chosen: TableCandidate[] = [];
  for (const candidate of remaining) {
    remaining.delete(candidate);
    const rivals = queryCandidates(candidate).filter((other) => remaining.has(other) && conflicts(candidate, other));
    const alternatives: TableCandidate[] = [];
    for (const rival of rivals.sort(compareByValue))
      if (!alternatives.some((other) => conflicts(rival, other))) alternatives.push(rival);
    if (alternatives.reduce((sum, other) => sum + getValue(other), 0) > getValue(candidate)) continue;
    chosen.push(candidate);
    for (const rival of rivals) remaining.delete(rival);
  }
  return chosen;
}

/** Returns the text of `layout` without the words of the `chosen` tables and the dot leaders between them. */
function findUnassignedPhrases(chosen: readonly TableCandidate[], layout: Layout): Phrase[] {
  if (chosen.length === 0) return [...layout.phrases];
  const assignedWords = new Set(flatMapFast(chosen, ({ words }) => words));
  const queryTables = indexBoxes(chosen);
  const phrases = flatMapFast(layout.phrases, (phrase) => {
    const isLeaderInTable =
      phrase.words.every(isDotLeader) && queryTables(phrase).some((table) => contains(table, phrase, layout.em));
    if (!isLeaderInTable && !phrase.words.some((word) => assignedWords.has(word))) return [phrase];
    const words = phrase.words.filter((word) => !assignedWords.has(word) && !isDotLeader(word));
    return words.length > 0 ? [createPhrase(words)] : [];
  });
  return sortByPosition(phrases);
}
