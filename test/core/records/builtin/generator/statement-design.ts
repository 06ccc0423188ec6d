import type { Random } from '../../../../fit/random.ts';
import { addDays, formatCents, formatDate, formatMoney, getLanguage, REGIONS } from './formats.ts';
import { STATEMENT_WORDING } from './statement-wording.ts';

export interface Transaction {
  readonly date: string;
  readonly cents: number;
  /** Differs from `cents` in a statement with a misprint. */
  printedCents: number;
  readonly balance: number;
  readonly description: string;
  readonly checkNumber?: number;
  /** Interest on a card, which is printed without a date. */
  readonly isUndated?: boolean;
}

export interface Account {
  readonly number: string;
  readonly currency: string;
  readonly from: string;
  readonly to: string;
  /** In cents, negative if it is owed. */
  readonly opening: number;
  readonly closing: number;
  readonly transactions: Transaction[];
}

export type Design = ReturnType<typeof createDesign>;

/** Returns a random combination of the features that real statements have. */
export function createDesign(random: Random) {
  const region = random.chance(0.3) ? REGIONS[0] : random.pick(...REGIONS);
  const wording = STATEMENT_WORDING[getLanguage(region)] as typeof STATEMENT_WORDING.en;
  const words = Object.fromEntries(
    Object.entries(wording).map(([key, variants]) => [key, random.pick(...variants.split('|'))]),
  ) as typeof wording;
  const isCard = random.chance(0.3);
  const hasSections = random.chance(isCard ? 0.6 : 0.3);
  const balances = isCard || hasSections ? 'never' : random.pick('row', 'row', 'day', 'never');
  const hasHeader = random.chance(0.85);
  const signs = hasSections
    ? random.pick('none', 'none', 'minus', 'trailing')
    : random.pick(
        'minus',
        'trailing',
        'brackets',
        'marks',
        ...(isCard ? ['credit-mark'] : ['columns', 'columns', 'columns', balances === 'row' ? 'none' : 'plus']),
      );
  const isNewestFirst = !hasSections && balances !== 'day' && random.chance(0.2);
  const hasHeaderOnEachPage = hasHeader && random.chance(0.7);
  const fullDatePattern = random.pick(...region.fullDatePatterns);
  const listDatePattern = random.pick(...region.yearlessDatePatterns, region.fullDatePatterns[0]);
  const hasSymbols = random.chance(0.25);
  const omitsLeadingZero = region.locale === 'en-US' && !hasSymbols && random.chance(0.4);
  const formatDigits = (cents: number) =>
    hasSymbols ? formatMoney(cents, region) : formatCents(cents, region).replace(omitsLeadingZero ? /^0/ : /^$/, '');
  const [debitMark, creditMark] = words.marks.split(' ');
  const formatSigned = (cents: number, style: string) => {
    const digits = formatDigits(cents);
    if (style === 'marks') return `${digits} ${cents < 0 ? debitMark : creditMark}`;
    if (style === 'credit-mark') return cents > 0 ? `${digits} ${creditMark}` : digits;
    if (style === 'plus') return `${cents < 0 ? '-' : '+'}${digits}`;
    if (style === 'none' || (isCard ? cents <= 0 : cents >= 0)) return digits;
    return { trailing: `${digits}-`, brackets: `(${digits})`, overdrawn: `${digits} OD` }[style] ?? `-${digits}`;
  };
  const balanceStyle = ['none', 'columns'].includes(signs)
    ? random.pick('minus', isCard ? 'credit-mark' : 'overdrawn')
    : signs;
  return {
    region,
    wording,
    words,
    isCard,
    hasSections,
    balances,
    signs,
    hasHeader,
    hasHeaderOnEachPage,
    isNewestFirst,
    font: random.pick('sans', 'serif', 'mono'),
    summary: random.pick('box', 'box', 'horizontal', 'wrapped', 'end', ...(hasSections ? [] : ['rows', 'dated'])),
    accountCount: random.pick(1, 1, 1, 2, 3),
    hasSeveralMonths: random.chance(0.5),
    inheritsDates: !hasSections && random.chance(0.25),
    hasValueDates: random.chance(0.25),
    isTextNextToDate: random.chance(0.2),
    isAmountFirst: signs !== 'columns' && balances === 'never' && random.chance(0.2),
    isCreditFirst: hasHeader && random.chance(0.3),
    emptyCell: random.pick(undefined, undefined, '-', formatDigits(0)),
    /** The line of a wrapped description that has the amount. */
    amountLine: random.pick(0, 0, 0.5, 1),
    extraColumn: isCard ? random.pick(undefined, 'foreign', 'points') : undefined,
    checksAbreast: random.pick(1, 2, 3),
    hasCheckRecap: !hasSections && !isCard && words.checks !== undefined && random.chance(0.4),
    hasDailyBalances: !isCard && random.chance(0.4),
    hasSidePanel: !hasSections && random.chance(0.15),
    carriesBalance: balances === 'row' && !isNewestFirst && random.chance(0.4),
    mirrorOffset: random.pick(0, 0, 18),
    formatFullDate: (date: string) => formatDate(date, fullDatePattern, region),
    formatListDate: (date: string) => formatDate(date, listDatePattern, region),
    formatAmount: (cents: number) => formatSigned(cents, signs === 'columns' ? 'none' : signs),
    formatBalance: (cents: number) => formatSigned(cents, balanceStyle),
    formatDigits,
  };
}

