import { batch, computed } from '@preact/signals';
import { groupBy } from '../../core/collections/arrays.ts';
import { createLazy } from '../../core/collections/lazy.ts';
import { expandTemplates } from '../../core/model/builtin-templates.ts';
import type { Options } from '../../core/model/options.ts';
import { selectPages } from '../../core/model/page-selection.ts';
import type { Result, ResultRecord } from '../../core/model/result.ts';
import { containsResultBoxCentre, overlaps } from '../../core/model/result-box.ts';
import type { CompletedJob, Conversion } from '../files/conversion.ts';
import { findPosition, type Grid, type GridCell, getCellAt, type Position, type SourceLocation } from '../grid/grid.ts';
import { messages } from '../preferences.ts';
import { buildFieldsGrid, buildOutlineGrid, buildRecordsGrid, buildWarningsGrid } from '../views/list-grids.ts';
import { buildTableGrid } from '../views/table-grid.ts';
import { type CellMarks, markCells } from './cell-marks.ts';
import { listCheckpoints } from './checkpoints.ts';
import { type Finding, listFindings } from './findings.ts';
import { indexItemsByPage, listTargets, type PageItems, type TableFragment, type Target } from './page-items.ts';
import { createSearch } from './search.ts';
import type { Tab, ViewState } from './view-state.ts';

/**
 * The last selected tab. It is shared by all reviews, since a user who checks many similar files needs the same tab in
 * each.
 */
let lastTab: Tab | undefined;

/** A result, what is derived from it, and the actions that move the user's position in it. Both panes render it. */
export class Review {
  readonly conversion: Conversion;
  readonly view: ViewState;
  readonly result: Result;
  readonly options: Options;
  readonly getPageItems: (page: number) => PageItems;
  readonly pagesRead: ReadonlySet<number>;
  readonly recordsByTemplate: ReadonlyMap<string, readonly ResultRecord[]>;
  readonly findings: readonly Finding[];
  readonly cellMarks: CellMarks;
  readonly checkpoints: readonly Target[];
  readonly counts: Readonly<Record<Tab, number>>;
  readonly #jobId: string;
  readonly #getSearch = createLazy(() => createSearch(this.result));

