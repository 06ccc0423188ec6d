import { getMode } from '../../../collections/statistics.ts';
import { CURRENCY_CODES } from '../../../text/tokens/number-token.ts';
import { buildWordRegex } from './keywords.ts';
import type { PrintedRow } from './printed-row.ts';

/** Further ISO 4217 codes. Beside an amount they are unlikely to be words. */
const CODES = `${CURRENCY_CODES}|ARS|CLP|DEM|EGP|GHS|ILS|ISK|KES|KWD|LKR|NGN|PHP|PKR|QAR|TRY|VND`;

/** The symbols that stand for one currency. `$`, `¥` and `kr` stand for several. */
const CODES_BY_SYMBOL = new Map(
  Object.entries({
    EUR: '€ Euro Euros euro euros EURO',
    GBP: '£',
    INR: '₹ Rs Rs.',
    USD: 'US$',
    CAD: 'C$ CA$',
    AUD: 'A$ AU$',
    NZD: 'NZ$',
    SGD: 'S$',
    HKD: 'HK$',
    BRL: 'R$',
    CHF: 'Fr. SFr.',
    CNY: 'RMB 元',
    PLN: 'zł',
    CZK: 'Kč',
    MYR: 'RM',
    IDR: 'Rp',
    NGN: '₦',
    PHP: '₱',
    KRW: '₩',
    TRY: '₺',
  }).flatMap(([code, symbols]) => symbols.split(' ').map((symbol) => [symbol, code])),
);

const SYMBOLS = [...CODES_BY_SYMBOL.keys()].sort((a, b) => b.length - a.length).map(RegExp.escape);

/** A regular expression source that matches a currency code or symbol. It is case-sensitive. */
export const CURRENCY_PATTERN = `(?:${CODES}|${SYMBOLS.join('|')}|kr\\.?|\\p{Sc})`;

const CURRENCY = new RegExp(`(?<![\\p{L}$])${CURRENCY_PATTERN}(?!\\p{L})`, 'gu');

/** For each currency that is printed as `$` or `¥`, text that shows the issuer's country. */
const COUNTRY_PATTERNS: readonly (readonly [symbol: string, code: string, pattern: RegExp])[] = [
  ['$', 'AUD', buildWordRegex('australia|abn|bsb')],
  ['$', 'NZD', buildWordRegex('new zealand|nz')],
  ['$', 'CAD', buildWordRegex('canada|hst|tvq|[a-z]{2} [a-z]\\d[a-z] \\d[a-z]\\d')],
  ['$', 'SGD', buildWordRegex('singapore')],
  ['$', 'HKD', buildWordRegex('hong kong')],
  ['$', 'MXN', buildWordRegex('mexico|clabe|rfc')],
  ['$', 'USD', buildWordRegex('fdic|ncua|usa|united states|(?<=[a-z],? )[a-z]{2},? \\d{5}(?:-\\d{4})?(?=\\t|$)')],
  ['¥', 'JPY', /[\p{sc=Hiragana}\p{sc=Katakana}]|japan/u],
];

/** Returns the ISO code of the `printed` symbol or code, or undefined if it stands for several currencies. */
export const toCurrencyCode = (printed: string): string | undefined =>
  CODES_BY_SYMBOL.get(printed) ?? (/^[A-Z]{3}$/.test(printed) ? printed : undefined);

/** Returns the currency symbols and codes in `text`. */
export const findCurrencies = (text: string): string[] => text.match(CURRENCY) ?? [];

export const removeCurrencies = (text: string): string => text.replace(CURRENCY, ' ');

/** Returns the currencies that `$` or `¥` may stand for, given the countries that `row` mentions. */
export const findCountryCurrencies = ({ key }: PrintedRow): CurrencyVote[] =>
  COUNTRY_PATTERNS.filter(([, , pattern]) => pattern.test(key)).map(([symbol, currency]) => ({
    currency,
    weight: 1,
    symbol,
  }));

/** Evidence that amounts are in `currency`, which is a symbol or a code as printed. */
export interface CurrencyVote {
  readonly currency: string;
  readonly weight: number;
  /** If set, the vote only tells what this symbol stands for. */
  readonly symbol?: string;
}

/** The codes that a symbol of several currencies can stand for. */
const CODES_BY_SHARED_SYMBOL: Readonly<Record<string, RegExp>> = {
  $: /D$|MXN|ARS|CLP/,
  '¥': /JPY|CNY/,
  kr: /K$/,
  'kr.': /K$/,
};

/** Returns the ISO code of the currency with the most `votes`, or undefined if it is not known. */
export function selectCurrency(votes: readonly CurrencyVote[]): string | undefined {
  const getWinner = (candidates: readonly CurrencyVote[]): string | undefined =>
    getMode(
      candidates,
      ({ currency }) => toCurrencyCode(currency) ?? currency,
      ({ weight }) => weight,
    );
  const printedVotes = votes.filter(({ symbol }) => !symbol);
  const winner = getWinner(printedVotes) ?? '$';
  return (
    toCurrencyCode(winner) ??
    getWinner(
      printedVotes.filter(({ currency }) => CODES_BY_SHARED_SYMBOL[winner]?.test(toCurrencyCode(currency) ?? '')),
    ) ??
    getWinner(votes.filter(({ symbol }) => symbol === winner))
  );
}
