import { describe, expect, it } from 'vitest';
import { buildPdf, createPage, drawImage, drawParagraph } from '../pdf-builder/index.ts';
import { buildDamagedPdf, buildPriceListPdf, PRICE_TEMPLATE } from './documents.ts';
import { getButton, getFileRow, getGridCell, getInnerText, getTab, openReview, selectFiles } from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

/** Returns a page with one converted file whose review is not yet open. */
async function openPageWithConvertedFile() {
  const page = await openPage({}, /Failed to load resource/);
  await selectFiles(page, { 'prices.pdf': await buildPriceListPdf() });
  await getButton(page, 'Review').waitFor();
  return page;
}

describe('error handling', () => {
  it('retries a failed result request', async () => {
    const page = await openPageWithConvertedFile();
    await page.route('**/jobs/*', (route) => route.abort(), { times: 1 });
    await getButton(page, 'Review').click();
    expect(await getInnerText(page.getByRole('alert'))).toContain('The service does not answer');

    await getButton(page, 'Try again').click();
    await expect.poll(() => getGridCell(page, 'Washer').count()).toBe(1);
  });

  it('converts a file again if its result has expired', async () => {
    const page = await openPageWithConvertedFile();
    const json = { error: { code: 'not-found', message: 'There is no such job.' } };
    await page.route('**/jobs/*', (route) => route.fulfill({ status: 404, json }), { times: 1 });
    await getButton(page, 'Review').click();

    await Promise.all([page.waitForRequest(/\/jobs$/), getButton(page, 'Run again').click()]);
    await expect.poll(() => getGridCell(page, 'Washer').count()).toBe(1);
  });

  it('continues a job after the browser was offline', async () => {
    const page = await openPage({}, /Failed to load resource/);
    await page.route(
      '**/jobs/*',
      (route) =>
        page
          .context()
          .setOffline(true)
          .then(() => route.abort()),
      { times: 1 },
    );
    await selectFiles(page, { 'prices.pdf': await buildPriceListPdf() });
    await page.getByText('Trying again').waitFor();
    await page.waitForTimeout(3000);

    await page.context().setOffline(false);
    await expect.poll(() => getInnerText(getFileRow(page, 'prices.pdf'))).toContain('1 table');
  });

  it('offers to run a file again after the service has lost its result', async () => {
    const page = await openPageWithConvertedFile();
    const json = { error: { code: 'not-found', message: 'There is no such job.' } };
    await page.route('**/jobs/*', (route) => route.fulfill({ status: 404, json }), { times: 1 });
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await page.locator('li[data-state="expired"]').waitFor();

    await getButton(page, 'Run again').click();
    await expect.poll(() => page.locator('li[data-state="done"]').count()).toBe(1);
  });

  it('reports a script load failure as such, not as a PDF or template error', async () => {
    const page = await openPageWithConvertedFile();
    await page.route('**/*.js', (route) => route.abort());
    await getButton(page, 'Review').click();
    await expect.poll(() => getInnerText(page.locator('.page-pane'))).toContain('The viewer could not be loaded');

    await getButton(page, 'Options').click();
    await page.getByLabel('Template', { exact: true }).fill(JSON.stringify(PRICE_TEMPLATE));
    await getButton(page, 'Run again').click();
    await expect.poll(() => getInnerText(page.getByRole('dialog'))).toContain('The service does not answer');
  });

  it('marks a result with an unread page as incomplete', async () => {
    const page = await openPage();
    const imagePage = createPage(drawImage({ x: 0, y: 0, width: 595, height: 842 }));
    await openReview(page, 'scan.pdf', await buildPdf(createPage(drawParagraph('Cover letter')), imagePage));
    expect(await getButton(page.getByRole('alert'), 'Show the warnings').count()).toBe(1);
  });

  it('links from an incomplete result to its warnings', async () => {
    const page = await openPage();
    await openReview(page, 'prices.pdf', await buildDamagedPdf());
    await getButton(page.getByRole('alert'), 'Show the warnings').click();

    await expect.poll(() => getTab(page, 'Warnings').getAttribute('aria-selected')).toBe('true');
    expect(await getGridCell(page, 'The page is damaged.').count()).toBe(1);
  });
});
