import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { createCellDraft } from '../corrections/actions.ts';
import { CellForm } from '../corrections/cell-form.tsx';
import { copyCell } from '../exports/clipboard.ts';
import type { GridCell } from '../grid/grid.ts';
import { GridView } from '../grid/grid-view.tsx';
import { messages } from '../preferences.ts';
import { formatTableTitle } from '../views/format.ts';
import { CellDetail } from './cell-detail.tsx';
import type { Review } from './review.ts';
import { TableToolbar } from './table-toolbar.tsx';
import { getTabId, PANEL_ID, Tabs } from './tabs.tsx';

interface Props {
  readonly review: Review;
}

export function ResultPane({ review, onEditOptions }: Props & { onEditOptions: () => void }): VNode {
  const { emptyStates, templateUnmatched, setTemplate, editTemplate } = messages.value;
  const hasTemplate = Boolean(review.options.templates?.length);
  const { view } = review;
  const [tab, grid] = [view.tab.value, review.grid.value];
  const table = tab === 'tables' ? review.result.tables[view.table.value] : undefined;
  const cellDraft = view.cellDraft.value;
  const editCell = (cell: GridCell): void => {
    view.cellDraft.value = createCellDraft(review, cell);
  };
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (view.isGridFocusRequested.value)
      (panel.current?.querySelector<HTMLElement>('[role="grid"]') ?? panel.current)?.focus({ preventScroll: true });
    view.isGridFocusRequested.value = false;
  }, [view.isGridFocusRequested.value]);
  return (
    <>
      <Tabs review={review} />
      <div ref={panel} id={PANEL_ID} class="panel" role="tabpanel" tabIndex={-1} aria-labelledby={getTabId(tab)}>
        {table && <TableToolbar review={review} table={table} />}
        {tab === 'records' && review.recordsByTemplate.size > 1 && <TemplatePicker review={review} />}
        {grid ? (
          <>
            <GridView
              key={view.gridKey.value}
              grid={grid}
              label={
                table
                  ? formatTableTitle(view.table.value, table.name ?? table.caption, messages.value)
                  : messages.value[tab]
              }
              state={view.gridState}
              onSelect={review.selectInGrid}
              onActivate={table ? editCell : review.showReferencedCell}
              onCopy={copyCell}
            />
            {table && table.notes.length > 0 && <Notes notes={table.notes} />}
            {cellDraft ? <CellForm review={review} draft={cellDraft} /> : <CellDetail review={review} />}
          </>
        ) : (
          <div class="empty">
            <p>{tab === 'records' && hasTemplate ? templateUnmatched : emptyStates[tab]}</p>
            {tab === 'records' && <Button onClick={onEditOptions}>{hasTemplate ? editTemplate : setTemplate}</Button>}
          </div>
        )}
      </div>
    </>
  );
}

function TemplatePicker({ review }: Props): VNode {
  return (
    <div class="panel-head">
      <div class="picker">
        <select
          aria-label={messages.value.template}
          value={review.view.template.value}
          onChange={({ currentTarget }) => review.showTab('records', currentTarget.value)}
        >
          {[...review.recordsByTemplate].map(([name, records]) => (
            <option key={name} value={name}>
              {`${name} · ${messages.value.count.records(records.length)}`}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

function Notes({ notes }: { notes: readonly string[] }): VNode {
  return (
    <details class="notes">
      <summary>{`${messages.value.notes} (${notes.length})`}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable. */}
      <p tabIndex={0}>{notes.join('\n')}</p>
    </details>
  );
}
