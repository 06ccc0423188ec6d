import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildAmbiguousPdf, buildEncryptedPdf, PRICE_TEMPLATE } from './documents.ts';
import { getFileRow, selectFiles, waitForRender } from './page-helpers.ts';
import { findAxeViolations, useSite } from './site-fixture.ts';

const openPage = useSite();

it.each([
  { colorScheme: 'light', locale: 'en-US', viewport: { width: 1440, height: 900 } },
  { colorScheme: 'dark', locale: 'de-DE', viewport: { width: 320, height: 740 } },
] as const)('has no axe violations: $colorScheme, $locale, $viewport.width pixels', async (contextOptions) => {
  const page = await openPage(contextOptions);
  const checkAccessibility = async (state: string) => {
    expect.soft(await findAxeViolations(page), state).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), state)
      .toBe(contextOptions.viewport.width);
  };
  const checkTabs = async (file: string) => {
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      if (await page.getByRole('grid').count()) await page.getByRole('grid').press('ArrowDown');
      await checkAccessibility(`${file}, ${await tab.textContent()}`);
    }
  };
  const openFile = async (name: string) => {
    await getFileRow(page, name).locator('[data-look="primary"]').click();
    await waitForRender(page);
  };
  await checkAccessibility('the start');

  await selectFiles(page, {
    'statement.pdf': readFileSync('examples/statement.pdf'),
    'antrag.pdf': readFileSync('examples/antrag.pdf'),
    'stock.pdf': await buildAmbiguousPdf(),
    'locked.pdf': await buildEncryptedPdf('secret'),
    'notes.pdf': 'No PDF.',
  });
  await expect.poll(() => page.locator('li:not([data-state="running"])').count()).toBe(5);
  await checkAccessibility('the files');

  await openFile('statement.pdf');
  await page.locator('.picker select').selectOption({ index: 1 });
  await page.getByRole('grid').press('PageDown');
  await checkAccessibility('a joined table');
  await page.getByRole('grid').press('F2');
  await checkAccessibility('the cell editor');
  await page.locator('.table-actions > button').first().click();
  await page.getByRole('slider').first().waitFor({ state: 'attached' });
  await checkAccessibility('the area editor');
  await page.locator('.area-form [type="submit"]').click();
  await page.locator('.correction-tools > button').last().click();
  await checkAccessibility('the corrections');
  await page.keyboard.press('Escape');
  await page.goBack();

  await openFile('antrag.pdf');
  await checkTabs('a form');
  await page.goBack();

  await openFile('stock.pdf');
  await page.getByRole('button', { name: 'Option' }).click();
  await page.locator('textarea').fill(JSON.stringify(PRICE_TEMPLATE));
  await checkAccessibility('the options');
  await page.locator('dialog [type="submit"]').click();
  await page.locator('#tab-records[aria-selected="true"]').waitFor();
  await checkTabs('a list with records and warnings');
});
