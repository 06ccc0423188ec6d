import { isBirthDateHeader, parseStatedDateOrder } from '../../document/values/header-patterns.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import { DATE_ORDERS, type DateOrder } from '../../text/tokens/conventions.ts';
import { type DateToken, getOnlyValidOrder, resolveDateOrder } from '../../text/tokens/date.ts';
import type { FieldEntry } from '../entry.ts';
import type { ParseContext } from '../parse-context.ts';
import type { ParseResult } from '../problems.ts';
import { findNearestDate } from './year-resolver.ts';
import { getMonthDayPart, type MonthDay, parseFullDate, parseYearlessDate } from './yearless.ts';

const WEEKDAY = new RegExp(`^${buildTopicPattern('weekday')}\\b\\.?,?\\s*`, 'iu');
const TIME = /(?:,?\s+|T)\d\d?:\d\d(?::\d\d)?(?:\s?(?:[ap]m|Uhr))?$/i;
const COMPACT_DATE = /^((?:19|20)\d\d)([01]\d)([0-3]\d)$/;

const NO_DAYS: readonly MonthDay[] = [];

export function parseDateEntry(entry: FieldEntry, context: ParseContext): ParseResult<string> {
  const { rowContext, match } = entry;
  if (typeof rowContext?.typedValue === 'string') return { value: rowContext.typedValue };
  const text = entry.text.replace(WEEKDAY, '').replace(TIME, '').replace(COMPACT_DATE, '$1-$2-$3');
  const date = parseFullDate(text);
  if (!date) {
    const yearless = parseYearlessDate(text);
    if (!yearless) return { problemCode: 'not-a-date' };
    return isBirthDateHeader(match.label) ? { problemCode: 'no-year' } : resolveYearlessDate(yearless, entry, context);
  }
  if (DATE_ORDERS.every((order) => !date.readings[order])) {
    return { problemCode: parseFullDate(text.replace(/\d\d$/, '2000')) ? 'no-century' : 'not-a-date' };
  }
  const order = inferDateOrder(date, match.label, context);
  const value = order && (date.readings[order]?.value as string | undefined);
  if (!value || (date.shortYear && date.separator && context.language === 'zh'))
    return { problemCode: 'ambiguous-date' };
  return date.shortYear && isBirthDateHeader(match.label) && value >= '2000'
    ? { problemCode: 'no-century' }
    : { value };
}

function inferDateOrder(date: DateToken, label: string, context: ParseContext): DateOrder | undefined {
  const labelOrder = parseStatedDateOrder(label);
  if (labelOrder === 'year-first' && date.shortYear) return undefined;
  const knownOrder = getOnlyValidOrder(date) ?? (labelOrder === 'year-first' ? undefined : labelOrder);
  return knownOrder ?? resolveDateOrder(context.getConventions(), date);
}

function resolveYearlessDate(
  date: DateToken,
  { page, rowContext }: FieldEntry,
  context: ParseContext,
): ParseResult<string> {
  const getMonthDay = (order: DateOrder): MonthDay => getMonthDayPart(String(date.readings[order]?.value));
  const columnDays = rowContext?.column.getDays();
  const inferOrderFromPeriod = (): DateOrder | undefined => {
    const [order, otherOrder] = DATE_ORDERS.filter((candidate) =>
      (columnDays?.days[candidate] ?? [getMonthDay(candidate)]).every((day) =>
        context.getYearResolver().covers(day, page),
      ),
    );
    return otherOrder ? undefined : order;
  };
  const order =
    getOnlyValidOrder(date) ??
    columnDays?.order ??
    resolveDateOrder(context.getConventions(), date) ??
    inferOrderFromPeriod() ??
    (context.language === 'zh' ? 'month-first' : undefined);
  if (!order) return { problemCode: 'ambiguous-date' };
  const value = rowContext?.date
    ? findNearestDate(getMonthDay(order), rowContext.date)
    : context.getYearResolver().resolveDate(getMonthDay(order), page, columnDays?.days[order] ?? NO_DAYS);
  // The other date of the row may be years old, such as the date of a contract.
  const contradictsPeriod = value && rowContext?.date && context.getYearResolver().contradicts(value, page);
  return value && !contradictsPeriod ? { value } : { problemCode: 'no-year' };
}
