import { countMatches } from '../../../collections/statistics.ts';
import { createCheck } from '../../../model/check.ts';
import { toDisplayedBox } from '../../../model/displayed-box.ts';
import type { Pages } from '../../../model/page.ts';
import type { Check, Problem, ResultRecord, Warning } from '../../../model/result.ts';
import { fromMinorUnits, sumBy } from '../amounts.ts';
import { createCheckProblems, createProblem, omitEmptyValues, type ReaderInput, type ReaderOutput } from '../reader.ts';
import { selectCurrency } from '../rows/currency.ts';
import { inferDateOrder } from '../rows/date-order.ts';
import { type CheckResult, checkStatement } from './checks.ts';
import { type Entry, filterItems, type Item, isLikely } from './items.ts';
import { findRepeatedEntries } from './repeats.ts';
import { getBalanceValue, type Link } from './running-balance.ts';
import { StatementScanner } from './scan.ts';
import { splitIntoSegments } from './segments.ts';
import { getAmount } from './signs.ts';
import { buildStatements, type Statement } from './statements.ts';
import { findUnlistedAccounts } from './unlisted-accounts.ts';

type CheckedStatement = Statement & { readonly checkResult: CheckResult };

/** Number of distinct leading dates from which the order of day and month is inferred. */
const SAMPLE_DATE_COUNT = 400;

/** Reads the bank and card statements in a document. Returns undefined if it is of another kind. */
export function readStatements({ rows, pages, localeOrder, language }: ReaderInput): ReaderOutput | undefined {
  const scanner = new StatementScanner();
  const items = [...rows.iteratePages().flatMap((pageRows) => scanner.scanPage(pageRows))];
  for (const entry of findRepeatedEntries(filterItems(items, 'entry'))) entry.uncertainty = 'repeated';
  const entryDates = new Set(
    filterItems(items, 'entry').flatMap(({ date, uncertainty }) => (date && !uncertainty ? date.token : [])),
  );
  const otherDates = [
    ...filterItems(items, 'period').flatMap(({ start, end }) => [start.token, end.token]),
    ...filterItems(items, 'date').map(({ date }) => date.token),
  ];
  const [period] = filterItems(items, 'period');
  const sequence = [period?.start.token, ...[...entryDates].slice(0, SAMPLE_DATE_COUNT), period?.end.token].filter(
    (date) => date !== undefined,
  );
  const currency = selectCurrency(filterItems(items, 'currency').map(({ vote }) => vote));
  const order = inferDateOrder(sequence, otherDates, {
    localeOrder,
    currency,
    language,
  });
  const listed = buildStatements(splitIntoSegments(items), order);
  const unlisted = findUnlistedAccounts(items, listed).flatMap((segment) => buildStatements([segment], order));
  const statements = [
    ...listed,
    ...unlisted.map((statement) => ({ ...statement, currency: statement.currency ?? currency })),
  ].map((statement) => ({
    ...statement,
    checkResult: checkStatement(statement),
  }));
  if (!isStatementDocument(statements, items)) return undefined;
  return {
    records: {
      *transactions() {
        for (const statement of statements) yield* iterateTransactions(statement, pages);
      },
      statements: () => statements.map(createStatementRecord),
    },
    checks: statements.flatMap((statement) => createChecks(statement, pages)),
    warnings: statements.filter(({ checkResult }) => checkResult.status === 'unverified').map(createUnverifiedWarning),
  };
}

/**
 * A list of dated amounts is a statement if it adds up. If it does not, it needs balances, debit and credit columns or
 * the title of a statement, and amounts with decimals: those of an annual report have none.
 */
function isStatementDocument(statements: readonly CheckedStatement[], items: readonly Item[]): boolean {
  const topics = new Set(filterItems(items, 'keyword').map(({ topic }) => topic));
  return statements.some(({ readings, opening, closing, isBalanced, runningBalance, account, period }) => {
    const entries = readings.filter(({ entry, factor }) => factor !== 0 && entry.date).map(({ entry }) => entry);
    const hasBalances = opening?.isMoney && closing?.isMoney;
    const hasColumn = (column: Entry['column']): boolean => entries.some((entry) => entry.column === column);
    if (!entries.some(isLikely)) return hasBalances && topics.has('statement') && account;
    if (isBalanced || runningBalance.matchedCount > 1 || (hasColumn('debit') && hasColumn('credit'))) return true;
    const isTitled = topics.has('statement') && (topics.size > 1 || account || period || opening || closing);
    return (
      (hasBalances || isTitled) &&
      (account || 2 * countMatches(entries, ({ hasDecimals }) => hasDecimals) > entries.length)
    );
  });
}

