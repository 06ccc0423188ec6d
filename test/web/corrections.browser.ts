import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { runSheetlift } from '../cli/command.ts';
import { getSheetValues, readWorkbookBytes } from '../output/xlsx/read-back.ts';
import { buildLedgerPdf, buildPdf, createPage, drawParagraph, drawRuledTable, drawText } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildPriceListPdf } from './documents.ts';
import {
  downloadFile,
  downloadResult,
  getButton,
  getFileRow,
  getGridCell,
  getInnerText,
  getTab,
  openReview,
  selectFiles,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

/** Downloads the workbook, and returns the rows of each table sheet. */
async function downloadTables(page: Page) {
  const sheets = await readWorkbookBytes((await downloadFile(page, 'Download Workbook')).bytes);
  return sheets.filter(({ name }) => !['Overview', 'Outline'].includes(name)).map(getSheetValues);
}

/** Returns the screen position of (`x`, `y`), in points, in the area editor of the first page. */
const toScreenPoint = (page: Page, x: number, y: number) =>
  page
    .locator('.area-editor')
    .first()
    .evaluate(
      (svg: SVGSVGElement, point): [number, number] => {
        const screenPoint = DOMPoint.fromPoint(point).matrixTransform(svg.getScreenCTM());
        return [screenPoint.x, screenPoint.y];
      },
      { x, y },
    );

async function dragOnPage(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...(await toScreenPoint(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await toScreenPoint(page, ...to)), { steps: 2 });
  await page.mouse.up();
}

const getEdge = (page: Page, name: string) => page.getByRole('slider', { name });
const getEdgePosition = async (page: Page, name: string) =>
  Number(await getEdge(page, name).getAttribute('aria-valuenow'));

describe('corrections', () => {
  it('edit a filled and an empty cell by keyboard and mouse, with undo and redo', async () => {
    const rows = [
      ['Item', 'Stock', 'Price'],
      ['Hex bolt', '40', '1.50'],
      ['Washer', '', '0.15'],
      ['Wing nut', '7', '2.00'],
    ];
    const page = await openPage();
    await openReview(page, 'stock.pdf', await buildPdf(createPage(drawRuledTable(rows))));

    await getGridCell(page, '1.50').click();
    await page.keyboard.press('F2');
    await page.getByLabel('Text of the cell').fill('1,234.50');
    await page.keyboard.press('Enter');
    await page.locator('[role="grid"]:focus [data-look="corrected"]').waitFor();
    await page.locator('[aria-rowindex="3"] > [aria-colindex="2"]').dblclick();
    await page.getByLabel('Text of the cell').fill('25');
    await getButton(page, 'Apply').click();
    const readBody = async () => (await downloadTables(page))[0].slice(1, 3).map((row) => [...row]);
    expect(await readBody()).toEqual([
      ['Hex bolt', 40, 1234.5],
      ['Washer', 25, 0.15],
    ]);

    await page.keyboard.press('Control+z');
    await getButton(page, 'Undo').click();
    expect(await readBody()).toEqual([
      ['Hex bolt', 40, 1.5],
      ['Washer', undefined, 0.15],
    ]);
    await getButton(page, 'Redo').click();
    await getGridCell(page, '1,234.50').waitFor();
    expect(String((await downloadFile(page, 'Download CSV')).bytes)).toContain('Hex bolt,40,1234.5');
  });

  it('split a table at a seam, join it again, and remove it', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 2, rowsPerPage: 5 }));
    const readRowCounts = async () => (await downloadTables(page)).map((rows) => rows.length);

    await page.keyboard.press('n');
    await getButton(page, 'Split here').click();
    expect(await readRowCounts()).toEqual([6, 6]);
    await getButton(page, 'Join with the next').click();
    expect(await readRowCounts()).toEqual([11]);

    await page.locator('[data-look="seam"]').waitFor();
    await getButton(page, 'Not a table').click();
    expect(await readRowCounts()).toEqual([]);
    await page.getByText('No tables were found').waitFor();
  });

  it('draw a table and its column edges with the mouse', async () => {
    const lines = ['Apples 12', 'Grapes 30'].flatMap((line, row) =>
      line.split(' ').map((word, col) => drawText(word, { x: 100 + 38 * col, y: 250 + 14 * row })),
    );
    const page = await openPage();
    await openReview(page, 'note.pdf', await buildPdf(createPage(drawParagraph('Delivered today:'), ...lines)));
    expect(await downloadTables(page)).toEqual([]);

    await getButton(page, 'Draw a table').click();
    await dragOnPage(page, [90, 230], [200, 285]);
    await page.mouse.click(...(await toScreenPoint(page, 170, 240)));
    await dragOnPage(page, [170, 240], [136, 240]);
    await page.getByLabel('Header rows').fill('0');
    await getButton(page, 'Apply').click();

    expect(await downloadTables(page)).toEqual([
      [
        ['Apples', 12],
        ['Grapes', 30],
      ],
    ]);
    await expect.poll(() => getTab(page, 'Tables').getAttribute('aria-selected')).toBe('true');
  });

  it('resize a table and remove a column edge with the keyboard', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildPriceListPdf());
    await getButton(page, 'Area and columns').press('Enter');
    await page.locator('[aria-label="Left edge"]:focus').waitFor({ state: 'attached' });

    for (const key of ['Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
    const bottom = await getEdgePosition(page, 'Bottom edge');
    for (const key of ['Shift+ArrowUp', 'Shift+ArrowUp', 'ArrowDown']) await page.keyboard.press(key);
    await expect.poll(() => getEdgePosition(page, 'Bottom edge')).toBeCloseTo(bottom - 19);
    for (const key of ['Tab', 'Delete']) await page.keyboard.press(key);
    await expect.poll(() => page.getByRole('slider').count()).toBe(5);
    await page.keyboard.press('Enter');

    expect((await downloadTables(page))[0]).toEqual([
      ['Article Item', 'Price'],
      ['00123 Hex bolt', 1234.5],
      ['00124 Washer', 0.15],
    ]);
  });

  it('are saved for the command, loaded again, and applied to another file without their cell texts', async () => {
    const pdf = await buildLedgerPdf({ pages: 2, rowsPerPage: 5 });
    const page = await openPage();
    await selectFiles(page, { 'other.pdf': pdf });
    await openReview(page, 'ledger.pdf', pdf);
    await page.keyboard.press('n');
    await getButton(page, 'Split here').click();
    await page.locator('[data-look="seam"]').waitFor({ state: 'detached' });
    await page.getByRole('gridcell', { name: 'Wages' }).dblclick();
    await page.getByLabel('Text of the cell').fill('Salaries');
    await page.keyboard.press('Enter');
    const result = await downloadResult(page);

    await getButton(page, 'Corrections 2').click();
    const directory = createTempDirectory({
      'ledger.pdf': pdf,
      'saved.json': (await downloadFile(page, 'Save')).bytes,
    });
    await runSheetlift(directory, [
      'convert',
      'ledger.pdf',
      '--overrides',
      'saved.json',
      '--format',
      'json',
      '--out',
      'out',
    ]);
    expect(JSON.parse(readFileSync(`${directory}/out/ledger.pdf.json`, 'utf8'))).toEqual(result);

    await getButton(page, 'Remove: Page 1: split from the next page').click();
    await page.locator('[data-look="seam"]').waitFor();
    await page.getByRole('dialog').locator('[type="file"]').setInputFiles(`${directory}/saved.json`);
    await getButton(page, 'Apply to 1 file in the list').click();
    await waitForRender(page);
    await page.goBack();
    await expect.poll(() => getInnerText(getFileRow(page, 'other.pdf'))).toMatch(/2 tables.* 1 correction/);
    await expect.poll(() => getInnerText(getFileRow(page, 'ledger.pdf'))).toMatch(/2 tables.* 2 corrections/);
  });
});
