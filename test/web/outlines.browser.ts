import { PDFName } from '@cantoo/pdf-lib';
import { expect, it } from 'vitest';
import { buildPdf, createPage, drawRuledTable, type PageSetup, withPdfLib } from '../pdf-builder/index.ts';
import { PRICES } from './documents.ts';
import {
  getButton,
  getGridCell,
  getHighlight,
  getInnerText,
  getSelectedCell,
  isInView,
  openReview,
  waitForRender,
} from './page-helpers.ts';
import { useSite } from './site-fixture.ts';

const openPage = useSite();

const unevenCrop = withPdfLib((page) => page.setCropBox(10, 25, page.getWidth() - 40, page.getHeight() - 30));
const largeUnit = withPdfLib((page, { context }) => page.node.set(PDFName.of('UserUnit'), context.obj(2)));

/** Returns the bounding box of the yellow pixels of `canvas`, in screen coordinates. */
function getYellowBounds(canvas: HTMLCanvasElement): number[] {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[4 * pixel] - data[4 * pixel + 2] < 100) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const canvasRect = canvas.getBoundingClientRect();
  return [left, top, right, bottom].map(
    (edge, index) => (index % 2 ? canvasRect.y : canvasRect.x) + (edge * canvasRect.width) / width,
  );
}

it.each<[string, PageSetup, ...(typeof unevenCrop)[]]>([
  ['an unrotated page', {}],
  ['a page rotated by 90° and cropped', { rotate: 90, crop: 40 }],
  ['a page rotated by 180° and cropped unevenly', { rotate: 180 }, unevenCrop],
  ['a page rotated by 270° and cropped unevenly', { rotate: 270 }, unevenCrop],
  ['a page with a rotated table', { sideways: 270, crop: 20 }],
  ['a page with a UserUnit', { rotate: 90, sideways: 90 }, largeUnit],
])('outlines a cell at its rendered position on %s', async (_, setup, ...edits) => {
  const rows = PRICES.map((row) => row.map((text) => (text === 'Washer' ? { text, fill: 0xffee44 } : text)));
  const page = await openPage();
  await openReview(page, 'prices.pdf', await buildPdf(createPage(setup, drawRuledTable(rows), ...edits)));
  await getGridCell(page, 'Washer').click();
  await waitForRender(page);

  const { x, y, width, height } = await getHighlight(page).evaluate((path) => path.getBoundingClientRect().toJSON());
  const renderedBounds = await page.locator('.paper canvas').evaluate(getYellowBounds);
  const deviations = [x, y, x + width, y + height].map((edge, index) => Math.abs(edge - renderedBounds[index]));
  // The tolerance in pixels covers the outline's margin of 1.5 points and the rule that overlaps the edge of the fill.
  expect(Math.max(...deviations)).toBeLessThan(3);

  await getGridCell(page, 'Wing nut').click();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('Washer');
});

it('keeps the selection of both panes synchronized after rotating and zooming', async () => {
  const page = await openPage();
  await openReview(page, 'prices.pdf', await buildPdf(createPage({ sideways: 270 }, drawRuledTable(PRICES))));
  for (const name of ['Turn the pages', 'Zoom in', 'Zoom in']) await getButton(page, name).click();
  await getGridCell(page, 'Washer').click();
  await expect.poll(() => isInView(getHighlight(page))).toBe(true);

  const { x, y, width, height } = await getHighlight(page).evaluate((path) => path.getBoundingClientRect().toJSON());
  expect(width).toBeGreaterThan(height);
  await page.mouse.click(x + width / 2, y + height * 1.3);
  await expect.poll(() => getInnerText(getSelectedCell(page))).toBe('Wing nut');
});
