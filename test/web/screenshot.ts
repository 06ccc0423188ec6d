/** Captures the README's screenshot. Run `npm run build` first. */
import { join } from 'node:path';
import { waitForRender } from './page-helpers.ts';
import { openSite } from './site.ts';

const site = await openSite();
try {
  const { page } = await site.openPage({ viewport: { width: 1360, height: 828 }, deviceScaleFactor: 1.5 });
  await page.getByRole('button', { name: 'Bank statement' }).click();
  await waitForRender(page);
  await page.getByRole('combobox', { name: 'Table' }).selectOption({ index: 1 });

  // Select the first amount after the first join, with the page break visible in both panes.
  const joinRow = page.locator('[data-look="seam"]').first();
  await joinRow.click();
  for (const key of ['ArrowDown', 'End']) await page.keyboard.press(key);
  await page.getByRole('grid').evaluate((grid) => {
    const rows = [...grid.querySelectorAll<HTMLElement>('[role="row"]')];
    const [header, selectedIndex] = [grid.firstElementChild, rows.findIndex((row) => row.matches('[data-chosen]'))];
    grid.scrollTop = rows[selectedIndex - 8].offsetTop - header.clientHeight;
  });
  await page.locator('.outlines .chosen').evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await page.locator('.pages').evaluate((pages) => pages.scrollBy(0, -60));
  await page.mouse.move(0, 0);
  await waitForRender(page);
  await page.screenshot({ path: join(import.meta.dirname, '../../docs/images/review.png') });
} finally {
  await site.close();
}
