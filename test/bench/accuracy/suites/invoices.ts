import { countMatches } from '../../../../lib/core/collections/statistics.ts';
import { computeMean, type Metrics, type Report, type Sample, type Suite, toAlphanumeric } from '../metrics.ts';
import { getRecordValues, hasWarning, isSameAmount, removeMatches } from '../records.ts';

/** Number of leading characters of a labelled description that an item must contain. */
const DESCRIPTION_PREFIX_LENGTH = 8;

const isSameValue = (expected, actual) =>
  typeof expected === 'number' ? isSameAmount(expected, actual) : toAlphanumeric(expected) === toAlphanumeric(actual);

const isSameItem = (expected, actual) =>
  isSameAmount(expected.amount, actual.amount) &&
  (expected.optional ||
    toAlphanumeric(actual.description).includes(
      toAlphanumeric(expected.description).slice(0, DESCRIPTION_PREFIX_LENGTH),
    ));

/** Compares the labelled header values and items of each invoice. An item marked `optional` may be absent. */
function scoreInvoices(samples: readonly Sample[], report: Report): Metrics {
  const invoices = samples.map(({ name, labels, result }) => {
    const [header = {}] = getRecordValues(result, 'invoices');
    const keys = Object.keys(labels.invoice);
    const wrongKeys = keys.filter((key) => !isSameValue(labels.invoice[key], header[key]));
    for (const key of wrongKeys) report(`${name}: ${key} is ${header[key]}, not ${labels.invoice[key]}`);
    const items = getRecordValues(result, 'invoice-items').filter(({ amount }) => amount !== 0);
    const [missed, extra] = removeMatches(labels.items, items, isSameItem);
    const hasRightItems = extra.length === 0 && missed.every(({ optional }) => optional);
    if (!hasRightItems) report(`${name}: ${missed.length} items are missing and ${extra.length} are extra`);
    const isSilentlyWrong = wrongKeys.includes('total') && header.total !== undefined && !hasWarning(result);
    return { hits: keys.map((key) => !wrongKeys.includes(key)), hasRightItems, isSilentlyWrong };
  });
  return {
    invoices: invoices.length,
    headerValues: computeMean(invoices.flatMap(({ hits }) => hits)),
    itemsRight: computeMean(invoices.map(({ hasRightItems }) => hasRightItems)),
    silentlyWrongTotals: countMatches(invoices, ({ isSilentlyWrong }) => isSilentlyWrong),
  };
}

export const suite: Suite = {
  directories: ['invoices'],
  flags: ['--template', 'builtin:invoice'],
  score: scoreInvoices,
  development: { floors: { headerValues: 0.98, itemsRight: 0.95 }, ceilings: { silentlyWrongTotals: 0 } },
  validation: { floors: { headerValues: 0.92, itemsRight: 0.9 }, ceilings: { silentlyWrongTotals: 0 } },
};
