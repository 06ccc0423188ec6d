import { describe, expect, it } from 'vitest';
import { buildLedgerPdf } from '../pdf-builder/index.ts';
import { createTempDirectory } from '../temp-directory.ts';
import { buildAmbiguousPdf, buildPriceListPdf, PRICE_TEMPLATE } from './documents.ts';
import {
  downloadResult,
  dropPaths,
  getButton,
  getFileRow,
  getGridCell,
  getHighlight,
  getInnerText,
  getTab,
  isInView,
  openReview,
  runWithOptions,
  selectFiles,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

describe('conversion with changed options', () => {
  it('applies a page selection and keeps table fragments separate', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 3, rowsPerPage: 5 }));
    await runWithOptions(page, async (dialog) => {
      await dialog.getByLabel('Pages', { exact: true }).fill('2-');
      await dialog.getByLabel('Join tables').uncheck();
    });

    await expect.poll(() => getInnerText(getTab(page, 'Tables'))).toBe('Tables 2');
    expect(await getInnerText(page.locator('.panel-head > p'))).toContain('Page 2 · 5 rows · 5 columns');
  });

  it('keeps the previous result if the options are invalid for the file', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildPriceListPdf());
    await runWithOptions(page, (dialog) => dialog.getByLabel('Pages', { exact: true }).fill('7'));

    expect(await getInnerText(page.getByRole('alert'))).toMatch(/ends with page 1.*still the earlier result/);
    expect(await getGridCell(page, 'Washer').count()).toBe(1);

    await page.goBack();
    await expect.poll(() => getInnerText(getFileRow(page, 'prices.pdf'))).toContain('still the earlier result');
  });

  it('navigates from a warning to its location and resolves ambiguous numbers with a locale', async () => {
    const page = await openPage();
    await openReview(page, 'stock.pdf', await buildAmbiguousPdf());
    await getTab(page, 'Warnings').click();
    await page.getByRole('gridcell', { name: 'A picture with no text.' }).click();
    await expect.poll(() => page.getByRole('textbox', { name: 'Page' }).inputValue()).toBe('2');

    await page.getByRole('gridcell', { name: 'Numbers stay text' }).click();
    await expect.poll(() => isInView(getHighlight(page))).toBe(true);
    await getButton(page, 'Show the cells').click();
    await page.locator('[role="grid"]:focus [aria-selected]', { hasText: '1.234' }).waitFor();
    expect(await page.locator('[role="gridcell"][data-look="uncertain"]').allTextContents()).toEqual([
      '1.234',
      '2.500',
      '3.750',
    ]);
    await runWithOptions(page, (dialog) => dialog.getByLabel('Numbers and dates').selectOption('de-DE'));
    await expect.poll(() => getInnerText(getTab(page, 'Warnings'))).toBe('Warnings 1');
    await getGridCell(page, '1.234').click();
    await expect.poll(() => getInnerText(page.locator('.detail'))).toContain('Read as the number 1234 ');
  });

  it('downloads the new result if the download is requested during a run', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 3, rowsPerPage: 5 }));
    await page.route('**/jobs', (route) =>
      page
        .getByText('The download starts')
        .waitFor()
        .then(() => route.continue()),
    );
    await getButton(page, 'Options').click();
    await page.getByLabel('Join tables').uncheck();
    await getButton(page, 'Run again').click();

    expect((await downloadResult(page)).tables).toHaveLength(3);
  });

  it('lists the options that are set, applies them to an example, and resets them', async () => {
    const page = await openPage();
    await getButton(page, 'Options').click();
    await page.getByLabel('Pages', { exact: true }).fill('2');
    await getButton(page, 'Apply').click();
    const summary = page.getByRole('group', { name: 'Options that are set' });
    await summary.getByText('Pages: 2').waitFor();

    await page.getByRole('button', { name: 'Bank statement' }).click();
    await waitForRender(page);
    expect((await downloadResult(page)).source.selectedPages).toBe('2');
    await page.goBack();
    await getButton(summary, 'Reset').click();
    await getButton(summary, 'Apply to 1 file in the list').click();
    await expect.poll(() => getInnerText(getFileRow(page, 'statement.pdf'))).toContain('3 pages · 2 tables');
    expect(await summary.count()).toBe(0);
  });

  it('keeps each template that is dropped or opened, and flags a file that one does not match', async () => {
    const createTemplate = (name: string) =>
      JSON.stringify({ name, kind: 'rows', fields: { day: { labels: ['Day'] } } });
    const directory = createTempDirectory({
      'prices.json': JSON.stringify(PRICE_TEMPLATE),
      'days.json': createTemplate('days'),
      'weeks.json': createTemplate('weeks'),
    });
    const page = await openPage();
    await dropPaths(page, [`${directory}/prices.json`]);
    await page.getByText('Template: prices').waitFor();
    await getButton(page, 'Options').click();
    await page.getByRole('dialog').locator('[type="file"]').setInputFiles(`${directory}/days.json`);
    await expect.poll(() => page.locator('textarea').inputValue()).toContain('"days"');
    await dropPaths(page, [`${directory}/weeks.json`]);
    await expect.poll(() => page.locator('textarea').inputValue()).toMatch(/"prices".*"days".*"weeks"/s);
    await getButton(page, 'Apply').click();
    await page.getByText('Template: weeks').waitFor();

    await selectFiles(page, { 'list.pdf': await buildPriceListPdf() });
    const row = page.locator('li[data-state="attention"]');
    await expect.poll(() => getInnerText(row)).toMatch(/3 records.*A template matched nothing/);
  });

  it('shows warnings and template errors in German, without command-line flags', async () => {
    const page = await openPage({ locale: 'de-DE' });
    await openReview(page, 'stock.pdf', await buildAmbiguousPdf());
    await getTab(page, 'Warnungen').click();
    const text = await getInnerText(page.getByRole('grid'));
    expect(text).toContain('Tabelle 1, Spalte 2: 3 Zellen, etwa „1.234“, „2.500“, „3.750“');
    expect(text).not.toMatch(/--|\b(?:the|is|page)\b/i);

    await getButton(page, 'Optionen').click();
    await page.locator('textarea').fill('{ "name": "prices"\n  "kind": "rows" }');
    await getButton(page, 'Erneut umwandeln').click();
    await expect.poll(() => getInnerText(page.locator('#template-help'))).toBe('Zeile 2, Spalte 3: Ein Komma fehlt.');
  });

  it('reports a template syntax error before converting', async () => {
    const page = await openPage();
    await getButton(page, 'Options').click();
    await page.getByLabel('Template', { exact: true }).fill('{ "name": "prices"\n  "kind": "rows" }');
    await getButton(page, 'Apply').click();

    await expect.poll(() => getInnerText(page.getByRole('dialog'))).toContain('line 2, column 3: a comma is missing');
  });

  it('rejects duplicate template names before converting', async () => {
    const page = await openPage();
    await getButton(page, 'Options').click();
    await page.getByLabel('Template', { exact: true }).fill(JSON.stringify([PRICE_TEMPLATE, PRICE_TEMPLATE]));
    await getButton(page, 'Apply').click();

    await expect.poll(() => getInnerText(page.getByRole('dialog'))).toContain('an earlier template has this name');
  });

  it('names the web option instead of the CLI flag for an ambiguous number in a record', async () => {
    const page = await openPage();
    const fields = { item: { labels: ['Item'] }, weight: { labels: ['Weight'], type: 'number' } };
    await openReview(page, 'stock.pdf', await buildAmbiguousPdf());
    await runWithOptions(page, (dialog) =>
      dialog.getByLabel('Template', { exact: true }).fill(JSON.stringify({ ...PRICE_TEMPLATE, fields })),
    );

    await expect
      .poll(() => getInnerText(page.getByRole('grid')))
      .toMatch(/weight: The decimal mark .* Set “Numbers and dates”/);
  });

  it('extracts records with a template file and navigates to a record problem', async () => {
    const page = await openPage();
    await openReview(page, 'stock.pdf', await buildAmbiguousPdf());
    await runWithOptions(page, async (dialog) => {
      const buffer = Buffer.from(`\ufeff// Saved by an editor\r\n${JSON.stringify(PRICE_TEMPLATE)}`);
      await dialog.locator('[type="file"]').setInputFiles({ name: 'prices.json', mimeType: '', buffer });
      await expect.poll(() => dialog.getByLabel('Template', { exact: true }).inputValue()).toContain('"prices"');
    });
    await expect.poll(() => getInnerText(page.getByRole('tab', { selected: true }))).toBe('Records 3');
    expect(await getInnerText(page.locator('.about'))).toContain('3 records · 1 with problems');

    await page.locator('[data-look="problem"]').click();
    const { x, y, width, height } = await getHighlight(page).boundingBox();
    await getTab(page, 'Tables').click();
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect.poll(() => getInnerText(page.locator('.chosen-text'))).toBe('on request');
  });
});
