import { assemble } from '../../lib/core/assemble-document.ts';
import type { Document } from '../../lib/core/model/document.ts';
import type { Options } from '../../lib/core/model/options.ts';
import type { Page } from '../../lib/core/model/page.ts';
import { getPageOptions } from '../../lib/core/model/page-options.ts';
import { selectPages } from '../../lib/core/model/page-selection.ts';
import type { Result, Table } from '../../lib/core/model/result.ts';
import { buildFingerprint } from '../../lib/core/page/fingerprint/fingerprint.ts';
import { readPage } from '../../lib/core/read-page.ts';
import { toResult } from '../../lib/output/to-result.ts';
import { createOcrSource } from '../../lib/sources/ocr/ocr-source.ts';
import { openPdf } from '../../lib/sources/pdf/open-pdf.ts';

const FILE_NAME = 'test.pdf';

/**
 * Pages and fingerprints are serialized as JSON in production, so tests must lose the same values that JSON cannot
 * represent.
 */
const cloneViaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Runs the page stage in this process. It uses OCR only if `options.ocr` is set. */
export async function readPdfPages(data: Uint8Array, options: Options = {}): Promise<Page[]> {
  using pdf = await openPdf(data.slice(), { name: FILE_NAME, password: options.password });
  using ocr = options.ocr && createOcrSource(data, { mode: options.ocr });
  const pages: Page[] = [];
  for (const number of selectPages(options.pages, { name: FILE_NAME, pages: pdf.pageCount })) {
    const content = await pdf.draw(number);
    pages.push(cloneViaJson(readPage((await ocr?.completePage(content)) ?? content, getPageOptions(options))));
  }
  return pages;
}

/** Runs the document stage on `pages`. */
export function assemblePages(pages: readonly Page[], options: Options = {}): Document {
  const byNumber = new Map(pages.map((page) => [page.number, page]));
  return assemble({
    source: { name: FILE_NAME, pages: pages.at(-1).number, sha256: '' },
    pages: { numbers: [...byNumber.keys()], get: (number) => byNumber.get(number) },
    fingerprints: pages.map((page) => cloneViaJson(buildFingerprint(page))),
    options,
  });
}

/** Runs both stages, without a build or worker threads. */
export async function convertPdf(data: Uint8Array, options: Options = {}): Promise<Result> {
  return toResult(assemblePages(await readPdfPages(data, options), options));
}

/**
 * Returns a table's cell texts, with `''` where no cell starts. If `source` is a `Result`, it must contain exactly one
 * table.
 */
export function getRows(source: Result | Pick<Table, 'cells'>): string[][] {
  if ('tables' in source && source.tables.length !== 1) {
    throw new Error(`Expected one table, and found ${JSON.stringify(getTables(source))}`);
  }
  const { cells } = 'tables' in source ? source.tables[0] : source;
  const rowCount = cells.reduce((max, cell) => Math.max(max, cell.row + (cell.rowSpan ?? 1)), 0);
  const columnCount = cells.reduce((max, cell) => Math.max(max, cell.col + (cell.colSpan ?? 1)), 0);
  const rows = Array.from({ length: rowCount }, () => new Array<string>(columnCount).fill(''));
  for (const { row, col, text } of cells) rows[row][col] = text;
  return rows;
}

export function getTables(result: Result): string[][][] {
  return result.tables.map(getRows);
}
