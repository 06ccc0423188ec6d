import type { CellStyleName, SheetCell, SheetRow } from '../../core/sheets/sheet.ts';
import { getColumnName } from './column-name.ts';
import { splitLongTexts } from './long-text.ts';
import { type CellRange, MergedRanges } from './merges.ts';
import { RowHeights } from './row-heights.ts';
import type { StyleRegistry } from './styles.ts';

/** Excel's limit for one sheet. Further cells keep their text, without a link. */
const MAX_LINK_COUNT = 65_530;

/** Characters that are invalid or special in XML, and text that Excel would parse as one of its `_xHHHH_` escapes. */
const UNSAFE_PATTERN = /[&<>\ufffe\uffff]|[^\P{Cc}\n\t]|\p{Cs}|_(?=x[0-9a-fA-F]{4}_)/gu;
/** A faster pre-check for `UNSAFE_PATTERN`, which most texts do not match. */
const MAYBE_UNSAFE_PATTERN = /[^\n -%'-;=?-^`-~\u00a0-\ud7ff]/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', _: '_x005F_' };

function escapeCellText(text: string): string {
  return MAYBE_UNSAFE_PATTERN.test(text)
    ? text.replace(UNSAFE_PATTERN, (character) => ENTITIES[character] ?? '\ufffd')
    : text;
}

/**
 * Serializes the rows of one sheet as SpreadsheetML. exceljs's own rows are several times slower, compare each merge
 * with all others, and do not escape unsafe text.
 */
export class RowSerializer {
  readonly links: { address: string; target: string }[] = [];

  readonly #columnNames: readonly string[];
  readonly #styles: StyleRegistry;
  readonly #heights: RowHeights;
  readonly #merges = new MergedRanges();
  rowCount = 0;
  /** Includes the columns in which long texts continue. */
  columnCount: number;

  constructor(widths: readonly number[], styles: StyleRegistry) {
    this.#heights = new RowHeights(widths);
    this.#columnNames = widths.map((_, col) => getColumnName(col));
    this.#styles = styles;
    this.columnCount = widths.length;
  }

  serializeRow(row: SheetRow): string {
    const rowNumber = ++this.rowCount;
    const { styleName } = row;
    const cells = splitLongTexts(row.cells, this.#columnNames.length);
    let xml = '';
    let col = 0;
    for (const [index, cell] of cells.entries()) {
      if (styleName) xml += this.#serializeEmptyCells(col, cell.col, styleName);
      xml += this.#serializeCell(cell, cell.styleName ?? styleName ?? 'body');
      this.#merges.add(cell, rowNumber, cells[index + 1]?.col);
      if (cell.link && this.links.length < MAX_LINK_COUNT)
        this.links.push({ address: this.#getAddress(cell.col), target: `'${cell.link}'!A1` });
      col = cell.col + 1;
    }
    if (styleName) xml += this.#serializeEmptyCells(col, this.#columnNames.length, styleName);
    this.columnCount = Math.max(this.columnCount, col);
    const levelAttribute = row.level ? ` outlineLevel="${row.level}"` : '';
    return `<row r="${rowNumber}"${this.#heights.getNextRowAttributes(row)}${levelAttribute}>${xml}</row>`;
  }

  /** Returns the merged ranges as addresses such as `A1:B2`. */
  getMergeAddresses(): string[] {
    return this.#merges
      .getRanges(this.rowCount)
      .map(({ left, top, right, bottom }) => `${this.#getAddress(left, top)}:${this.#getAddress(right, bottom)}`);
  }

  /**
   * Returns the address of an auto-filter with its buttons in row `headerRow`. Returns undefined if there is no body,
   * if a button would have no heading of its own, or if filtering would hide a part of a merged body cell.
   */
  getFilterAddress(headerRow: number): string | undefined {
    const preventsFilter = ({ left, top, right, bottom }: CellRange): boolean =>
      bottom === headerRow ? right > left : bottom > Math.max(headerRow, top);
    if (this.rowCount <= headerRow || this.#merges.getRanges(this.rowCount).some(preventsFilter)) return undefined;
    return `A${headerRow}:${this.#getAddress(this.columnCount - 1)}`;
  }

  #getAddress(col: number, row = this.rowCount): string {
    return `${this.#columnNames[col] ?? getColumnName(col)}${row}`;
  }

  #serializeCell(cell: SheetCell, styleName: CellStyleName): string {
    const { value } = cell;
    const openingTag = `<c r="${this.#getAddress(cell.col)}" s="${this.#styles.getStyleId(cell, styleName)}"`;
    if (value === '') return `${openingTag}/>`;
    if (typeof value === 'boolean') return `${openingTag} t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === 'number' && Number.isFinite(value)) return `${openingTag}><v>${value}</v></c>`;
    const text = escapeCellText(String(value));
    const spaceAttribute = text.includes('\n') || text !== text.trim() ? ' xml:space="preserve"' : '';
    return `${openingTag} t="inlineStr"><is><t${spaceAttribute}>${text}</t></is></c>`;
  }

  #serializeEmptyCells(startCol: number, endCol: number, styleName: CellStyleName): string {
    let xml = '';
    for (let col = startCol; col < endCol; col++) xml += this.#serializeCell({ col, value: '' }, styleName);
    return xml;
  }
}
