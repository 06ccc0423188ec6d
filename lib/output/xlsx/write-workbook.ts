import type { Document } from '../../core/model/document.ts';
import { createSheets } from '../../core/sheets/create-sheets.ts';
import type { Lang } from '../../core/sheets/messages.ts';
import { writeSheets } from './write-sheets.ts';

export interface WorkbookOptions {
  /** The language of the labels that sheetlift adds. Defaults to German for a German document, otherwise to English. */
  readonly lang?: Lang | undefined;
}

export function writeWorkbook(document: Document, path: string, { lang }: WorkbookOptions = {}): Promise<void> {
  return writeSheets(createSheets(document, lang), path);
}
