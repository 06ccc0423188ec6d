import { countMatches } from '../../../../lib/core/collections/statistics.ts';
import type { Table } from '../../../../lib/core/model/result.ts';
import {
  computeMean,
  getNonEmptyRows,
  hasRowOnPage,
  type Metrics,
  matchesRow,
  type Report,
  type Sample,
  type Suite,
} from '../metrics.ts';

interface PageBreakLabel {
  readonly after: number;
  readonly continues: boolean;
  readonly lastRow?: string[];
  readonly nextRow?: string[];
  readonly rowCut?: boolean;
  readonly cutRow?: string[];
}

/**
 * `decisions` is the fraction of page breaks at which tables are joined or kept separate as labelled. `seams` also
 * requires the rows at the break to match the labels.
 */
function scoreJoins(samples: readonly Sample[], report: Report): Metrics {
  const outcomes = samples.flatMap(({ name, labels, result }) =>
    labels.breaks.map((label: PageBreakLabel) => {
      const [above, below] = [0, 1].map((offset) =>
        result.tables.filter((table) => table.pages.includes(label.after + offset)),
      );
      const joined = above.find((table) => below.includes(table));
      const isDecisionCorrect = label.continues
        ? joined !== undefined
        : !joined && above.length > 0 && below.length > 0;
      const isBoundaryCorrect =
        isDecisionCorrect && (joined ? isJoinedCorrectly(joined, label) : hasBoundaryRows(above, below, label));
      if (!isBoundaryCorrect)
        report(`${name}, after page ${label.after}: wrong ${isDecisionCorrect ? 'seam' : 'decision'}`);
      return { isDecisionCorrect, isBoundaryCorrect, isFalseJoin: joined !== undefined && !label.continues };
    }),
  );
  return {
    breaks: outcomes.length,
    decisions: computeMean(outcomes.map((outcome) => outcome.isDecisionCorrect)),
    seams: computeMean(outcomes.map((outcome) => outcome.isBoundaryCorrect)),
    wronglyJoined: countMatches(outcomes, (outcome) => outcome.isFalseJoin),
  };
}

function hasBoundaryRows(
  above: readonly Table[],
  below: readonly Table[],
  { after, lastRow, nextRow }: PageBreakLabel,
): boolean {
  const hasRow = (tables: readonly Table[], page: number, row?: string[]): boolean =>
    !row?.length || tables.some((table) => hasRowOnPage(table, page, row, normalizeKeepingSigns));
  return hasRow(above, after, lastRow) && hasRow(below, after + 1, nextRow);
}

function isJoinedCorrectly(table: Table, label: PageBreakLabel): boolean {
  const { lastRow, nextRow, rowCut, cutRow } = label;
  const rows = getNonEmptyRows(table);
  if (
    !hasBoundaryRows([table], [table], label) ||
    (cutRow && !rows.some((row) => matchesRow(row, cutRow, normalizeKeepingSigns)))
  )
    return false;
  if (!lastRow?.length || !nextRow?.length) return true;
  return rows.some(
    (row, i) =>
      matchesRow(row, lastRow, normalizeKeepingSigns) &&
      matchesRow(rows[i + 1 + Number(!!rowCut)], nextRow, normalizeKeepingSigns),
  );
}

/** Reduces `text` to its letters and digits. A number also keeps its sign and separators. */
function normalizeKeepingSigns(text: string): string {
  const normalized = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s|\p{Sc}/gu, '');
  const negative =
    /\d/.test(normalized) && [/^[-−–(][\d.,]+[%)]*$/, /^[\d.,]+-$/].some((pattern) => pattern.test(normalized));
  return (negative ? '-' : '') + [...normalized.matchAll(/[\p{L}\p{N}]|(?<=\d)[.,](?=\d)/gu)].join('');
}

export const suite: Suite = {
  directories: ['joins'],
  score: scoreJoins,
  development: { floors: { decisions: 0.98, seams: 0.96 }, ceilings: { wronglyJoined: 0 } },
};
