/**
 * The streaming writer of exceljs 4.4, without the reader and the in-memory model that its index also loads. The types
 * that exceljs ships omit the members that start with an underscore.
 */
declare module 'exceljs/lib/stream/xlsx/workbook-writer.js' {
  import type { Readable, Writable } from 'node:stream';
  import type { AddWorksheetOptions, Style, WorkbookView } from 'exceljs';

  export interface PartStream {
    write(chunk: string | { toBuffer(): Buffer }): void;
    pause(): void;
    end(): void;
  }

  export interface WorksheetEntry {
    /** 1-based. */
    readonly id: number;
    readonly name: string;
    readonly state: string;
    readonly committed: boolean;
  }

  export interface WorksheetWriter extends WorksheetEntry {
    columns: { width: number }[];
    autoFilter: string | null;
    startedData: boolean;
    readonly _merges: string[];
    readonly _sheetRelsWriter: { readonly _hyperlinks: { address: string; target: string }[] };
    _writeColumns(): void;
    _writeOpenSheetData(): void;
    commit(): void;
  }

  export default class WorkbookWriter {
    constructor(options: {
      stream: Writable;
      useStyles: boolean;
      creator: string;
      lastModifiedBy: string;
      zip: { zlib: { level: number; chunkSize: number } };
    });
    readonly styles: { addStyleModel(style: Partial<Style>): number };
    readonly zip: Readable & {
      readonly _module: { readonly engine: Writable & { _writeCentralFileHeader(entry: unknown): void } };
      readonly _entriesCount: number;
      readonly _entriesProcessedCount: number;
      append(source: Readable | Buffer | string, entry: { name: string; store?: boolean }): void;
    };
    views: Partial<WorkbookView>[];
    _definedNames: { readonly model: { name: string; localSheetId: number; ranges: string[] }[] };
    /** Indexed by `id`. */
    readonly _worksheets: WorksheetEntry[];
    get nextId(): number;
    addWorksheet(name: string, options: Partial<AddWorksheetOptions>): WorksheetWriter;
    addThemes(): Promise<void>;
    _openStream(name: string): PartStream;
    commit(): Promise<void>;
  }
}
