import { computed, signal } from '@preact/signals';
import type { Rotation } from '../../core/geometry/box.ts';
import type { Options } from '../../core/model/options.ts';
import type { CellDraft } from '../corrections/actions.ts';
import type { AreaDraft } from '../corrections/area-draft.ts';
import { createGridState, type GridState, type SourceLocation } from '../grid/grid.ts';
import type { PagePoint } from '../pages/stack-layout.ts';

export const TABS = ['tables', 'outline', 'fields', 'records', 'warnings'] as const;
export type Tab = (typeof TABS)[number];

/**
 * The user's position in the review of one file. It holds no part of a result, and outlives both the review screen and
 * a new run.
 */
export class ViewState {
  readonly tab = signal<Tab>('tables');
  readonly table = signal(0);
  readonly template = signal('');
  readonly query = signal('');
  /** At 1, a page fills the width of the pane. */
  readonly zoom = signal(1);
  readonly rotation = signal<Rotation>(0);
  /** The point that stays in view when the pages are zoomed, rotated or mounted again. Undefined at the very top. */
  readonly anchor = signal<PagePoint>();
  readonly currentPage = computed(() => this.anchor.value?.page ?? 1);
  /** A request to the page pane, which clears it after scrolling there. */
  readonly scrollTarget = signal<SourceLocation>();
  /** A request to the result pane, which clears it after focusing the grid. */
  readonly isGridFocusRequested = signal(false);
  readonly areaDraft = signal<AreaDraft>();
  readonly cellDraft = signal<CellDraft>();
  /** The area that was corrected last. The next result shows its table, and clears this. */
  correctedArea: Required<Pick<SourceLocation, 'page' | 'box'>> | undefined;
  /** The options of the result that was shown last. Undefined before the first review. */
  shownOptions: Options | undefined;

  /** Identifies the grid that is shown. */
  readonly gridKey = computed(() => {
    const tab = this.tab.value;
    if (tab === 'tables') return `${tab} ${this.table.value}`;
    return tab === 'records' ? `${tab} ${this.template.value}` : tab;
  });
  readonly #gridStates = new Map<string, GridState>();

  /** The state of the grid that is shown. */
  get gridState(): GridState {
    const state = this.#gridStates.get(this.gridKey.value) ?? createGridState();
    this.#gridStates.set(this.gridKey.value, state);
    return state;
  }
}
