// biome-ignore-all lint/a11y/useSemanticElements: a <table> cannot be virtualized.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus and sets aria-activedescendant.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { computeScrollPosition, getVisibleIndexes, useViewport } from '../controls/scrolling.ts';
import {
  type Grid,
  type GridCell,
  type GridState,
  getCellAt,
  getCellsStartingInRow,
  isBand,
  type Position,
} from './grid.ts';
import {
  computeGridLayout,
  computeWidthRanges,
  type GridLayout,
  getSpanSize,
  SINGLE_LINE_ROW_HEIGHT_PX,
} from './grid-layout.ts';
import { moveCursor } from './keyboard-navigation.ts';

/** Distance beyond the viewport in which rows are rendered, so that fast scrolling shows no gap. */
const OVERSCAN_PX = 360;
/** A header that is taller than this fraction of the viewport is not sticky. */
const MAX_STICKY_HEADER_RATIO = 0.4;
const CURSOR_ID = 'grid-cursor';

interface Props {
  readonly grid: Grid;
  readonly label: string;
  readonly state: GridState;
  readonly onSelect: (position: Position) => void;
  /** Called on Enter, F2 or a double-click. */
  readonly onActivate: (cell: GridCell) => void;
  readonly onCopy: (cell: GridCell) => void;
}

export function GridView({ grid, label, state, onSelect, onActivate, onCopy }: Props): VNode {
  const cursor = state.cursor.value;
  const scrollContainer = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scrollContainer);
  const widthRanges = useMemo(() => computeWidthRanges(grid), [grid]);
  const layout = useMemo(
    () => computeGridLayout(grid, widthRanges, viewport.width),
    [grid, widthRanges, viewport.width],
  );
  const { columnOffsets, rowOffsets } = layout;
  const headerHeight = rowOffsets[grid.headerRows] as number;
  const isSticky = headerHeight < viewport.height * MAX_STICKY_HEADER_RATIO;
  const selectedCell = cursor && getCellAt(grid, cursor);

  function saveScrollPosition({ scrollTop: top, scrollLeft: left }: HTMLElement): void {
    state.scroll = { top, left, cursor };
  }

  // Scroll to the cursor only when it has moved, so that the user's own scrolling is not overridden.
  useLayoutEffect(() => {
    if (viewport.width === 0) return;
    const element = scrollContainer.current as HTMLElement;
    if (state.scroll) element.scrollTo(state.scroll);
    if (selectedCell && cursor !== state.scroll?.cursor)
      scrollCellIntoView(element, selectedCell, layout, isSticky ? headerHeight : 0);
    saveScrollPosition(element);
  }, [cursor, viewport.width > 0]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey } = event;
    const next = altKey ? undefined : moveCursor(grid, cursor, event);
    if (next) onSelect(next);
    else if (selectedCell && (key === 'Enter' || key === 'F2')) onActivate(selectedCell);
    else if (selectedCell && key === 'c' && (ctrlKey || metaKey) && !getSelection()?.toString()) onCopy(selectedCell);
    else return;
    event.preventDefault();
  }

  // A merged cell is rendered with its first row, which may be far above the viewport.
  const visibleRows = getVisibleIndexes(rowOffsets, viewport, OVERSCAN_PX);
  const spanStartRows = grid.cellMatrix[visibleRows[0] as number]?.map((cell) => cell.row) ?? [];
  const rows = [...new Set([...spanStartRows, ...visibleRows, selectedCell?.row ?? 0])].sort((a, b) => a - b);
  const renderRow = (row: number): VNode => (
    <Row key={row} row={row} grid={grid} layout={layout} selectedCell={selectedCell} onSelect={onSelect} />
  );
  const width = `${columnOffsets.at(-1)}px`;
  return (
    <div
      ref={scrollContainer}
      class="grid"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={grid.cellMatrix.length}
      aria-colcount={columnOffsets.length - 1}
      aria-activedescendant={selectedCell && CURSOR_ID}
      style={{ '--pane-width': `${viewport.width}px` }}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => saveScrollPosition(currentTarget)}
      onDblClick={() => selectedCell && onActivate(selectedCell)}
    >
      {grid.headerRows > 0 && (
        <div role="rowgroup" class={isSticky ? 'head sticky' : 'head'} style={{ width, height: `${headerHeight}px` }}>
          {Array.from({ length: grid.headerRows }, (_, row) => renderRow(row))}
        </div>
      )}
      <div role="rowgroup" style={{ width, height: `${rowOffsets.at(-1)}px`, marginTop: `${-headerHeight}px` }}>
        {rows.filter((row) => row >= grid.headerRows).map(renderRow)}
      </div>
    </div>
  );
}

