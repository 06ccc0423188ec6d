import JSZip from 'jszip';
import { expect, it } from 'vitest';
import { getSheetValues, readWorkbookBytes } from '../output/xlsx/read-back.ts';
import { buildStatementPdf } from './documents.ts';
import {
  downloadFile,
  getButton,
  getFileRow,
  getInnerText,
  getSelectedCell,
  selectFiles,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

it('turns several statements into one ledger, and leads to the one that does not add up', async () => {
  const page = await openPage();
  await selectFiles(page, {
    'month-10.pdf': await buildStatementPdf(10, { isMisprinted: true }),
    'month-9.pdf': await buildStatementPdf(9),
    'notes.pdf': 'No PDF.',
  });
  await getButton(page, 'Options').click();
  await page.getByLabel('Bank statements').check();
  await getButton(page, 'Apply').click();
  await getButton(page, 'Apply to 3 files in the list').click();

  const sheets = await readWorkbookBytes((await downloadFile(page, 'Combined workbook')).bytes);
  const readColumns = (name: string, headings: string[]) => {
    const [header, ...rows] = getSheetValues(sheets.find((sheet) => sheet.name === name));
    return rows.map((row) => headings.map((heading) => row[header.indexOf(heading)]));
  };
  expect(readColumns('transactions', ['amount', 'File'])).toEqual([
    ...[2500, -800, -45.5].map((amount) => [amount, 'month-9.pdf']),
    ...[2500, -300, -45.5].map((amount) => [amount, 'month-10.pdf']),
  ]);
  expect(readColumns('Files', ['File', 'State'])).toContainEqual(['notes.pdf', 'Failed']);

  const archive = await JSZip.loadAsync((await downloadFile(page, 'Download all')).bytes);
  expect(Object.keys(archive.files).sort()).toEqual(['month-10.pdf.xlsx', 'month-9.pdf.xlsx']);

  expect(await getInnerText(getFileRow(page, 'month-9.pdf'))).toMatch(/Complete Adds up/);
  expect(await getInnerText(getFileRow(page, 'month-10.pdf'))).toMatch(/Does not add up/);
  await page.getByLabel('Only those that need a look (2)').check();
  await expect
    .poll(() => page.getByRole('heading', { level: 3 }).allTextContents())
    .toEqual(['month-10.pdf', 'notes.pdf']);

  await getButton(page, 'Review').click();
  await waitForRender(page);
  await page.keyboard.press('n');
  await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('2,700.00');
  expect(await getInnerText(page.locator('.mark-note'))).toContain('difference 500');
});