/** Returns the accounts of one file: different accounts in one month, or one account in consecutive months. */
export function createAccounts(random: Random, design: Design): Account[] {
  const accounts: Account[] = [];
  const start = addDays('2023-11-01', random.integer(0, 500));
  for (let index = 0; index < design.accountCount; index++) {
    const previous = design.hasSeveralMonths ? accounts.at(-1) : undefined;
    const from = previous ? addDays(previous.to, 1) : start;
    const opening = previous?.closing ?? (design.isCard ? -1 : 1) * random.integer(1, 900_000);
    const transactions = createTransactions(random, design, from, opening);
    accounts.push({
      number: previous?.number ?? `${random.integer(1000, 9999)}-${random.integer(100_000, 999_999)}`,
      currency:
        index > 0 && !previous && !design.formatDigits(1).includes(design.region.moneyPattern.replace('#', '').trim())
          ? 'CHF'
          : design.region.currency,
      from,
      to: addDays(from, 29),
      opening,
      closing: transactions.at(-1).balance,
      transactions,
    });
  }
  return accounts;
}

function createTransactions(random: Random, design: Design, from: string, opening: number): Transaction[] {
  const { wording, words, isCard } = design;
  const dayOffsets = random.repeat(4, random.pick(8, 25, 60), () => random.integer(0, 29)).sort((a, b) => a - b);
  const hasInterest = isCard && design.hasSections && words.checks !== undefined && random.chance(0.5);
  let balance = opening;
  return dayOffsets.map((dayOffset, index) => {
    const isUndated = hasInterest && index === dayOffsets.length - 1;
    const isIncome = !isUndated && (index === 1 || random.chance(0.15));
    const magnitude = random.pick(
      random.integer(1, 99),
      100 * random.integer(1, 300),
      random.integer(100, 40_000),
      random.integer(100, 400_000),
    );
    const cents = isIncome ? magnitude : -magnitude;
    balance += cents;
    const date = addDays(from, isUndated ? 29 : dayOffset);
    const checkNumber = !isIncome && !isCard && words.checks && random.chance(0.25) ? 1000 + index : undefined;
    const name = random.pick(...(isIncome ? wording.incomes : wording.expenses).split('|'));
    const description = isUndated ? 'Interest Charge on Purchases' : checkNumber ? `Check ${checkNumber}` : name;
    return { date, cents, printedCents: cents, balance, description, checkNumber, isUndated };
  });
}
