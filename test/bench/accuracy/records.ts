import type { Result } from '../../../lib/core/model/result.ts';

export const getRecordValues = ({ records }: Pick<Result, 'records'>, template: string) =>
  records.filter((record) => record.template === template).map(({ values }) => values);

export const isSameAmount = (expected: number, actual: unknown): boolean =>
  typeof actual === 'number' && Math.round(100 * expected) === Math.round(100 * actual);

/** Returns true if `result` tells the user that its amounts may be wrong. */
export const hasWarning = ({ complete, warnings }: Result): boolean =>
  !complete || warnings.some(({ code }) => code === 'check-failed' || code === 'unverified');

/** Pairs each expected item with the first free actual one that `matches` it. Returns those that remain of each. */
export function removeMatches<Expected, Actual>(
  expectedItems: readonly Expected[],
  actualItems: readonly Actual[],
  matches: (expected: Expected, actual: Actual) => boolean,
): [missed: Expected[], extra: Actual[]] {
  const extra = [...actualItems];
  const missed = expectedItems.filter((expected) => {
    const index = extra.findIndex((actual) => matches(expected, actual));
    return index < 0 || extra.splice(index, 1).length === 0;
  });
  return [missed, extra];
}