interface RowProps extends Pick<Props, 'grid' | 'onSelect'> {
  readonly row: number;
  readonly layout: GridLayout;
  readonly selectedCell: GridCell | undefined;
}

function Row({ row, grid, layout, selectedCell, onSelect }: RowProps): VNode {
  const selectedCellInRow = selectedCell?.row === row ? selectedCell : undefined;
  // Preact skips the diff of an identical node, which applies to most rows during scrolling.
  return useMemo(() => {
    const { columnOffsets, rowOffsets } = layout;
    const role = row < grid.headerRows ? 'columnheader' : 'gridcell';
    return (
      <div
        role="row"
        aria-rowindex={row + 1}
        data-chosen={selectedCellInRow && ''}
        style={{ top: `${rowOffsets[row]}px` }}
      >
        {getCellsStartingInRow(grid, row).map((cell) => (
          // biome-ignore lint/a11y: the grid handles key events, and both roles support these attributes.
          <div
            key={cell.col}
            id={cell === selectedCellInRow ? CURSOR_ID : undefined}
            role={role}
            aria-selected={cell === selectedCellInRow || undefined}
            aria-colindex={cell.col + 1}
            aria-colspan={cell.colSpan > 1 ? cell.colSpan : undefined}
            aria-rowspan={cell.rowSpan > 1 ? cell.rowSpan : undefined}
            data-look={cell.variant}
            data-align={cell.align}
            data-one-line={getSpanSize(rowOffsets, row, cell.rowSpan) === SINGLE_LINE_ROW_HEIGHT_PX ? '' : undefined}
            style={{
              left: `${columnOffsets[cell.col]}px`,
              width: `${getSpanSize(columnOffsets, cell.col, cell.colSpan)}px`,
              height: `${getSpanSize(rowOffsets, row, cell.rowSpan)}px`,
              '--indent': cell.indent,
            }}
            onClick={() => onSelect({ row, col: cell.col })}
          >
            {isBand(cell) ? <span>{cell.text}</span> : cell.text}
          </div>
        ))}
      </div>
    );
  }, [row, grid, layout, selectedCellInRow, onSelect]);
}

/** Scrolls `cell` into view. `stickyHeight` is the height in pixels that the sticky header covers. */
function scrollCellIntoView(
  scrollContainer: HTMLElement,
  cell: GridCell,
  { columnOffsets, rowOffsets }: GridLayout,
  stickyHeight: number,
): void {
  const getRange = (offsets: readonly number[], first: number, count: number): [number, number] =>
    [offsets[first], offsets[first + count]] as [number, number];
  const { scrollTop, scrollLeft, clientWidth, clientHeight } = scrollContainer;
  const [top, bottom] = getRange(rowOffsets, cell.row, cell.rowSpan);
  if (top >= stickyHeight)
    scrollContainer.scrollTop =
      computeScrollPosition([top, bottom], scrollTop + stickyHeight, clientHeight - stickyHeight) - stickyHeight;
  if (!isBand(cell))
    scrollContainer.scrollLeft = computeScrollPosition(
      getRange(columnOffsets, cell.col, cell.colSpan),
      scrollLeft,
      clientWidth,
    );
}
