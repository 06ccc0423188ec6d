import type { Warning } from '../../model/result.ts';
import { getOtherOrder, getOtherSeparator } from '../../text/tokens/conventions.ts';
import type { ColumnFormat } from './column-formats.ts';
import type { ExampleCell } from './column-stats.ts';

interface WarningRule {
  readonly code: string;
  readonly reason: string;
  /** Returns a cell of `column` that stays text for this reason, if there is one. */
  findExample(column: ColumnFormat): ExampleCell | false | undefined;
}

const WARNING_RULES: readonly WarningRule[] = [
  {
    code: 'locale-mismatch',
    reason: 'the document writes numbers otherwise than the given --locale. Correct or omit it',
    findExample: ({ decimal, explicitLocale, hasCodes, stats }) =>
      explicitLocale.decimal &&
      !hasCodes &&
      (stats.examples[getOtherSeparator(explicitLocale.decimal)] ?? (!decimal && stats.examples.ambiguous)),
  },
  {
    code: 'locale-mismatch',
    reason: 'the document writes dates otherwise than the given --locale. Correct or omit it',
    findExample: (column) =>
      column.explicitLocale.order &&
      (column.stats.examples[getOtherOrder(column.explicitLocale.order)] ?? findAmbiguousDate(column)),
  },
  {
    code: 'ambiguous-number',
    reason: 'the decimal mark is not certain. Name it with --locale, such as en-US or de-DE',
    findExample: ({ decimal, explicitLocale, hasCodes, stats }) =>
      !decimal && !explicitLocale.decimal && !hasCodes && stats.examples.number,
  },
  {
    code: 'ambiguous-date',
    reason: 'the order of day and month is not certain. Name it with --locale, such as en-US or en-GB',
    findExample: (column) => !column.explicitLocale.order && findAmbiguousDate(column),
  },
  {
    code: 'ambiguous-number',
    reason: 'they may be the values of two columns. Compare them with the page',
    findExample: ({ isDetachedMinusCertain, uncertainSign, allowsSpaceGrouping, hasCodes, stats }) =>
      !hasCodes &&
      (stats.examples.fused ||
        (!isDetachedMinusCertain && !uncertainSign && stats.examples.dash) ||
        (!allowsSpaceGrouping && stats.examples.spaced)),
  },
  {
    code: 'ambiguous-number',
    reason: 'their sign is not certain. Compare them with the page',
    findExample: ({ negativeBrackets, hasNegativeTriangles, uncertainSign, stats }) =>
      !uncertainSign &&
      ((negativeBrackets === 'none' && stats.examples.brackets) || (!hasNegativeTriangles && stats.examples.triangle)),
  },
];

const findAmbiguousDate = ({ order, dottedOrder, stats }: ColumnFormat): ExampleCell | false | undefined =>
  (!order && stats.examples.date) || (!dottedOrder && stats.examples.dotted);

/** Returns a warning for each of `columns` whose numbers or dates stay text because their value is not certain. */
export function createAmbiguityWarnings(columns: readonly ColumnFormat[], tableIndex: number): Warning[] {
  return columns.flatMap((column, index) =>
    WARNING_RULES.flatMap(({ code, reason, findExample }) => {
      const cell = findExample(column);
      if (!cell) return [];
      const { headerText } = column.stats;
      const location = `Table ${tableIndex + 1}, column ${index + 1}${headerText && ` ("${headerText}")`}`;
      const message = `${location}: "${cell.text.replaceAll('\n', '')}" and its like stay text, since ${reason}.`;
      return [{ code, page: cell.page, table: tableIndex, col: index, message }];
    }),
  );
}
