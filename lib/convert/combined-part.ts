import type { Document } from '../core/model/document.ts';
import { getHeaderPaths } from '../core/records/printed-labels.ts';
import { type FieldWithFile, getTableGroupKey, iterateCombinedRows } from '../core/sheets/combined-sheets.ts';
import { iterateRecordsWithFile } from '../core/sheets/record-sheets.ts';

/** Number of items per disk write and read. */
const BATCH_ITEM_COUNT = 500;

/** A list as several JSON arrays, which use little memory and are fast to post between threads. */
export type JsonBatches = readonly string[];

/** The content that one PDF adds to a combined workbook: its records or, without templates, its tables and fields. */
export interface CombinedPart {
  readonly language: string | undefined;
  readonly recordsByTemplate: ReadonlyMap<string, JsonBatches>;
  readonly tables: readonly { readonly groupKey: string; readonly headings: string[]; readonly rows: JsonBatches }[];
  readonly fields: JsonBatches;
}

export function extractCombinedPart(document: Document, file: string): CombinedPart {
  const { language, templates = [], tables, fields, sections } = document;
  const recordsByTemplate = new Map(
    templates.map(({ name }) => [name, serializeBatches(iterateRecordsWithFile(document, name, file))]),
  );
  if (templates.length > 0) return { language, recordsByTemplate, tables: [], fields: [] };
  return {
    language,
    recordsByTemplate,
    tables: tables.map((table) => ({
      groupKey: getTableGroupKey(table),
      headings: getHeaderPaths(table).map((path) => path.map(({ text }) => text).join(' ')),
      rows: serializeBatches(iterateCombinedRows(table, file)),
    })),
    fields: serializeBatches(
      fields.map((field): FieldWithFile => ({ file, field, section: sections[field.section ?? -1] })),
    ),
  };
}

export function serializeBatches<Item>(items: Iterable<Item>): JsonBatches {
  const batches: string[] = [];
  const batch: Item[] = [];
  for (const item of items) if (batch.push(item) === BATCH_ITEM_COUNT) batches.push(JSON.stringify(batch.splice(0)));
  return batch.length > 0 ? [...batches, JSON.stringify(batch)] : batches;
}
