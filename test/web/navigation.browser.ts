import { describe, expect, it } from 'vitest';
import { buildLedgerPdf } from '../pdf-builder/index.ts';
import { buildPriceListPdf } from './documents.ts';
import {
  getButton,
  getHighlight,
  getInnerText,
  getPageInput,
  getSelectedCell,
  getTab,
  goToPage,
  isInView,
  openReview,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

describe('position in a review', () => {
  it('moves the grid cursor to a typed page, and keeps both through every change of view', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 16 }));
    await goToPage(page, 14);
    await page.getByRole('grid').press('ArrowDown');
    await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('522');

    const expectPosition = async (step: string) => {
      await waitForRender(page);
      await expect.poll(() => getPageInput(page).inputValue(), { message: step }).toBe('14');
      expect(await isInView(getSelectedCell(page)), step).toBe(true);
      expect(await isInView(getHighlight(page)), step).toBe(true);
    };
    for (const name of ['Zoom in', 'Turn the pages', 'Zoom out', 'Turn the pages']) {
      await getButton(page, name).click();
      await expectPosition(name);
    }
    for (const name of ['Outline', 'Tables']) await getTab(page, name).click();
    await expectPosition('tabs');
    await page.goBack();
    await getButton(page, 'Review').waitFor();
    await page.goForward();
    await expectPosition('Back and Forward');
    expect(await getInnerText(getSelectedCell(page))).toBe('522');
  });

  it('selects cells on the page with the arrow keys', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildPriceListPdf());
    await page.getByRole('region', { name: 'Pages' }).focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight'])
      await page.keyboard.press(key, { delay: 50 });
    await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('Washer');
  });
});

describe('finding things', () => {
  it('searches cells and lines, and steps through the matches', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildPriceListPdf());
    await page.keyboard.press('Control+f');
    await page.keyboard.type('0012');
    await expect.poll(() => getInnerText(page.getByRole('search'))).toBe('1 of 3');
    await page.keyboard.press('Shift+Enter');
    await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('00125');

    await page.getByRole('searchbox').fill('no such text');
    await expect.poll(() => getInnerText(page.getByRole('search'))).toBe('No matches');
  });

  it('names the pages of each table, and goes from seam to seam with N', async () => {
    const page = await openPage();
    await openReview(page, 'ledger.pdf', await buildLedgerPdf({ pages: 3 }));
    expect(await page.locator('.picker option').textContent()).toContain('Table 1 · Pages 1–3');

    for (const [key, after] of [
      ['n', 1],
      ['n', 2],
      ['n', 1],
      ['Shift+N', 2],
    ] as const) {
      await page.keyboard.press(key);
      await expect.poll(() => getInnerText(getSelectedCell(page))).toContain(`Page ${after} joined`);
    }
    await expect.poll(() => isInView(getHighlight(page))).toBe(true);
  });
});
