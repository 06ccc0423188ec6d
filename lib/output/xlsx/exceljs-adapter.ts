/// <reference path="./exceljs-writer.d.ts" />
// The only module that uses private members of exceljs. test/output/xlsx/exceljs-adapter.test.ts has a contract test
// for each of them.
import { once } from 'node:events';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import type { AddWorksheetOptions, Style } from 'exceljs';
import WorkbookWriter, { type PartStream, type WorksheetWriter } from 'exceljs/lib/stream/xlsx/workbook-writer.js';

/** Each write to the compressor is a round trip to another thread, so small chunks are batched. */
const BATCH_CHAR_COUNT = 1 << 17;
/** For a shorter part, setting up a compressor costs more than it saves. */
const MIN_COMPRESSED_PART_CHAR_COUNT = 1 << 12;
/** The zip library queues any number of parts, so worksheets wait while it has this many. */
const MAX_QUEUED_PART_COUNT = 4;
/** The fastest compression level. The default takes several times as long, for only slightly smaller files. */
const ZIP_OPTIONS = { zlib: { level: 1, chunkSize: 1 << 16 } };
/** The view to which every sheet view refers. Excel needs it to print or copy a sheet. Sizes are in twips. */
const WORKBOOK_VIEW = { width: 28_800, height: 16_000, activeTab: 0 };
/** The defined name for the range of a sheet's auto-filter. Excel needs it to sort, and LibreOffice to show the filter. */
const FILTER_NAME = '_xlnm._FilterDatabase';

/** The elements that follow the rows of a worksheet. Ranges are addresses such as `A1:B2`. */
export interface WorksheetTrailer {
  readonly filterRange: string | undefined;
  readonly mergedRanges: readonly string[];
  /** Each `target` is a location in the workbook. */
  readonly links: readonly { address: string; target: string }[];
}

/** A worksheet that accepts rows as XML. exceljs writes the XML before and after them. */
export interface WorksheetPart {
  /** If true, await `flush` before the next `write`. */
  readonly isFull: boolean;
  write(rowXml: string): void;
  flush(): Promise<void>;
  /** Resolves when the compressor can accept another worksheet. */
  close(trailer: WorksheetTrailer): Promise<void>;
}

/** Writes an xlsx package to a stream, one worksheet at a time. */
export class PackageWriter {
  readonly #writer: StreamingWorkbookWriter;

  constructor(stream: Writable) {
    this.#writer = new StreamingWorkbookWriter(stream);
    this.#writer.views = [WORKBOOK_VIEW];
    this.#writer._definedNames = { model: [] };
  }

  /** Returns the value of the `s` attribute for cells with `style`. */
  registerStyle(style: Partial<Style>): number {
    return this.#writer.styles.addStyleModel(style);
  }

  /** Starts a worksheet whose columns have `widths`, in digit widths. The previous worksheet must be closed. */
  addWorksheet(name: string, widths: readonly number[], options: Partial<AddWorksheetOptions>): WorksheetPart {
    const worksheet = this.#writer.addWorksheet(name, options);
    const part = this.#writer.currentPart;
    worksheet.columns = widths.map((width) => ({ width }));
    worksheet._writeColumns();
    worksheet._writeOpenSheetData();
    worksheet.startedData = true;
    return {
      get isFull() {
        return part.isFull;
      },
      write: (rowXml) => part.write(rowXml),
      flush: () => part.flush(),
      close: (trailer) => {
        this.#commitWorksheet(worksheet, trailer);
        return this.#writer.waitForQueue();
      },
    };
  }

  /** Writes the workbook-level parts and ends the stream. */
  commit(): Promise<void> {
    return this.#writer.commit();
  }

  #commitWorksheet(worksheet: WorksheetWriter, { filterRange, mergedRanges, links }: WorksheetTrailer): void {
    worksheet.autoFilter = filterRange ?? null;
    // The public `mergeCells` is quadratic, and a hyperlink that is set on a cell is written as an external link.
    for (const range of mergedRanges) worksheet._merges.push(range);
    for (const link of links) worksheet._sheetRelsWriter._hyperlinks.push(link);
    worksheet.commit();

