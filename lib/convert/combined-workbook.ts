import { expandTemplates } from '../core/model/builtin-templates.ts';
import type { Options } from '../core/model/options.ts';
import type { ResultCounts } from '../core/model/result-counts.ts';
import { createCombinedSheets, type FieldWithFile, type FileReport } from '../core/sheets/combined-sheets.ts';
import { getWorkbookMessages } from '../core/sheets/messages.ts';
import type { RecordSheet, RecordWithFile } from '../core/sheets/record-sheets.ts';
import type { CellInput } from '../core/sheets/sheet.ts';
import { AtomicFileWriter } from './atomic-file-writer.ts';
import { type CombinedPart, type JsonBatches, serializeBatches } from './combined-part.ts';
import type { Summary } from './document-stage.ts';
import { type ByteRange, TempFile } from './temp-file.ts';

/** Disk-backed list. Items are added in completion order, and read back in `inputIndex` order. */
class SpooledList<Item> {
  readonly #tempFile: TempFile;
  readonly #batches: (ByteRange & { readonly inputIndex: number })[] = [];

  constructor(tempFile: TempFile) {
    this.#tempFile = tempFile;
  }

  get isEmpty(): boolean {
    return this.#batches.length === 0;
  }

  add(inputIndex: number, batches: JsonBatches): void {
    for (const json of batches) this.#batches.push({ inputIndex, ...this.#tempFile.write(json) });
  }

  *readItems(): Iterable<Item> {
    for (const batch of this.#batches.sort((a, b) => a.inputIndex - b.inputIndex))
      yield* JSON.parse(this.#tempFile.read(batch));
  }
}

interface StackedTableState {
  /** Column headings of the first table in input order. */
  headings: string[];
  inputIndex: number;
  tableIndex: number;
  readonly rows: SpooledList<CellInput[]>;
}

export interface CombinedSummary {
  readonly sheetCount: number;
  /** One item per template that has records. Undefined if there are no templates. */
  readonly records: readonly Pick<RecordSheet, 'name' | 'recordCount' | 'invalidRecordCount'>[] | undefined;
}

/** Builds one workbook from many PDFs. `inputIndex` is a file's index in the input list. */
export class CombinedWorkbookBuilder implements Disposable {
  readonly #options: Options;
  readonly #tempFile = new TempFile();
  readonly #failedReports = new SpooledList<FileReport>(this.#tempFile);
  readonly #convertedReports = new SpooledList<FileReport>(this.#tempFile);
  readonly #fields = new SpooledList<FieldWithFile>(this.#tempFile);
  readonly #records: ReadonlyMap<string, SpooledList<RecordWithFile>>;
  readonly #stackedTables = new Map<string, StackedTableState>();
  readonly #languages = new Set<string>();

  constructor(options: Options) {
    this.#options = options;
    this.#records = new Map(
      expandTemplates(options.templates).map(({ name }) => [name, new SpooledList(this.#tempFile)]),
    );
  }

  add(inputIndex: number, file: string, summary: Summary & { counts: ResultCounts }, part: CombinedPart): void {
    const { complete, source, warnings, counts } = summary;
    const { language, recordsByTemplate, tables, fields } = part;
    for (const [template, records] of recordsByTemplate) this.#records.get(template)?.add(inputIndex, records);
    this.#appendTables(inputIndex, tables);
    this.#fields.add(inputIndex, fields);
    if (language) this.#languages.add(language);
    const state = complete ? 'converted' : 'incomplete';
    const selectionNotes = source.selectedPages ? [{ code: 'selected-pages', message: source.selectedPages }] : [];
    this.#convertedReports.add(
      inputIndex,
      serializeBatches<FileReport>([
        { file, state, pages: source.pages, resultCounts: counts, notes: [...selectionNotes, ...warnings] },
      ]),
    );
  }

  addFailure(inputIndex: number, file: string, { code, message }: FileReport['notes'][number]): void {
    this.#failedReports.add(
      inputIndex,
      serializeBatches<FileReport>([{ file, state: 'failed', notes: [{ code, message }] }]),
    );
  }

  /** Writes the workbook to `path`. It can be called once. */
  async write(path: string): Promise<CombinedSummary> {
    const [failed, converted] = [this.#failedReports, this.#convertedReports];
    const stacks = [...this.#stackedTables.values()].sort(
      (a, b) => a.inputIndex - b.inputIndex || a.tableIndex - b.tableIndex,
    );
    const [language, otherLanguage] = this.#languages;
    const { sheets, records } = createCombinedSheets(
      {
        templates: expandTemplates(this.#options.templates),
        tableGroups: stacks.map(({ headings, rows }) => ({ headings, rows: () => rows.readItems() })),
        records: (template) => this.#records.get(template)?.readItems() ?? [],
        fields: this.#fields.isEmpty ? undefined : () => this.#fields.readItems(),
        *files() {
          yield* failed.readItems();
          yield* converted.readItems();
        },
      },
      getWorkbookMessages(this.#options.lang ?? (otherLanguage ? undefined : language)),
    );
    try {
      const { writeSheets } = await import('../output/xlsx/write-sheets.ts');
      await AtomicFileWriter.writeFiles((fileWriter) => writeSheets(sheets, fileWriter.createTempPath(path)));
    } finally {
      this.#tempFile.close();
    }
    return { sheetCount: sheets.length, records: this.#records.size > 0 ? records : undefined };
  }

  [Symbol.dispose](): void {
    this.#tempFile.close();
  }

  /** Appends each table's rows to the stacked table with the same `groupKey`. */
  #appendTables(inputIndex: number, tables: CombinedPart['tables']): void {
    for (const [index, { groupKey: key, headings, rows }] of tables.entries()) {
      const stackedTable = this.#stackedTables.get(key) ?? {
        headings,
        inputIndex,
        tableIndex: index,
        rows: new SpooledList(this.#tempFile),
      };
      if (inputIndex < stackedTable.inputIndex)
        Object.assign(stackedTable, { headings, inputIndex, tableIndex: index });
      this.#stackedTables.set(key, stackedTable);
      stackedTable.rows.add(inputIndex, rows);
    }
  }
}
