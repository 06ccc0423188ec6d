import { findPartitionPoint, groupBy } from '../collections/arrays.ts';
import type { FieldEntry, PageLocation } from './entry.ts';
import { compareMatches, filterBestMatches } from './labels.ts';
import type { LabelledEntry } from './pairs/pair.ts';

const isBefore = (a: PageLocation, b: PageLocation): boolean =>
  a.page < b.page || (a.page === b.page && a.box[1] < b.box[3]);

const isFilled = ({ text, options }: FieldEntry): boolean => text !== '' || options !== undefined;
const getPositionKey = ({ match, labelBox }: LabelledEntry): string =>
  `${match.label} ${match.matchLevel} ${Math.round(labelBox[0])}`;

/**
 * Keeps a label without a value only if it has a value elsewhere at the same x position. It then ends the scope of the
 * previous value.
 */
function removeUnusedLabels(entries: readonly LabelledEntry[]): LabelledEntry[] {
  const filledPositionKeys = new Set(entries.filter(isFilled).map(getPositionKey));
  return entries.filter((entry) => filledPositionKeys.has(getPositionKey(entry)));
}

/**
 * Returns a function that gives the shared `entries` of a record, and must be called in reading order. A value applies
 * to the records after it, unless it first appears below the first record, as a total does.
 */
export function createSharedValueLookup(entries: readonly LabelledEntry[]): (record: PageLocation) => FieldEntry[] {
  const bestEntries = filterBestMatches(removeUnusedLabels(entries));
  const sortedEntries = bestEntries.sort(
    (a, b) => a.page - b.page || a.box[1] - b.box[1] || compareMatches(b.match, a.match),
  );
  const entriesByField = [...groupBy(sortedEntries, (entry) => entry.match.field).values()];
  let firstLocation: PageLocation | undefined;
  return (record) => {
    firstLocation ??= record;
    const firstRecord = firstLocation;
    return entriesByField.flatMap((ownEntries) => {
      const nextIndex = findPartitionPoint(ownEntries, (entry) => !isBefore(entry, record));
      return ownEntries[ownEntries[0] && isBefore(ownEntries[0], firstRecord) ? nextIndex - 1 : nextIndex] ?? [];
    });
  };
}
