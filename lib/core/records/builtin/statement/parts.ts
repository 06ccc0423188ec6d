import type { DateOrder } from '../../../text/tokens/conventions.ts';
import { type CurrencyVote, selectCurrency } from '../rows/currency.ts';
import { Calendar } from './calendar.ts';
import { filterItems, type Item } from './items.ts';
import type { Segment } from './segments.ts';

/** A segment with what it inherits from the segments before it. */
export interface Part extends Segment {
  readonly calendar: Calendar;
  readonly account: string | undefined;
  readonly currency: string | undefined;
  /** Positive if its words are those of a card, and negative if they are those of a bank account. */
  readonly cardScore: number;
  /** The items at the end of the previous segment, and at the start of the next one and of the document. */
  readonly nearby: readonly Item[];
}

/** Number of items of an adjacent segment that may contain a statement's summary. */
const MAX_NEARBY_ITEM_COUNT = 200;
/** Weight of the currency beside the amount of an entry. One that is merely mentioned has the weight 1. */
const ENTRY_CURRENCY_WEIGHT = 2;

const getVotes = (items: readonly Item[]): CurrencyVote[] => filterItems(items, 'currency').map(({ vote }) => vote);

/** Returns a part for each of `segments`. */
export function createParts(segments: readonly Segment[], order: DateOrder | undefined): Part[] {
  const parts: Part[] = [];
  const getLastItems = (items: readonly Item[] = []): Item[] => items.slice(-MAX_NEARBY_ITEM_COUNT);
  const firstItems = getLastItems(segments[0]?.leading);
  const countryVotes = getVotes(firstItems).filter(({ symbol }) => symbol);
  for (const [index, segment] of segments.entries()) {
    const { leading, following } = segment;
    const items = [...leading, ...following];
    const previous = parts.at(-1);
    const account = filterItems(leading, 'account').at(-1) ?? filterItems(following, 'account')[0];
    const countWords = (topic: string): number =>
      new Set(filterItems(items, 'keyword').flatMap((item) => (item.topic === topic ? item.word : []))).size;
    parts.push({
      ...segment,
      calendar: new Calendar(items, order, previous?.calendar),
      account: account?.number ?? previous?.account,
      currency: findCurrency(segment, countryVotes) ?? previous?.currency ?? selectCurrency(getVotes(items)),
      cardScore: countWords('card') - countWords('bank') || (previous?.cardScore ?? 0),
      nearby: [
        ...getLastItems(segments[index + 1]?.leading),
        ...getLastItems(segments[index - 1]?.following),
        ...firstItems,
      ],
    });
  }
  return parts;
}

/** Returns the currency that is printed above the list of `segment`, or with its amounts. */
function findCurrency({ leading, following }: Segment, countryVotes: readonly CurrencyVote[]): string | undefined {
  const entryVotes = filterItems(following, 'entry').flatMap(({ currency, uncertainty }) =>
    currency && !uncertainty ? { currency, weight: ENTRY_CURRENCY_WEIGHT } : [],
  );
  const votes: CurrencyVote[] = [...getVotes(leading), ...entryVotes];
  return votes.some(({ symbol }) => !symbol) ? selectCurrency([...votes, ...countryVotes]) : undefined;
}
