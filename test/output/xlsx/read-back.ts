import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import JSZip from 'jszip';
import { onTestFinished } from 'vitest';

export function createTempPath(name: string): string {
  const directory = mkdtempSync(join(tmpdir(), 'sheetlift-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, name);
}

/** Calls `write` with a temporary path, and opens the resulting workbook both as worksheets and as XML parts. */
export async function writeAndReadWorkbook(write: (path: string) => Promise<void>) {
  const path = createTempPath('test.xlsx');
  await write(path);
  const zip = await JSZip.loadAsync(readFileSync(path));
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(path);
  return {
    sheets: worksheets,
    parts: Object.keys(zip.files),
    readXml: (part: string) => zip.file(part).async('string'),
  };
}

export const getSheetValues = (sheet: ExcelJS.Worksheet) =>
  sheet
    .getSheetValues()
    .slice(1)
    .map((row) => (row as ExcelJS.CellValue[]).slice(1));

export const readWorkbookBytes = async (bytes: Uint8Array) =>
  (await new ExcelJS.Workbook().xlsx.load(Buffer.from(bytes))).worksheets;
