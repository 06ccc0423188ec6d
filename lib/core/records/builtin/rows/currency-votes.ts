import { CURRENCY_LABEL } from '../../../language/statement-words.ts';
import { type CurrencyVote, findCountryCurrencies, findCurrencies } from './currency.ts';
import { buildWordRegex } from './keywords.ts';
import { iterateValueCandidates } from './labelled-value.ts';
import { findSpans, type PrintedRow } from './printed-row.ts';

const CURRENCY_LABELS = buildWordRegex(CURRENCY_LABEL, 'g');

/** Weight of a currency after the label "Currency". One that is merely mentioned has the weight 1. */
const LABELLED_WEIGHT = 50;
/** Weight of a currency in a column header, or beside an account number or a total. */
const PROMINENT_WEIGHT = 10;

/** Returns the evidence that `rows[index]` gives for the currency of its document. */
export function findCurrencyVotes(rows: readonly PrintedRow[], index: number, isProminent: boolean): CurrencyVote[] {
  const row = rows[index] as PrintedRow;
  const votes = findCurrencies(row.text).map((currency) => ({ currency, weight: isProminent ? PROMINENT_WEIGHT : 1 }));
  for (const label of findSpans(row, CURRENCY_LABELS)) {
    const [currency] = [...iterateValueCandidates(rows, index, label)].flatMap(({ text }) =>
      findCurrencies(text).filter((printed) => text.startsWith(printed) && !/\d/.test(text)),
    );
    if (currency) votes.push({ currency, weight: LABELLED_WEIGHT });
  }
  return [...votes, ...findCountryCurrencies(row)];
}
