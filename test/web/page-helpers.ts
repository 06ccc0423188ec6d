import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';

export async function selectFiles(page: Page, files: Record<string, Uint8Array | string>): Promise<void> {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(content),
  }));
  await page.locator('.drop-zone > .actions input').setInputFiles(payloads);
}

export const getFileRow = (page: Page, name: string): Locator => page.getByRole('listitem').filter({ hasText: name });
export const getButton = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole('button', { name, exact: true });
export const getGridCell = (page: Page, name: string): Locator => page.getByRole('gridcell', { name, exact: true });
export const getSelectedCell = (page: Page): Locator => page.getByRole('gridcell', { selected: true });

/** Waits until the result is shown and each visible page is rendered. */
export async function waitForRender(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector('.outlines') && !document.querySelector('.paper[aria-busy="true"], .progress'),
  );
}

export async function openReview(page: Page, name: string, pdf: Uint8Array): Promise<void> {
  await selectFiles(page, { [name]: pdf });
  await getFileRow(page, name).locator('[data-look="primary"]').click();
  await waitForRender(page);
}

export async function downloadFile(page: Page, name: string): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent('download'), getButton(page, name).click()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export const getInnerText = async (locator: Locator): Promise<string> =>
  (await locator.innerText()).replace(/\s+/g, ' ');

export const getTab = (page: Page, name: string): Locator => page.getByRole('tab', { name });

/** Calls `editOptions` on the options dialog, submits it and waits for the conversion to finish. */
export async function runWithOptions(page: Page, editOptions: (dialog: Locator) => Promise<unknown>): Promise<void> {
  await getButton(page, 'Options').click();
  await editOptions(page.getByRole('dialog'));
  await Promise.all([page.waitForRequest(/\/jobs$/), getButton(page, 'Run again').click()]);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await waitForRender(page);
}

/** Returns the outline of the selected item in the page pane. */
export const getHighlight = (page: Page): Locator => page.locator('.outlines .chosen');

/** Returns true if the centre of the element at `locator` is on the screen and not scrolled out of its pane. */
export const isInView = (locator: Locator): Promise<boolean> =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).includes(element);
  });

/** Clicks at (`x`, `y`), in PDF points, on page `pageNumber`. */
export async function clickOnPage(page: Page, pageNumber: number, [x, y]: [number, number]): Promise<void> {
  await goToPage(page, pageNumber);
  const outlines = page
    .locator('.page', { has: page.getByRole('img', { name: `Page ${pageNumber}`, exact: true }) })
    .locator('svg');
  const scale = await outlines.evaluate((svg: SVGSVGElement) => svg.clientWidth / svg.viewBox.baseVal.width);
  await outlines.click({ position: { x: x * scale, y: y * scale } });
}

export const getBoxCentre = ([left, top, right, bottom]: number[]): [number, number] => [
  (left + right) / 2,
  (top + bottom) / 2,
];

/** Drops the files or directories at `paths` on the centre of the window. */
export async function dropPaths(page: Page, paths: string[]): Promise<void> {
  const cdpSession = await page.context().newCDPSession(page);
  const drag = { x: 720, y: 400, data: { items: [], files: paths, dragOperationsMask: 1 } };
  await cdpSession.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await page.getByText('Drop to convert').waitFor({ state: 'attached' });
  await cdpSession.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
}

export const getPageInput = (page: Page): Locator => page.getByRole('textbox', { name: 'Page', exact: true });

export async function goToPage(page: Page, pageNumber: number): Promise<void> {
  await getPageInput(page).fill(String(pageNumber));
  await page.keyboard.press('Enter');
}

export const downloadResult = async (page: Page) =>
  JSON.parse(String((await downloadFile(page, 'Download JSON')).bytes));
