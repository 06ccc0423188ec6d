import { describe, expect, it } from 'vitest';
import { buildLedgerPdf, buildPdf, createPage, drawRuledTable } from '../pdf-builder/index.ts';
import { buildPriceListPdf } from './documents.ts';
import {
  clickOnPage,
  downloadFile,
  downloadResult,
  getBoxCentre,
  getButton,
  getGridCell,
  getHighlight,
  getInnerText,
  getSelectedCell,
  getTab,
  isInView,
  openReview,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

describe('review screen', () => {
  it('synchronizes the selected cell between the grid and the page', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 4 }));

    await page.getByRole('grid').press('Control+End');
    await expect.poll(() => isInView(getHighlight(page))).toBe(true);
    expect(await getInnerText(page.locator('.detail'))).toMatch(/Read as the number [\d.]+ Page 4 Edit$/);

    const target = (await downloadResult(page)).tables[0].cells.find(({ row, col }) => row === 50 && col === 2);
    await clickOnPage(page, target.page, getBoxCentre(target.box));
    await expect.poll(() => getInnerText(getSelectedCell(page))).toBe(target.text);
    expect(await isInView(getSelectedCell(page))).toBe(true);
  });

  it('synchronizes the selected field between the grid and the page', async () => {
    const page = await openPage();
    await page.getByRole('button', { name: 'Application form' }).click();
    await waitForRender(page);
    await getGridCell(page, 'Postleitzahl').click();
    await expect.poll(() => isInView(getHighlight(page))).toBe(true);

    const target = (await downloadResult(page)).fields.find(({ type }) => type === 'signature');
    await getTab(page, 'Outline').click();
    await clickOnPage(page, target.page, getBoxCentre(target.box));
    await expect.poll(() => getInnerText(page.locator('[data-chosen]'))).toContain(target.label);
    expect(await getTab(page, 'Fields').getAttribute('aria-selected')).toBe('true');
  });

  it('shows a separator row with the reasons at each join', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 2, rowsPerPage: 6 }));

    const rows = await page.getByRole('row').allTextContents();
    expect(rows).toHaveLength(14);
    expect(rows[7]).toMatch(/^Page 1 joined to page 2.*The header is repeated/s);
    expect(await page.locator('.outlines .seams').count()).toBe(2);
  });

  it('renders only the visible rows and pages', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 120 }));
    await page.getByRole('grid').press('Control+End');
    await page.getByRole('img', { name: 'Page 120' }).waitFor();
    await expect.poll(() => isInView(getGridCell(page, '4800'))).toBe(true);

    expect(await page.getByRole('row').count()).toBeLessThan(80);
    expect(await page.locator('.page').count()).toBeLessThan(5);
  });

  it('sizes cells so that no text is clipped', async () => {
    const longText =
      'Hexagon head bolts of hot-dip galvanised steel, WITH WASHERS AND WING NUTS, in boxes of a hundred';
    const rows = [['Article number of the maker', 'Description', 'Hinweis', '说明', 'Price']];
    for (let wordCount = 1; wordCount < 16; wordCount++) {
      const text = longText.split(' ').slice(0, wordCount).join(' ');
      rows.push([
        `A-${wordCount}`,
        text,
        'Schraubenmutternverpackung',
        '六角头螺栓镀锌'.slice(0, wordCount),
        '1,234,567.80',
      ]);
    }
    const page = await openPage({ viewport: { width: 900, height: 900 } });
    await openReview(page, 'bolts.pdf', await buildPdf(createPage({ size: [1200, 842] }, drawRuledTable(rows))));

    const clipped = await page
      .locator('[aria-colindex]')
      .evaluateAll((cells) =>
        cells
          .filter((element) => element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth)
          .map((element) => element.textContent),
      );
    expect(await page.getByRole('row').count()).toBeGreaterThan(10);
    expect(clipped).toEqual([]);
  });

  it("shows a form's help texts without horizontal scrolling at 1280 pixels", async () => {
    const page = await openPage({ viewport: { width: 1280, height: 720 } });
    await page.getByRole('button', { name: 'Application form' }).click();
    await page.getByRole('columnheader', { name: 'Help text' }).waitFor();
    expect(await page.getByRole('grid').evaluate((grid) => grid.scrollWidth - grid.clientWidth)).toBe(0);
  });

  it('supports keyboard navigation of tabs and cells', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildPriceListPdf());

    await getTab(page, 'Tables').press('ArrowRight');
    await page.locator('[role="tab"][aria-selected="true"]:focus', { hasText: 'Outline' }).waitFor();
    await page.keyboard.press('Home');
    await page.getByRole('grid', { name: 'Table 1' }).focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
    await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('Washer');
  });

  it('exports the result as JSON, and a table as CSV or to the clipboard', async () => {
    const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    await openReview(page, 'prices.pdf', await buildPriceListPdf());

    expect((await downloadResult(page)).source.name).toBe('prices.pdf');
    const csv = await downloadFile(page, 'Download CSV');
    expect(csv.name).toBe('prices.pdf.table-1.csv');
    expect(String(csv.bytes)).toMatch(/^\ufeffArticle,Item,Price\r\n00123,Hex bolt,1234.5\r\n/);

    await getButton(page, 'Copy').click();
    await page.getByText('Copied.').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('00123\tHex bolt\t1234.5\n');

    await getGridCell(page, '1,234.50').click();
    await page.keyboard.press('Control+c');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('1234.5');
  });

  it('escapes HTML in the text and the file name of a PDF', async () => {
    const texts = ['<script>alert(1)</script>', '<img src=x onerror=alert(2)>', '<b>bold</b> &amp;', '=HYPERLINK("x")'];
    const name = '<img src=y onerror=alert(3)>.pdf';
    const page = await openPage();
    await openReview(
      page,
      name,
      await buildPdf(createPage(drawRuledTable([['Kind', '<i>Text</i>'], ...texts.map((text) => ['Sample', text])]))),
    );

    for (const text of texts) {
      await getGridCell(page, text).click();
      await expect.poll(() => getInnerText(page.locator('.chosen-text'))).toBe(text);
    }
    expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(name);
    expect(await page.locator('body :is(script, img, b, i)').count()).toBe(0);
    expect(String((await downloadFile(page, 'Download CSV')).bytes)).toContain(`"'=HYPERLINK(""x"")"`);
  });
});
