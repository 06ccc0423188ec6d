import { SmallSet } from '../../collections/small-set.ts';
import { VoteCounter } from '../../collections/vote-counter.ts';
import type { DateOrder, DecimalSeparator } from '../../text/tokens/conventions.ts';
import { type DateToken, getOnlyValidOrder, isOrderAmbiguous, parseCompactDate } from '../../text/tokens/date.ts';
import { isNilDash } from '../../text/tokens/nil.ts';
import { isNilBesideNumber } from '../../text/tokens/normalized-text.ts';
import {
  containsCurrency,
  getOnlyValidSeparator,
  hasTriangleSign,
  isAmbiguous,
  isDefiniteAmount,
  isDigitsOnly,
  isPrice,
  type NumberToken,
  type Sign,
} from '../../text/tokens/number-token.ts';
import { SpacingStats } from './spacing-stats.ts';

/** Vote weight of a definite amount. `1.5` may be a section number and `1,5` a list, so those have weight 1. */
export const STRONG_VOTE_WEIGHT = 4;

/**
 * Directly after these prefixes, a comma is a thousands separator. Locales with a decimal comma write `$ 1,50` or
 * `R$1,50`.
 */
const ENGLISH_CURRENCY_PREFIX = /^(?!R)[A-Z]*[$£¥₹]$/;

