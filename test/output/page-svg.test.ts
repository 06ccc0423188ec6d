import { expect, it } from 'vitest';
import { readPage } from '../../lib/core/read-page.ts';
import { renderPageSvg } from '../../lib/output/page-svg.ts';
import { openPdf } from '../../lib/sources/pdf/open-pdf.ts';
import { buildPdf, createPage, drawRuledTable } from '../pdf-builder/index.ts';

it('renders the words, rules, table and cells of a page, and escapes markup in its text', async () => {
  const rows = [
    ['Part', 'Price'],
    ['<script>', '1.50'],
    ['R&D', '2.50'],
  ];
  using pdf = await openPdf(await buildPdf(createPage(drawRuledTable(rows))), { name: 'a.pdf' });
  const pageContent = await pdf.draw(1);

  const svg = renderPageSvg(pageContent, readPage(pageContent));
  const countElements = (classPattern) => svg.match(new RegExp(`class="(${classPattern})"`, 'g'))?.length;
  expect([countElements('table'), countElements('cell|header'), countElements('rule')]).toEqual([1, 6, 7]);
  expect(svg).toContain('>&#60;script&#62;</text>');
  expect(svg).toContain('>R&#38;D</text>');
});