    const { id, name, state } = worksheet;
    if (filterRange) {
      const ranges = [`'${name}'!${filterRange.replace(/[A-Z]+|\d+/g, '$$$&')}`];
      this.#writer._definedNames.model.push({ name: FILTER_NAME, localSheetId: id - 1, ranges });
    }
    // Release the worksheet's streams: the workbook-level parts need only these properties.
    this.#writer._worksheets[id] = { id, name, state, committed: true };
  }
}

/**
 * One file in the zip archive. exceljs's own streams have no backpressure, so a whole sheet would accumulate in memory.
 */
class PackagePart implements PartStream {
  readonly #append: (source: Readable | string) => void;
  /** Created by the first `flush`. A part that fits one batch is appended as a string, which is cheaper. */
  #stream: PassThrough | undefined;
  #batch = '';

  constructor(append: (source: Readable | string) => void) {
    this.#append = append;
  }

  get isFull(): boolean {
    return this.#batch.length >= BATCH_CHAR_COUNT;
  }

  write(chunk: Parameters<PartStream['write']>[0]): void {
    this.#batch += typeof chunk === 'string' ? chunk : chunk.toBuffer().toString();
  }

  /** Writes the batch, and resolves when the compressor can accept more data. */
  flush(): Promise<void> {
    const batch = this.#batch;
    this.#batch = '';
    const stream = this.#stream ?? new PassThrough();
    if (!this.#stream) this.#append(stream);
    this.#stream = stream;
    return new Promise((resolve) => stream.write(batch, () => resolve()));
  }

  pause(): void {
    // No-op: data is only written by `flush` and `end`.
  }

  end(): void {
    if (this.#stream) this.#stream.end(this.#batch);
    else this.#append(this.#batch);
    this.#batch = '';
  }
}

/** exceljs's streaming writer, with parts that respect the compressor's backpressure. */
class StreamingWorkbookWriter extends WorkbookWriter {
  /** The most recently opened part. */
  declare currentPart: PackagePart;

  constructor(stream: Writable) {
    super({ stream, useStyles: true, creator: 'sheetlift', lastModifiedBy: 'sheetlift', zip: ZIP_OPTIONS });
    this.zip.on('error', (error) => stream.destroy(error));
    this.#batchCentralDirectory();
  }

  /**
   * The zip library writes the central directory without backpressure, and each field as its own buffer. One buffer per
   * entry needs a fraction of the memory.
   */
  #batchCentralDirectory(): void {
    const { engine } = this.zip._module;
    const writeHeader = engine._writeCentralFileHeader;
    engine._writeCentralFileHeader = (entry) => {
      const chunks: Buffer[] = [];
      writeHeader.call({ write: (chunk: Buffer | string) => chunks.push(Buffer.from(chunk)) }, entry);
      engine.write(Buffer.concat(chunks));
    };
  }

  async waitForQueue(): Promise<void> {
    while (this.zip._entriesCount - this.zip._entriesProcessedCount >= MAX_QUEUED_PART_COUNT)
      await once(this.zip, 'entry');
  }

  /** The base class searches all worksheets for a gap, which is quadratic in their count. */
  override get nextId(): number {
    return this._worksheets.length || 1;
  }

  override _openStream(name: string): PackagePart {
    this.currentPart = new PackagePart((source) => this.zip.append(source, { name }));
    return this.currentPart;
  }

  /**
   * The base constructor calls this first, so it is the hook for changing how strings are appended: as buffers,
   * because a string makes the zip library trigger a Node deprecation warning, and uncompressed if they are small.
   */
  override addThemes(): Promise<void> {
    const append = this.zip.append.bind(this.zip);
    this.zip.append = (source, entry) => {
      if (typeof source !== 'string') return append(source, entry);
      // exceljs cannot write the `hidden` attribute of a defined name.
      const xml = source.replaceAll(`<definedName name="${FILTER_NAME}"`, '$& hidden="1"');
      return append(Buffer.from(xml), { ...entry, store: xml.length < MIN_COMPRESSED_PART_CHAR_COUNT });
    };
    return super.addThemes();
  }
}