function* iterateTransactions(statement: CheckedStatement, pages: Pages): Generator<ResultRecord> {
  const { readings, dates, isOwed, currency, account, period, checkResult } = statement;
  const mismatchedEntries = new Set(checkResult.mismatches.map(({ entry }) => entry));
  for (const [index, reading] of readings.entries()) {
    if (reading.factor === 0) continue;
    const { entry } = reading;
    const { page, description } = entry;
    // Interest and fees that are printed without a date are charged at the end of the period.
    const date = entry.date ? dates[index] : period?.to;
    const box = toDisplayedBox(entry, pages.get(page));
    const balance = entry.balance && fromMinorUnits(getBalanceValue(entry.balance, isOwed));
    const problems: Problem[] = [];
    if (!date && entry.date)
      problems.push(createProblem('date', entry.date.hasYear || period ? 'ambiguous-date' : 'no-year', { page, box }));
    if (mismatchedEntries.has(entry)) problems.push(createProblem('balance', 'balance-mismatch', { page, box }));
    const amount = fromMinorUnits(getAmount(reading));
    const values = omitEmptyValues({ date, description, amount, balance, currency, account });
    yield { template: 'transactions', page, box, values, problems };
  }
}

function createStatementRecord({
  page,
  account,
  currency,
  period,
  readings,
  checkResult,
}: CheckedStatement): ResultRecord {
  const { status, opening, closing, computedClosing } = checkResult;
  const convert = (minorUnits: number | undefined): number | undefined =>
    minorUnits === undefined ? undefined : fromMinorUnits(minorUnits);
  const values = omitEmptyValues({
    account,
    currency,
    periodStart: period?.from,
    periodEnd: period?.to,
    openingBalance: convert(opening),
    moneyIn: convert(sumBy(readings, (reading) => Math.max(0, getAmount(reading)))),
    moneyOut: convert(sumBy(readings, (reading) => Math.min(0, getAmount(reading)))),
    closingBalance: convert(closing),
    check: status,
    difference: computedClosing === undefined ? undefined : convert((closing ?? 0) - computedClosing),
  });
  return { template: 'statements', page, values, problems: createCheckProblems(status, page) };
}

/** Returns the check of the closing balance, and that of the first wrong running balance or else of the last one. */
function createChecks({ account, closing, runningBalance, checkResult }: CheckedStatement, pages: Pages): Check[] {
  const create = (
    kind: Check['kind'],
    location: Pick<Entry, 'page' | 'left' | 'top' | 'right' | 'bottom'>,
    link: Omit<Link, 'entry'>,
  ): Check =>
    createCheck({
      kind,
      page: location.page,
      box: toDisplayedBox(location, pages.get(location.page)),
      ...(account && { label: account }),
      printed: fromMinorUnits(link.printed),
      computed: fromMinorUnits(link.computed),
    });
  const { closing: printed, computedClosing: computed, mismatches } = checkResult;
  const link = mismatches[0] ?? runningBalance.lastMatch;
  return [
    ...(link ? [create('running-balance', link.entry, link)] : []),
    ...(closing && printed !== undefined && computed !== undefined
      ? [create('statement-balance', closing, { printed, computed })]
      : []),
  ];
}

function createUnverifiedWarning({ page, account, checkResult }: CheckedStatement): Warning {
  const missing = [
    checkResult.opening === undefined && 'opening',
    checkResult.closing === undefined && 'closing',
  ].filter(Boolean);
  const subject = `The statement${account ? ` of ${account}` : ''} on page ${page}`;
  return {
    code: 'unverified',
    page,
    message: `${subject} could not be checked, since no ${missing.join(' or ')} balance was found. Compare its transactions with the PDF.`,
  };
}
