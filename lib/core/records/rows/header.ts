import { groupBy } from '../../collections/arrays.ts';
import type { TypedCell } from '../../model/document.ts';
import { filterBestMatches, type LabelMatch, type LabelMatcher } from '../labels.ts';

/** The columns under one header cell. There may be several if a currency is separated from its amount. */
export interface Column {
  readonly col: number;
  readonly span: number;
  readonly heading: string;
}

export interface BoundColumn extends Column {
  readonly match: LabelMatch;
}

/** A table header, matched against a template. */
export interface Header {
  readonly columns: readonly Column[];
  /** One group per record in a row: a narrow list may be printed in two halves, side by side. */
  readonly groups: readonly (readonly BoundColumn[])[];
  readonly fields: ReadonlySet<string>;
}

/** Added to the `matchLevel` of a label that matches only a parent header cell, such as "Amount" above "EUR". */
const PARENT_HEADER_PENALTY = 10;

export const getColumnSpan = (cell: { colSpan?: number | undefined }): number => cell.colSpan ?? 1;

/** Parses `rows` as a table header and matches its cells against `labels`. */
export function parseHeader(rows: readonly (readonly TypedCell[])[], labels: LabelMatcher): Header {
  const cells = rows.flat().filter((cell) => cell.text);
  const covers = (upper: TypedCell, cell: TypedCell): boolean =>
    upper.row < cell.row && upper.col <= cell.col && cell.col < upper.col + getColumnSpan(upper);
  const leafCells = cells.filter((cell) => !cells.some((other) => covers(cell, other))).sort((a, b) => a.col - b.col);
  const columns: Column[] = [];
  const boundColumns: BoundColumn[] = [];
  for (const cell of leafCells) {
    const parentHeadings = cells.filter((upper) => covers(upper, cell)).map((upper) => upper.text);
    const column = { col: cell.col, span: getColumnSpan(cell), heading: cell.text };
    const ownMatches = labels.match(
      cell.text,
      parentHeadings.length > 1 ? [...parentHeadings, parentHeadings.join(' ')] : parentHeadings,
    );
    const getInheritedMatches = (): LabelMatch[] =>
      (parentHeadings.map((text) => labels.match(text)).findLast((matches) => matches.length > 0) ?? []).map(
        (match) => ({
          ...match,
          matchLevel: match.matchLevel + PARENT_HEADER_PENALTY,
        }),
      );
    columns.push(column);
    boundColumns.push(
      ...(ownMatches.length > 0 ? ownMatches : getInheritedMatches()).map((match) => ({ ...column, match })),
    );
  }
  if (boundColumns.length > 0 && columns[0]?.col !== 0) {
    const stub = { col: 0, span: 1, heading: '' };
    columns.unshift(stub);
    boundColumns.unshift(...labels.matchEmptyHeader().map((match) => ({ ...stub, match })));
  }
  const bestColumns = filterBestMatches(boundColumns);
  return {
    columns,
    groups: splitRepeatedColumns(bestColumns),
    fields: new Set(bestColumns.map(({ match }) => match.field)),
  };
}

function splitRepeatedColumns(boundColumns: readonly BoundColumn[]): BoundColumn[][] {
  const columnsByLabel = [...groupBy(boundColumns, ({ match, heading }) => `${match.field} ${heading}`).values()];
  const repeatCount = columnsByLabel[0]?.length ?? 1;
  const groupSize = columnsByLabel.length;
  const isPeriodic =
    groupSize > 1 &&
    boundColumns.length === groupSize * repeatCount &&
    boundColumns.every((column, index) => column.heading === boundColumns[index % groupSize]?.heading);
  return isPeriodic
    ? Array.from({ length: repeatCount }, (_, groupIndex) =>
        boundColumns.slice(groupIndex * groupSize, (groupIndex + 1) * groupSize),
      )
    : [[...boundColumns]];
}
