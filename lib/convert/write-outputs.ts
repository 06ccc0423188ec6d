import { existsSync, rmSync } from 'node:fs';
import type { Document } from '../core/model/document.ts';
import { FILE_SUFFIXES } from '../core/model/file-suffixes.ts';
import type { Options } from '../core/model/options.ts';
import { writeJson } from '../output/write-json.ts';

export const FORMATS = ['xlsx', 'json', 'csv', 'svg', 'form-schema'] as const;
export type Format = (typeof FORMATS)[number];

const getCsvPath = (stem: string, tableNumber: number): string => `${stem}.table-${tableNumber}.csv`;
/** Percent-encodes the characters that no file name may have, and a name that is that of a table's file. */
const getRecordsCsvPath = (stem: string, templateName: string): string =>
  `${stem}.${templateName.replace(/[\p{Cc}%/\\:*?"<>|]|(?<=^table)-(?=\d+$)/giu, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`)}.csv`;
export const getSvgPath = (stem: string, pageNumber: number): string => `${stem}.page-${pageNumber}.svg`;

/** Imports the workbook writer lazily: it is slow to load, and other formats do not need it. */
export const loadWorkbookWriter = () => import('../output/xlsx/write-workbook.ts');

/** The path for each requested format. For a format with several files, it is their common prefix. */
export type OutputPaths = { readonly [F in Format]?: string | undefined };

const PATH_SUFFIXES: Readonly<Record<Format, string>> = {
  ...FILE_SUFFIXES,
  csv: '',
  svg: '',
};

export const getOutputPaths = (stem: string, formats: readonly Format[]): OutputPaths =>
  Object.fromEntries(formats.map((format) => [format, stem + PATH_SUFFIXES[format]]));

/** Writes `document` to `paths`, except SVG, which the page stage renders. */
export async function writeOutputs(document: Document, paths: OutputPaths, { lang }: Options): Promise<void> {
  if (paths.xlsx) await (await loadWorkbookWriter()).writeWorkbook(document, paths.xlsx, { lang });
  if (paths.json) await writeJson(document, paths.json);
  if (paths['form-schema']) {
    const { writeFormSchema } = await import('../output/form-schema/write-form-schema.ts');
    await writeFormSchema(document, paths['form-schema']);
  }
  if (paths.csv) {
    const { writeCsv, writeRecordsCsv } = await import('../output/write-csv.ts');
    for (const [index, table] of document.tables.entries()) await writeCsv(table, getCsvPath(paths.csv, index + 1));
    for (const template of document.templates ?? [])
      await writeRecordsCsv(document, template, getRecordsCsvPath(paths.csv, template.name));
  }
}

/**
 * Deletes CSV files numbered above `tableCount`. They are left from an earlier conversion, and would be mistaken for
 * current output.
 */
export function removeStaleCsvs(stem: string, tableCount: number): void {
  for (let tableNumber = tableCount + 1; existsSync(getCsvPath(stem, tableNumber)); tableNumber++)
    rmSync(getCsvPath(stem, tableNumber));
}
