import { BALANCE_FILLER, NOTICE, SECTION_WORDS, TOTAL } from '../../../language/statement-words.ts';
import { buildAlternation, buildWordRegex } from '../rows/keywords.ts';
import { getWordAt, type NumberSpan, type PrintedRow } from '../rows/printed-row.ts';
import type { RowAmounts } from './columns.ts';
import type { ListGeometry } from './entry-row.ts';
import type { Block, Uncertainty } from './items.ts';

/** A row with an amount. `key` is that of its whole description. */
interface AmountRow {
  readonly row: PrintedRow;
  readonly key: string;
  readonly amounts: RowAmounts & { readonly amount: NumberSpan };
  readonly hasDate: boolean;
}

const IS_TOTAL = buildWordRegex(TOTAL);
const IS_NOTICE = buildWordRegex(NOTICE);
/** The words that the label of a total is made of. */
const TOTAL_WORDS = buildWordRegex(buildAlternation(TOTAL, BALANCE_FILLER, ...Object.values(SECTION_WORDS)), 'g');

/** An amount in a font below this fraction of the list's size is a remark, such as a foreign amount. */
const MIN_AMOUNT_SIZE_RATIO = 0.92;

/** Returns true if `key` has a word that the label of a total would not have. */
export const hasPayeeWords = (key: string): boolean => /[a-z]{3}/.test(key.replace(TOTAL_WORDS, ''));

/** Returns true if `key` may label a total. In a row with a date or a balance, "Total Fuel" is a payee. */
export const isTotalLabel = (key: string, hasDateOrBalance: boolean): boolean =>
  IS_TOTAL.test(key) && !(hasDateOrBalance && hasPayeeWords(key));

/** Returns why a row in `block` may not be a transaction. `geometry` is that of the last dated entry. */
export function getUncertainty(
  { row, key, amounts, hasDate }: AmountRow,
  block: Block,
  geometry: ListGeometry | undefined,
): Uncertainty | undefined {
  if (block.section === 'excluded') return 'excluded-section';
  const { amount, balance } = amounts;
  if (isTotalLabel(key, hasDate || balance !== undefined)) return 'total';
  const isRemark =
    !hasDate &&
    geometry &&
    (getWordAt(row, amount.start).size < MIN_AMOUNT_SIZE_RATIO * geometry.amountSize ||
      amount.currency !== geometry.amount.currency);
  const isDescribed = key !== '' || (hasDate && block.section !== undefined && !block.isStale);
  if (!balance && (isRemark || IS_NOTICE.test(key) || !isDescribed)) return 'unlisted';
  return hasDate ? undefined : 'inherited-date';
}
