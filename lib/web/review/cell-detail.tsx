import type { VNode } from 'preact';
import type { Cell } from '../../core/model/result.ts';
import { Button } from '../controls/button.tsx';
import { createCellDraft, setPageJoin } from '../corrections/actions.ts';
import { getSourceCell } from '../grid/grid.ts';
import { messages } from '../preferences.ts';
import { formatComparison, getFindingSummary, getProblemText } from '../views/finding-text.ts';
import { formatValue } from '../views/format.ts';
import type { Finding } from './findings.ts';
import type { Review } from './review.ts';

/** Shows the full text, the parsed value and the page of the selected cell. */
export function CellDetail({ review }: { review: Review }): VNode {
  const {
    selectionHint,
    readAs,
    showTable,
    showCells,
    editCell,
    splitHere,
    ocrConfidence,
    page: pageLabel,
  } = messages.value;
  const selectedCell = review.selectedCell.value;
  if (!selectedCell) return <p class="detail">{selectionHint}</p>;
  const { page, table, cells, join }: Partial<Finding> = selectedCell.location ?? {};
  const cell = getSourceCell(selectedCell);
  const cellDraft = createCellDraft(review, selectedCell);
  return (
    <>
      {cell && <MarkNote review={review} cell={cell} />}
      <div class="detail">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable. */}
        <p class="chosen-text" tabIndex={0}>
          {selectedCell.text}
        </p>
        {cell && (
          <p>
            {readAs[cell.type]} {cell.value !== undefined && <strong>{formatValue(cell.value, messages.value)}</strong>}
          </p>
        )}
        {cell?.confidence !== undefined && <p class="secondary">{ocrConfidence(cell.confidence)}</p>}
        {page && <p class="secondary">{`${pageLabel} ${page}`}</p>}
        {cellDraft && (
          <Button icon="edit" label={editCell} onClick={() => (review.view.cellDraft.value = cellDraft)}>
            <span class="wide-only">{editCell}</span>
          </Button>
        )}
        {join && <Button onClick={() => setPageJoin(review, join.after, false)}>{splitHere}</Button>}
        {table !== undefined && (
          <Button onClick={() => review.showReferencedCell(selectedCell)}>
            {cells?.length ? showCells(cells.length) : showTable(table + 1)}
          </Button>
        )}
      </div>
    </>
  );
}

/** Says why `cell` is highlighted, if it is. */
function MarkNote({ review, cell }: { review: Review; cell: Cell }): VNode | null {
  const mark = review.cellMarks.get(cell);
  if (!mark) return null;
  const cause = mark.finding?.cause;
  return (
    <p class="mark-note" data-look={mark.variant}>
      {cause ? getFindingSummary(cause, messages.value) : messages.value.correctedNote}{' '}
      {cause?.kind === 'problem' && getProblemText(cause.problem, messages.value)}
      {cause?.kind === 'check' && formatComparison(cause.check, messages.value)}
    </p>
  );
}
