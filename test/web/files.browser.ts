import { basename } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import JSZip from 'jszip';
import { describe, expect, it } from 'vitest';
import { createTempDirectory } from '../temp-directory.ts';
import { buildAmbiguousPdf, buildEncryptedPdf, buildPriceListPdf } from './documents.ts';
import {
  downloadFile,
  dropPaths,
  getButton,
  getFileRow,
  getGridCell,
  getInnerText,
  selectFiles,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

describe('file list', () => {
  it('shows the result counts or the error of each file', async () => {
    const page = await openPage();
    const pdf = await buildPriceListPdf();
    await selectFiles(page, {
      'notes.pdf': 'Just some notes.',
      'prices.pdf': pdf,
      'cut.pdf': pdf.slice(0, 200),
      'empty.pdf': '',
    });

    await expect.poll(() => getInnerText(getFileRow(page, 'prices.pdf'))).toContain('1 page · 1 table · 3 rows');
    await expect.poll(() => getInnerText(getFileRow(page, 'notes.pdf'))).toContain('This is not a PDF');
    await expect.poll(() => getInnerText(getFileRow(page, 'empty.pdf'))).toContain('This is not a PDF');
    await expect.poll(() => getInnerText(getFileRow(page, 'cut.pdf'))).toContain('This PDF is damaged');

    const workbook = await downloadFile(page, 'Download Workbook');
    const parts = (await JSZip.loadAsync(workbook.bytes)).file(/\.xml$/);
    expect(workbook.name).toBe('prices.pdf.xlsx');
    expect((await Promise.all(parts.map((part) => part.async('string')))).join()).toContain('Wing nut');

    await getButton(page, 'Remove: notes.pdf').click();
    await expect.poll(() => page.getByRole('listitem').count()).toBe(3);
  });

  it('adds the PDFs of a dropped directory', async () => {
    const page = await openPage();
    const pdf = await buildPriceListPdf();
    const directory = createTempDirectory({ 'a.pdf': pdf, 'deeper/B.PDF': pdf, 'notes.txt': 'No PDF.' });
    await dropPaths(page, [directory]);

    await expect.poll(() => getButton(page, 'Review').count()).toBe(2);
    const paths = await page.getByRole('heading', { level: 3 }).allTextContents();
    expect(paths).toEqual([`${basename(directory)}/a.pdf`, `${basename(directory)}/deeper/B.PDF`]);
  });

  it('numbers files of the same name, and acts once on a double-click', async () => {
    const page = await openPage();
    for (let count = 0; count < 3; count++) await selectFiles(page, { 'a.pdf': 'No PDF.' });
    const getPaths = () => page.getByRole('heading', { level: 3 }).allTextContents();
    await expect.poll(getPaths).toEqual(['a (3).pdf', 'a (2).pdf', 'a.pdf']);

    await getButton(page, 'Remove: a (3).pdf').dblclick({ delay: 50 });
    await page.getByRole('button', { name: 'Bank statement' }).dblclick();
    await waitForRender(page);
    await page.goBack();
    await expect.poll(getPaths).toEqual(['statement.pdf', 'a (2).pdf', 'a.pdf']);
  });

  it('asks for confirmation before a reload discards the list', async () => {
    const page = await openPage({}, /dialog: beforeunload/);
    await page.getByRole('heading', { level: 1 }).click();
    await selectFiles(page, { 'prices.pdf': await buildPriceListPdf() });
    await getButton(page, 'Review').waitFor();

    const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => location.reload())]);
    expect(dialog.type()).toBe('beforeunload');
  });

  it('opens a PDF whose AES-128 password has a euro sign, and asks no password for a certificate', async () => {
    const document = await PDFDocument.load(await buildPriceListPdf());
    const plainText = Buffer.from(await document.save({ useObjectStreams: false })).toString('latin1');
    document.encrypt({ userPassword: '5\xa0', algorithm: 'AES-128', allowWeakCryptography: true });
    const page = await openPage();
    await selectFiles(page, {
      'euro.pdf': await document.save(),
      'sealed.pdf': Buffer.from(plainText.replace('/Root', '/Encrypt << /Filter /Adobe.PubSec >> /Root'), 'latin1'),
    });
    await page.getByText('locked by a certificate').waitFor();

    await page.getByLabel('Password').fill('5€');
    await page.keyboard.press('Enter');
    await getButton(page, 'Review').click();
    await waitForRender(page);
    expect(await page.locator('.paper canvas').count()).toBe(1);
  });

  it('prompts for the password of an encrypted file until it is correct, using only the keyboard', async () => {
    const page = await openPage();
    await selectFiles(page, { 'locked.pdf': await buildEncryptedPdf('sésame') });

    await page.getByLabel('Password').fill('guess');
    await page.keyboard.press('Enter');
    await page.locator('[aria-invalid="true"]:focus').waitFor();
    expect(await getInnerText(getFileRow(page, 'locked.pdf'))).toContain('That password is wrong');

    await page.keyboard.type('sésame');
    await page.keyboard.press('Enter');
    await page.locator('button:focus', { hasText: 'Review' }).waitFor();
    await page.keyboard.press('Enter');
    await waitForRender(page);
    expect(await getGridCell(page, 'Hex bolt').count()).toBe(1);
    expect(await page.locator('.paper canvas').count()).toBe(1);
  });

  it('shows distinct statuses for queued, reading and writing jobs', async () => {
    const page = await openPage();
    let status = {};
    await page.route('**/jobs/*', (route) => route.fulfill({ json: status }));
    await selectFiles(page, { 'prices.pdf': await buildPriceListPdf() });

    for (const [state, pagesDone, text] of [
      ['running', 2, 'Reading… 2 of 8 pages'],
      ['queued', 0, 'In the queue…'],
      ['running', 8, 'Writing the workbook…'],
    ]) {
      status = { state, pages: 8, pagesDone };
      await expect.poll(() => getInnerText(getFileRow(page, 'prices.pdf'))).toContain(text);
    }
  });

  it('offers the options dialog if only the selected pages have no text', async () => {
    const page = await openPage();
    await getButton(page, 'Options').click();
    await page.getByLabel('Pages', { exact: true }).fill('2');
    await getButton(page, 'Apply').click();
    await selectFiles(page, { 'stock.pdf': await buildAmbiguousPdf() });
    await page.getByText('holds no readable text').waitFor();

    await getButton(getFileRow(page, 'stock.pdf'), 'Options').click();
    await page.getByLabel('Pages', { exact: true }).fill('');
    await getButton(page, 'Run again').click();
    await expect.poll(() => getInnerText(getFileRow(page, 'stock.pdf'))).toContain('1 table');
  });

  it('opens an example with one click and returns to the list on Back', async () => {
    const page = await openPage();
    await page.getByRole('button', { name: 'Bank statement' }).click();
    await waitForRender(page);
    expect(await page.title()).toBe('statement.pdf · sheetlift');

    await page.goBack();
    await expect.poll(() => getInnerText(getFileRow(page, 'statement.pdf'))).toContain('3 pages');
  });

  it('defaults to the browser language and persists changed preferences', async () => {
    const page = await openPage({ locale: 'de-AT' });
    await getButton(page, 'PDFs auswählen').waitFor();
    await getButton(page, 'English').click();
    await getButton(page, 'Appearance: As the system').click();
    await page.reload();

    await getButton(page, 'Appearance: Light').waitFor();
    expect(await page.locator('html').getAttribute('lang')).toBe('en');
  });
});
