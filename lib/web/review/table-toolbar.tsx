import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Table } from '../../core/model/result.ts';
import { getTableSize } from '../../core/model/table-size.ts';
import { Button } from '../controls/button.tsx';
import { TableActions } from '../corrections/table-actions.tsx';
import { copyTable } from '../exports/clipboard.ts';
import { saveCsv } from '../exports/save.ts';
import { messages } from '../preferences.ts';
import { formatTablePages, formatTableTitle } from '../views/format.ts';
import type { Review } from './review.ts';

/** The table selector, a summary of the selected table, and its export buttons. */
export function TableToolbar({ review, table }: { review: Review; table: Table }): VNode {
  const labels = messages.value;
  const { count, download, copy, previousTable, nextTable } = labels;
  const { tables, source } = review.result;
  const index = review.view.table.value;
  const { rowCount, columnCount } = useMemo(() => getTableSize(table), [table]);
  const isOutdated = review.isOutdated.value;
  const checks = review.result.checks.filter((check) => check.table === index);
  const summaryParts = [
    formatTablePages(table, labels),
    count.rows(rowCount - table.headerRows),
    count.columns(columnCount),
    table.unit,
    checks.length > 0 && labels.passedChecks(checks.filter(({ passed }) => passed).length, checks.length),
    table.duplicateOf !== undefined && labels.repeats(formatTableTitle(table.duplicateOf, undefined, labels)),
  ];
  return (
    <div class="panel-head">
      <div class="picker">
        <select
          aria-label={labels.table}
          value={index}
          onChange={({ currentTarget }) => review.showTable(Number(currentTarget.value))}
        >
          {tables.map(({ name, caption, pages }, tableIndex) => (
            <option key={tableIndex} value={tableIndex}>
              {[formatTableTitle(tableIndex, undefined, labels), formatTablePages({ pages }, labels), name ?? caption]
                .filter(Boolean)
                .join(' · ')}
            </option>
          ))}
        </select>
        <Button
          variant="quiet"
          icon="left"
          label={previousTable}
          repeatable
          disabled={index === 0}
          onClick={() => review.showTable(index - 1)}
        />
        <Button
          variant="quiet"
          icon="right"
          label={nextTable}
          repeatable
          disabled={index === tables.length - 1}
          onClick={() => review.showTable(index + 1)}
        />
      </div>
      <p>{summaryParts.filter(Boolean).join(' · ')}</p>
      <div class="actions">
        <Button icon="copy" label={copy} disabled={isOutdated} onClick={() => copyTable(table)}>
          {copy}
        </Button>
        <Button
          icon="download"
          label={download('CSV')}
          disabled={isOutdated}
          onClick={() => saveCsv(table, `${source.name}.table-${index + 1}.csv`)}
        >
          CSV
        </Button>
      </div>
      <TableActions review={review} index={index} />
    </div>
  );
}
