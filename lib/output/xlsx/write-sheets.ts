import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import type { AddWorksheetOptions } from 'exceljs';
import { SheetliftError } from '../../core/model/errors.ts';
import type { Sheet, SheetRow } from '../../core/sheets/sheet.ts';
import { SheetNames } from '../../core/sheets/sheet-names.ts';
import { PackageWriter, type WorksheetPart } from './exceljs-adapter.ts';
import { RowSerializer } from './row-serializer.ts';
import { StyleRegistry } from './styles.ts';

/** Excel's limits for one sheet. */
const MAX_ROW_COUNT = 1_048_576;
const MAX_COLUMN_COUNT = 16_384;
/** A taller frozen header would leave too little of the screen for scrolling. */
const MAX_FROZEN_ROW_COUNT = 6;
/** Printable width of a portrait page, in digit widths. */
const PORTRAIT_WIDTH_CHARS = 85;
/** Printable width of a landscape page, in digit widths. */
const LANDSCAPE_WIDTH_CHARS = 90;
/** Excel's lower limit. */
const MIN_PRINT_SCALE_PERCENT = 10;
/** The compressor continues until this much output is waiting to be written to disk. */
const FILE_BUFFER_BYTES = 1 << 20;

/**
 * Writes `sheets` to an xlsx file at `path`, holding only a few rows in memory. A sheet with more than `maxRowCount`
 * rows continues on another worksheet, with the header repeated.
 */
export async function writeSheets(sheets: Iterable<Sheet>, path: string, maxRowCount = MAX_ROW_COUNT): Promise<void> {
  const stream = createWriteStream(path, { highWaterMark: FILE_BUFFER_BYTES });
  try {
    await Promise.all([finished(stream), writeParts(new PackageWriter(stream), sheets, maxRowCount)]);
  } finally {
    stream.destroy();
  }
}

async function writeParts(writer: PackageWriter, sheets: Iterable<Sheet>, maxRowCount: number): Promise<void> {
  const styles = new StyleRegistry((style) => writer.registerStyle(style));
  const names = new SheetNames();
  for (const sheet of sheets) {
    const header: SheetRow[] = [];
    let worksheet = new Worksheet(writer, sheet, names.allocate(sheet.name), styles);
    for (const row of sheet.rows()) {
      if (header.length < sheet.headerRows) header.push(row);
      if (worksheet.rowCount === maxRowCount) {
        await worksheet.close();
        worksheet = new Worksheet(writer, sheet, names.allocate(sheet.name), styles);
        for (const headerRow of header) worksheet.addRow(headerRow);
      }
      worksheet.addRow(row);
      if (worksheet.part.isFull) await worksheet.part.flush();
    }
    await worksheet.close();
  }
  await writer.commit();
}

/** One worksheet being written. */
class Worksheet {
  readonly part: WorksheetPart;
  readonly #sheet: Sheet;
  readonly #rowSerializer: RowSerializer;

  constructor(writer: PackageWriter, sheet: Sheet, name: string, styles: StyleRegistry) {
    this.#sheet = sheet;
    this.part = writer.addWorksheet(name, sheet.widths, createWorksheetOptions(sheet));
    this.#rowSerializer = new RowSerializer(sheet.widths, styles);
  }

  get rowCount(): number {
    return this.#rowSerializer.rowCount;
  }

  addRow(row: SheetRow): void {
    this.part.write(this.#rowSerializer.serializeRow(row));
    if (this.#rowSerializer.columnCount <= MAX_COLUMN_COUNT) return;
    throw new SheetliftError(
      'resource-limit',
      `${this.#sheet.name} has more columns than Excel allows. Ask for JSON or CSV.`,
    );
  }

  close(): Promise<void> {
    const { filter, headerRows } = this.#sheet;
    return this.part.close({
      filterRange: filter ? this.#rowSerializer.getFilterAddress(headerRows) : undefined,
      mergedRanges: this.#rowSerializer.getMergeAddresses(),
      links: this.#rowSerializer.links,
    });
  }
}

function createWorksheetOptions({ headerRows, report, levels, widths }: Sheet): Partial<AddWorksheetOptions> {
  const totalWidth = widths.reduce((sum, columnWidth) => sum + columnWidth, 0);
  const isHeaderFrozen = headerRows > 0 && headerRows <= MAX_FROZEN_ROW_COUNT;
  return {
    views: [isHeaderFrozen ? { state: 'frozen', ySplit: headerRows } : { showGridLines: !report }],
    properties: {
      // Any value here, including exceljs's default, disables automatic row heights.
      dyDescent: undefined,
      ...(levels && { outlineLevelRow: levels, outlineProperties: { summaryBelow: false, summaryRight: false } }),
    },
    // exceljs writes the outline and fit-to-page properties in an order that Excel rejects, so a sheet with outline
    // levels gets a fixed scale instead.
    pageSetup: {
      orientation: totalWidth > PORTRAIT_WIDTH_CHARS ? 'landscape' : 'portrait',
      ...(levels
        ? {
            scale: Math.max(
              MIN_PRINT_SCALE_PERCENT,
              Math.min(100, Math.floor((100 * LANDSCAPE_WIDTH_CHARS) / totalWidth)),
            ),
          }
        : { fitToPage: true, fitToWidth: 1, fitToHeight: 0 }),
    },
  };
}
