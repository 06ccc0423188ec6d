import { groupAdjacent, groupBy, type NonEmptyArray } from '../../../collections/arrays.ts';
import { type Entry, isLikely } from './items.ts';

/** Returns the entries that are printed a second time, in a recap or on a copy of a page. */
export function findRepeatedEntries(entries: readonly Entry[]): Set<Entry> {
  const likelyEntries = entries.filter(isLikely);
  return new Set([...findRecapEntries(likelyEntries), ...findCopiedEntries(likelyEntries)]);
}

function isSameTransaction(a: Entry, b: Entry): boolean {
  const getDay = ({ date }: Entry): string =>
    String((date?.token.readings['month-first'] ?? date?.token.readings['day-first'])?.value).slice(-5);
  return a.magnitude === b.magnitude && getDay(a) === getDay(b);
}

/** Only this many entries with one amount are compared, which keeps the time linear. */
const MAX_COMPARED_ENTRY_COUNT = 50;

/** Returns the entries of each block or run without balances that only repeats earlier entries. */
function findRecapEntries(entries: readonly Entry[]): Entry[] {
  const entriesByMagnitude = groupBy(entries, ({ magnitude }) => magnitude);
  // A transfer may be both a deposit and a withdrawal of one day.
  const isOpposite = ({ block: a }: Entry, { block: b }: Entry): boolean =>
    !a.isStale &&
    !b.isStale &&
    (a.section === 'credit') !== (b.section === 'credit') &&
    [a, b].every(({ section }) => section && section !== 'mixed');
  const isRecap = (group: NonEmptyArray<Entry>): boolean =>
    group.every(
      (entry) =>
        !entry.balance &&
        (entriesByMagnitude.get(entry.magnitude) ?? [])
          .slice(0, MAX_COMPARED_ENTRY_COUNT)
          .some(
            (other) => other.runId < group[0].runId && isSameTransaction(entry, other) && !isOpposite(entry, other),
          ),
    );
  const blocks = groupAdjacent(entries, (a, b) => a.block === b.block);
  const runs = groupAdjacent(entries, (a, b) => a.runId === b.runId).filter(({ length }) => length > 1);
  return [...blocks, ...runs].filter(isRecap).flat();
}

/** Returns the entries of each run whose balances were all printed before, with the same transactions. */
function findCopiedEntries(entries: readonly Entry[]): Entry[] {
  const entriesByBalance = new Map<number, Entry>();
  return groupAdjacent(entries, (a, b) => a.runId === b.runId)
    .filter((run) => {
      const originals = run.flatMap((entry) =>
        entry.balance ? { entry, original: entriesByBalance.getOrInsert(entry.balance.magnitude, entry) } : [],
      );
      return (
        run.length > 1 &&
        originals.length > 0 &&
        originals.every(({ entry, original }) => original.runId !== entry.runId && isSameTransaction(entry, original))
      );
    })
    .flat();
}