const MONTH_YEAR_PATTERN = /^(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d$/;

export interface ExampleCell {
  readonly text: string;
  readonly page: number;
}

/** The kinds of cell whose value may be uncertain, and the conventions that a cell may show. */
type ExampleKind =
  'number' | 'ambiguous' | 'spaced' | 'fused' | 'date' | 'dotted' | UncertainSign | DecimalSeparator | DateOrder;

/** Marks that make a number negative in some tables only. */
export type UncertainSign = 'brackets' | 'dash' | 'triangle' | 'credit';

/** Statistics of a column's body cells. Each count is the number of cells with that feature. */
export class ColumnStats {
  readonly decimalVotes = new VoteCounter<DecimalSeparator>();
  readonly orderVotes = new VoteCounter<DateOrder>();
  /** The subset of `orderVotes` from dates like `03.31.2024`. */
  readonly dottedOrderVotes = new VoteCounter<DateOrder>();
  readonly signCounts = new Map<Sign, number>();
  /** Distinct numbers of decimal digits, among the numbers that have a fraction. */
  readonly fractionLengths = new SmallSet<number>();
  /** Distinct lengths of the digit-only numbers. */
  readonly digitsOnlyLengths = new SmallSet<number>();
  /** The first cell of each kind. */
  readonly examples: Partial<Record<ExampleKind, ExampleCell>> = {};
  readonly spacing = new SpacingStats();

  /** Text of the column's lowest non-empty header cell. */
  headerText = '';
  /** Text of the lowest header cell that spans this column and others. */
  groupHeaderText = '';
  /** Cells that contain a letter and are neither a number nor a date. */
  textCount = 0;
  numberCount = 0;
  definiteAmountCount = 0;
  percentCount = 0;
  /** Lone dashes. */
  nilCount = 0;
  /** Numbers like `- 5` and `5.00 -`. */
  detachedMinusCount = 0;
  /** Whether a number, a dash or a header cell has a currency. */
  hasCurrency = false;
  /** Whether a row that is labelled as a total has a number or a dash in this column. */
  hasTotal = false;
  /**
   * Numbers with a currency, except those like the Swiss `CHF 1.250`, whose format does not follow the document's
   * language.
   */
  priceCount = 0;
  /** Numbers like `1.234`, by separator. */
  readonly ambiguousCounts = { '.': 0, ',': 0 };
  /** Ambiguous numbers like `1.125%`. */
  ambiguousPercentCount = 0;
  /** Numbers with a point, comma or apostrophe as thousands separator, in at least one reading. */
  groupedCount = 0;
  /** Numbers with a space as thousands separator. */
  spaceGroupedCount = 0;
  /** The subset of those that have decimal digits. */
  spacedFractionCount = 0;
  /** Numbers like `$ 1,234`. */
  dollarGroupedCount = 0;
  /** Numbers that consist only of digits. */
  digitsOnlyCount = 0;
  /** Digit-only numbers with two or three digits. */
  smallIntegerCount = 0;
  /** Codes like `007`, or with too many digits for a number. */
  digitCodeCount = 0;
  /** Codes like `1.2.3`, `01.02` and `1,2,3`. */
  punctuatedCodeCount = 0;
  /** Codes like `030 12 34 56`. */
  spacedCodeCount = 0;
  /** Numbers like `1.5` and `12,25`: at most two digits on each side of one separator. */
  digitPairCount = 0;
  /** Numbers like `1.9` and `2.11`. */
  versionLikeCount = 0;
  /** Version-like numbers that end in `.10`. */
  minorVersionTenCount = 0;
  /** Numbers like `15.02` and `9.30`. */
  timeLikeCount = 0;
  /** Numbers like `2024.01`. */
  yearMonthCount = 0;
  /** Numbers like `11.2024`. */
  monthYearCount = 0;
  /** Distinct months in values like `11.2024` and `01.2024`. */
  readonly distinctMonths = new SmallSet<string>();
  /** Numbers like `20240131`. */
  compactDateCount = 0;
  /** Numbers like `192.168.100.200`. */
  ipAddressCount = 0;
  /** Numbers that succeed the previous one in section numbering: 1.1, 1.2, 2, 2.1. */
  outlineStepCount = 0;
  /** Numbers like `(1)`, which may be footnote marks. */
  smallBracketedCount = 0;
  /** Bracketed numbers in an unlabelled row, directly below an unbracketed number. */
  unlabelledBracketedCount = 0;
  /** Bracketed numbers in a row that annotates the row above, such as "of which exports". */
  annotationBracketedCount = 0;
  /** Length in characters of the longest unwrapped number. */
  maxLineLength = 0;
  /** Dates whose two-digit year does not determine the century. */
  unknownCenturyCount = 0;
  /** Distinct first and last components of dates like `24-01-31`, which may be year-first. */
  readonly shortDateOuterComponents = [new SmallSet<string>(), new SmallSet<string>()] as const;

  #previousDigits = '';

  addHeader(text: string, spansColumns: boolean): void {
    this[spansColumns ? 'groupHeaderText' : 'headerText'] = text;
    this.hasCurrency ||= containsCurrency(text);
  }

  /** Counts a cell that is neither a number nor a date. */
  countText(cell: ExampleCell): void {
    if (isNilDash(cell.text)) {
      this.nilCount++;
      this.hasCurrency ||= containsCurrency(cell.text);
    } else if (/\p{L}/u.test(cell.text)) this.textCount++;
    else if (isNilBesideNumber(cell.text)) this.examples.fused ??= cell;
  }

  countNumber(token: NumberToken, example: ExampleCell): void {
    const { digits, readings } = token;
    const numeral = readings['.'] ?? readings[','];
    if (!numeral) {
      this.#countCode(digits);
      return;
    }
    if (token.wrap === 'uncertain') return;
    this.numberCount++;
    this.signCounts.set(token.sign, (this.signCounts.get(token.sign) ?? 0) + 1);
    if (numeral.fraction) this.fractionLengths.add(numeral.fraction.length);
    if (!token.wrap) this.maxLineLength = Math.max(this.maxLineLength, digits.length);
    if (isSmallBracketedNumber(token)) this.smallBracketedCount++;
    if (readings['.']?.groupSeparator.trim() || readings[',']?.groupSeparator.trim()) this.groupedCount++;

    if (numeral.groupSeparator === ' ') {
      this.spaceGroupedCount++;
      if (numeral.fraction) this.spacedFractionCount++;
      this.examples.spaced ??= example;
    }
    if (token.sign !== 'none') this.#countSign(token, example);
    if (token.suffix.endsWith('%')) this.percentCount++;
    this.hasCurrency ||= isPrice(token);
    if (token.prefix ? digits.includes(',') : isPrice(token)) this.priceCount++;

    const isDefinite = isDefiniteAmount(token);
    if (isDefinite) this.definiteAmountCount++;
    else if (token.sign === 'none') this.#countShape(token);

    if (isAmbiguous(token)) {
      this.ambiguousCounts[digits.includes('.') ? '.' : ',']++;
      if (token.suffix.endsWith('%')) this.ambiguousPercentCount++;
      this.examples.number ??= example;
      this.examples.ambiguous ??= example;
      if (digits.includes(',') && ENGLISH_CURRENCY_PREFIX.test(token.prefix.trim())) {
        this.dollarGroupedCount++;
        if (!token.prefix.endsWith(' ')) this.decimalVotes.addVote('.');
      }
    }
    const decimalSeparator = getOnlyValidSeparator(token);
    if (decimalSeparator) {
      const isStrongVote =
        isDefinite || readings[decimalSeparator]?.groupSeparator || readings[decimalSeparator]?.fraction.length === 3;
      this.decimalVotes.addVote(decimalSeparator, isStrongVote ? STRONG_VOTE_WEIGHT : 1);
      this.examples[decimalSeparator] ??= example;
      if (!isDefinite && !readings[decimalSeparator]?.groupSeparator) this.examples.number ??= example;
    }
  }

  countDate(date: DateToken, example: ExampleCell): void {
    const order = getOnlyValidOrder(date);
    if (order) {
      this.orderVotes.addVote(order);
      if (date.separator === '.') this.dottedOrderVotes.addVote(order);
      this.examples[order] ??= example;
    } else if (!date.readings['day-first']) this.unknownCenturyCount++;
    else if (isOrderAmbiguous(date)) this.examples[date.separator === '.' ? 'dotted' : 'date'] ??= example;
    if (date.shortYear && date.separator && /^\d\d\D(?:0[1-9]|1[0-2])\D\d\d$/.test(example.text)) {
      this.shortDateOuterComponents[0].add(example.text.slice(0, 2));
      this.shortDateOuterComponents[1].add(example.text.slice(-2));
    }
  }

  getSignCount(sign: Sign): number {
    return this.signCounts.get(sign) ?? 0;
  }

  #countSign(token: NumberToken, example: ExampleCell): void {
    if (token.hasDetachedMinus) {
      this.detachedMinusCount++;
      this.examples.dash ??= example;
    } else if (hasTriangleSign(token)) this.examples.triangle ??= example;
    else if (token.sign === 'credit') this.examples.credit ??= example;
  }

  #countCode(digits: string): void {
    if (/^\d+$/.test(digits)) this.digitCodeCount++;
    else if (digits.includes(' ')) this.spacedCodeCount += Number(!/[.,]/.test(digits));
    else if (MONTH_YEAR_PATTERN.test(digits)) this.distinctMonths.add(digits.slice(0, 2));
    else if (/^\d{1,4}(?:[.,]\d{1,3})+$/.test(digits)) this.punctuatedCodeCount++;
  }

  #countShape(token: NumberToken): void {
    const { digits } = token;
    if (isDigitsOnly(token)) {
      this.digitsOnlyCount++;
      this.digitsOnlyLengths.add(digits.length);
      if (digits.length === 2 || digits.length === 3) this.smallIntegerCount++;
      if (digits.length === 8 && parseCompactDate(digits)) this.compactDateCount++;
    } else if (/^\d\d?[.,]\d\d?$/.test(digits)) {
      this.digitPairCount++;
      if (/\.1?\d$/.test(digits)) this.versionLikeCount++;
      if (digits.endsWith('.10')) this.minorVersionTenCount++;
      if (/^(?:[12]?\d|3[01])\.[0-5]\d$/.test(digits)) this.timeLikeCount++;
      if (isNextOutlineNumber(this.#previousDigits, digits)) this.outlineStepCount++;
    } else if (/^(?:19|20)\d\d\.(?:0?[1-9]|1[0-2])$/.test(digits)) this.yearMonthCount++;
    else if (MONTH_YEAR_PATTERN.test(digits)) {
      this.monthYearCount++;
      this.distinctMonths.add(digits.slice(0, -'.yyyy'.length));
    } else if (/^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/.test(digits)) this.ipAddressCount++;
    this.#previousDigits = digits;
  }
}

const isSmallBracketedNumber = (token: NumberToken): boolean =>
  token.sign === 'brackets' && /^\d\d?$/.test(token.digits) && !token.prefix && !token.suffix;

function isNextOutlineNumber(previous: string, digits: string): boolean {
  const [major = 0, minor = 0] = previous.split('.').map(Number);
  return digits === `${major}.${minor + 1}` || digits === `${major + 1}.1`;
}
