import { roundSum } from '../model/check.ts';
import type { Row, TypedCell } from '../model/document.ts';
import type { Check } from '../model/result.ts';
import { isTotalLabel } from '../text/labels.ts';

/** The amounts of a row or of a column. A position is an index into `values`: a column of the row, or the reverse. */
export interface Series {
  /** 0 where a cell is empty or a dash. NaN where it has other text. */
  readonly values: readonly number[];
  /** The value of the last printed digit, such as 0.01. 0 where no number is printed. */
  readonly units: readonly number[];
  /** Whether the number at each position is a percentage. */
  readonly percentFlags: readonly boolean[];
  readonly label: string;
  /** Whether `label` names a total. */
  readonly isTotal: boolean;
  /** Whether the series is bold or has no label, as totals often are. */
  readonly isEmphasized: boolean;
  /** Whether the series has a date, as transactions do. */
  readonly isDated: boolean;
  readonly indent: number;
}

/** A body row with at least one number. */
export interface AmountRow extends Series {
  readonly cells: readonly TypedCell[];
  /** Whether a row without numbers precedes it. */
  readonly followsHeading: boolean;
}

/** Enough to find the row. A label may be a paragraph. */
const MAX_LABEL_LENGTH = 80;

/** Text that may stand for an amount: an unparsed number, a footnote reference or a mark for a withheld value. */
const UNKNOWN_VALUE = /[\p{L}\p{N}*#†‡.…]/u;
const DECIMAL_PLACEHOLDERS = /\.(0+)/;

/** Returns undefined if `row` has no number. */
export function toAmountRow(
  { cells }: Row<TypedCell>,
  columnCount: number,
  followsHeading: boolean,
): AmountRow | undefined {
  if (!cells.some((cell) => cell.type === 'number')) return undefined;
  const values = new Array<number>(columnCount).fill(0);
  const units = new Array<number>(columnCount).fill(0);
  const percentFlags = new Array<boolean>(columnCount).fill(false);
  let labelCell: TypedCell | undefined;
  let isDated = false;
  for (const cell of cells) {
    const { col, type, text, value, format = '' } = cell;
    if (type === 'date') isDated = true;
    else if (type === 'text') {
      if (!labelCell && /\p{L}/u.test(text)) labelCell = cell;
      if (UNKNOWN_VALUE.test(text)) values[col] = Number.NaN;
    } else if (value !== 0 || /\d/.test(text)) {
      const isPercent = format.includes('%');
      values[col] = value as number;
      units[col] = 10 ** -((DECIMAL_PLACEHOLDERS.exec(format)?.[1]?.length ?? 0) + (isPercent ? 2 : 0));
      percentFlags[col] = isPercent;
    }
  }
  const { text: label = '', bold = true, indent = 0 } = labelCell ?? {};
  const isTotal = isTotalLabel(label);
  return { values, units, percentFlags, label, isTotal, isEmphasized: bold, isDated, indent, cells, followsHeading };
}

/** Returns column `col` of `rows` as a series with `header` as its label. */
export function toColumnSeries(rows: readonly Series[], col: number, header: string): Series {
  return {
    values: rows.map(({ values }) => values[col] as number),
    units: rows.map(({ units }) => units[col] as number),
    percentFlags: rows.map(({ percentFlags }) => percentFlags[col] as boolean),
    label: header,
    isTotal: isTotalLabel(header),
    isEmphasized: false,
    isDated: false,
    indent: 0,
  };
}

export const hasOnlyPercentages = ({ units, percentFlags }: Series): boolean =>
  percentFlags.includes(true) && units.every((unit, position) => unit === 0 || percentFlags[position]);

export const getRowIndex = ({ cells }: AmountRow): number => (cells[0] as TypedCell).row;

/** Returns a check of the number that `amountRow` has in column `col`. */
export function createCellCheck(
  kind: Check['kind'],
  amountRow: AmountRow,
  col: number,
  { holds, printed, computed }: { readonly holds: boolean; readonly printed: number; readonly computed: number },
): Check {
  const { page, row, box } = amountRow.cells.find((cell) => cell.col === col) as TypedCell;
  // Large operands that cancel each other leave an error far above that of one addition.
  const precision = (amountRow.units[col] as number) / 100;
  const label = amountRow.label.slice(0, MAX_LABEL_LENGTH).toWellFormed();
  return {
    kind,
    passed: holds,
    page,
    row,
    col,
    box,
    ...(label && { label }),
    printed,
    computed: roundSum(Math.round(computed / precision) * precision),
  };
}