  readonly grid = computed(() => (this.counts[this.view.tab.value] > 0 ? this.#buildGrid() : undefined));
  readonly selectedCell = computed(() => {
    const cursor = this.view.gridState.cursor.value;
    return this.grid.value && cursor && getCellAt(this.grid.value, cursor);
  });
  readonly matches = computed(() => (this.view.query.value ? this.#getSearch()(this.view.query.value) : []));
  /** True while a newer result is being produced or fetched. */
  readonly isOutdated = computed(
    () => this.conversion.progress.value !== undefined || this.conversion.completedJob.value?.job.id !== this.#jobId,
  );

  constructor(conversion: Conversion, { job, options }: Pick<CompletedJob, 'job' | 'options'>, result: Result) {
    const { source, tables, lines, fields, records } = result;
    this.conversion = conversion;
    this.view = conversion.view;
    this.result = result;
    this.options = options;
    this.#jobId = job.id;
    this.getPageItems = indexItemsByPage(result);
    this.pagesRead = new Set(selectPages(options.pages, source));
    this.recordsByTemplate = groupBy(records, ({ template }) => template);
    this.findings = listFindings(result, this.getPageItems);
    this.cellMarks = markCells(tables, this.findings);
    const fragments = [...this.pagesRead].flatMap((page) => this.getPageItems(page).fragments);
    this.checkpoints = listCheckpoints(fragments, this.findings);
    this.counts = {
      tables: tables.length,
      outline: lines.length,
      fields: fields.length,
      records: records.length,
      warnings: this.findings.length,
    };
    batch(() => this.#adaptView());
  }

  showTab(tab: Tab, template = this.view.template.value): void {
    batch(() => {
      if (tab !== 'warnings' && tab !== 'outline') lastTab = tab;
      this.view.cellDraft.value = undefined;
      this.view.tab.value = tab;
      this.view.template.value = template;
    });
  }

  /** Shows the table at index `table`, and scrolls the pages to its selected cell or else to its start. */
  showTable(table: number): void {
    batch(() => {
      this.view.table.value = table;
      this.showTab('tables');
      this.view.scrollTarget.value = this.highlight ?? this.findFragment(table);
    });
  }

  readonly selectInGrid = (position: Position): void =>
    batch(() => {
      this.view.gridState.cursor.value = position;
      this.view.cellDraft.value = undefined;
      this.view.scrollTarget.value = this.highlight;
    });

  /** Selects `target` in the result pane, without scrolling the pages. */
  select({ tab, table, template, location }: Target): void {
    batch(() => {
      if (table !== undefined) this.view.table.value = table;
      this.showTab(tab, template);
      const position = this.grid.value && findPosition(this.grid.value, location);
      this.view.gridState.cursor.value = position && { row: position.row, col: position.col };
    });
  }

  /** Selects `target` and scrolls the pages to it. */
  reveal(target: Target, { focus = false } = {}): void {
    batch(() => {
      this.select(target);
      this.view.scrollTarget.value = target.location;
      this.view.isGridFocusRequested.value = focus;
    });
  }

  /** Selects the first item on `page`, preferably in the grid that is shown. */
  selectFirstOnPage(page: number): void {
    const { tab, table, template } = this.view;
    const pageItems = this.getPageItems(page);
    const record = pageItems.records.find((candidate) => candidate.template === template.value);
    if (record && tab.value === 'records') {
      this.select({ tab: 'records', location: record });
      return;
    }
    const targets = listTargets(pageItems);
    const tabTargets = targets.filter((target) => target.tab === tab.value);
    const target = tabTargets.find((candidate) => candidate.table === table.value) ?? tabTargets[0] ?? targets[0];
    if (target) this.select(target);
  }

  /** For a row of a list that refers to a table, goes to the first cell that it refers to. */
  readonly showReferencedCell = ({ location = {} }: GridCell): void => {
    const { table, page, box, cells } = location as Partial<Finding>;
    if (table === undefined) return;
    const cell =
      cells?.[0] ??
      this.findFragment(table, page)?.cells.find((candidate) => !box || containsResultBoxCentre(box, candidate.box));
    this.reveal({ tab: 'tables', table, location: cell ?? location }, { focus: true });
  };

  /**
   * The source location of the selected cell. A warning about a table has no box, so the table fragment's box is used.
   */
  get highlight(): SourceLocation | undefined {
    const location = this.selectedCell.value?.location;
    return (
      (location?.table !== undefined && !location.box && this.findFragment(location.table, location.page)) || location
    );
  }

  findFragment(table: number, page = this.result.tables[table]?.cells[0]?.page ?? 0): TableFragment | undefined {
    return this.getPageItems(page).fragments.find((fragment) => fragment.table === table);
  }

  /** Keeps the position of an earlier review where this result still has it. */
  #adaptView(): void {
    const { view, options, result } = this;
    if (!this.recordsByTemplate.has(view.template.value)) view.template.value = result.records[0]?.template ?? '';
    view.table.value = Math.max(0, Math.min(result.tables.length - 1, view.table.value));
    view.tab.value = this.#getInitialTab();
    if (!view.shownOptions || view.shownOptions.pages !== options.pages) {
      const firstPage = { page: [...this.pagesRead][0] };
      view.scrollTarget.value = (view.tab.value === 'tables' && this.findFragment(view.table.value)) || firstPage;
    }
    view.shownOptions = options;
    this.#showCorrectedArea();
  }

  #showCorrectedArea(): void {
    const { view } = this;
    const area = view.correctedArea;
    const fragment = area && this.getPageItems(area.page).fragments.find(({ box }) => overlaps(box, area.box));
    view.correctedArea = undefined;
    if (!fragment) return;
    view.table.value = fragment.table;
    view.tab.value = 'tables';
  }

  #getInitialTab(): Tab {
    const [{ templates }, { shownOptions, tab }] = [this.options, this.view];
    if (shownOptions && templates && JSON.stringify(templates) !== JSON.stringify(shownOptions.templates))
      return 'records';
    if (shownOptions && (tab.value !== 'warnings' || this.counts.warnings > 0)) return tab.value;
    return ([lastTab, 'fields', 'tables'] as const).find((other) => other && this.counts[other] > 0) ?? 'outline';
  }

  #buildGrid(): Grid | undefined {
    const { result, view } = this;
    switch (view.tab.value) {
      case 'tables': {
        const table = result.tables[view.table.value];
        return table && buildTableGrid(table, messages.value, this.cellMarks);
      }
      case 'records': {
        const name = view.template.value;
        const fields = expandTemplates(this.options.templates).find((template) => template.name === name)?.fields;
        return buildRecordsGrid(this.recordsByTemplate.get(name) ?? [], Object.keys(fields ?? {}), messages.value);
      }
      case 'outline':
        return buildOutlineGrid(result, messages.value);
      case 'fields':
        return buildFieldsGrid(result, messages.value);
      case 'warnings':
        return buildWarningsGrid(this.findings, result, messages.value);
    }
  }
}
