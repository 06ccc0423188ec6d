import type { NonEmptyArray } from '../../../collections/arrays.ts';
import { type Item, isLikely, type Metadata } from './items.ts';
import { getAccountKey } from './metadata.ts';

/** Consecutive items that may be a statement of their own. */
export interface Segment {
  /** The items before its first likely entry. */
  readonly leading: readonly Item[];
  /** The items from that entry on. */
  readonly following: readonly Item[];
  /** True if it starts with an opening balance that the previous segment does not have. */
  readonly hasNewOpening: boolean;
}

const getPeriodKey = ({ end }: Extract<Metadata, { kind: 'period' }>): string =>
  String((end.token.readings['day-first'] ?? end.token.readings['month-first'])?.value);

/** The key of an opening balance starts with this. */
const OPENING_PREFIX = 'opening';

const isOpeningKey = (key: string): boolean => key.startsWith(OPENING_PREFIX);

/**
 * Returns a key for an item that identifies a statement, or undefined for any other item. If `isClosed`, a closing
 * balance has come since the last entry, so that a balance with a neutral label opens the next statement.
 */
function getIdentityKey(item: Item, isClosed: boolean): string | undefined {
  if (item.kind === 'account') return `account ${getAccountKey(item.number)}`;
  if (item.kind === 'period') return `period ${getPeriodKey(item)}`;
  const isOpening = item.kind === 'balance' && (item.role === 'opening' || (item.role === 'neutral' && isClosed));
  return isOpening ? `${OPENING_PREFIX} ${item.magnitude}` : undefined;
}

/**
 * Divides `items` wherever an account, a period or an opening balance that is new comes between two entries. The last
 * segment has no entries if such an item follows the last entry.
 */
export function splitIntoSegments(items: readonly Item[]): NonEmptyArray<Segment> {
  let current = { leading: [] as Item[], following: [] as Item[], hasNewOpening: true };
  const segments: NonEmptyArray<Segment> = [current];
  let [knownKeys, previousKeys] = [new Set<string>(), new Set<string>()];
  /** The keys that were printed since the last entry. */
  let gapKeys: string[] = [];
  let [hasEntries, isClosed] = [false, false];
  for (const item of items) {
    const key = getIdentityKey(item, isClosed);
    // A list with no opening balance before it has its summary at the end.
    const isOwnSummary = key && isOpeningKey(key) && !isClosed && !knownKeys.values().some(isOpeningKey);
    if (key && hasEntries && !knownKeys.has(key) && !isOwnSummary) {
      current = { leading: [], following: [], hasNewOpening: false };
      segments.push(current);
      [previousKeys, knownKeys, hasEntries] = [
        knownKeys,
        new Set(gapKeys.filter((other) => !isOpeningKey(other))),
        false,
      ];
    }
    if (key) {
      knownKeys.add(key);
      gapKeys.push(key);
      current.hasNewOpening ||= isOpeningKey(key) && !hasEntries && !knownKeys.isSubsetOf(previousKeys);
    }
    isClosed ||= item.kind === 'balance' && item.role === 'closing' && hasEntries;
    if (item.kind === 'entry' && isLikely(item)) {
      // A summary may list all accounts. The list belongs to the last one, so any other starts a segment.
      for (const other of hasEntries ? [] : gapKeys.filter(isOpeningKey).slice(0, -1))
        if (other !== gapKeys.findLast(isOpeningKey)) knownKeys.delete(other);
      [hasEntries, isClosed, gapKeys] = [true, false, []];
    }
    (hasEntries ? current.following : current.leading).push(item);
  }
  return segments;
}
