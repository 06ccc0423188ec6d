import { readPage } from '../../lib/core/read-page.ts';
import { renderPageSvg } from '../../lib/output/page-svg.ts';
import { openPdf } from '../../lib/sources/pdf/open-pdf.ts';
import {
  buildPdf,
  createPage,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRuledTable,
  drawTable,
} from '../pdf-builder/index.ts';
import { buildApplicationPdf } from './application.ts';

const createIndentedCell = (text: string) => ({ text, indent: 1 });
const createDollarCell = (text: string) => ({ text, prefix: '$' });

const RULED_PAGE = createPage(
  { size: [420, 142], margin: 14 },
  drawRuledTable(
    [
      [
        { text: 'Part', rowSpan: 2 },
        { text: 'Finish', rowSpan: 2 },
        { text: 'Price', colSpan: 2, align: 'centre' },
      ],
      ['Each', 'Per 100'],
      [{ text: 'Hex bolt', rowSpan: 2 }, 'Zinc plated, with a\nthread of full length', '0.35', '31.50'],
      ['Stainless', '0.80', '72.00'],
      ['Washer\nWing nut', 'Plain\nBrass', '0.04\n0.60', '3.60\n54.00'],
    ],
    { open: true, headerRows: 2, widths: [110, 142, 70, 70], align: ['left', 'left', 'right', 'right'] },
  ),
);

const ALIGNED_PAGE = createPage(
  { size: [420, 212], margin: 14 },
  drawHeading('Table 4: Income', { size: 10 }),
  drawParagraph('(in thousands)', { size: 9 }),
  drawTable(
    [
      ['', { text: 'Year to March', colSpan: 2, align: 'centre' }],
      ['', '2026', '2025'],
      ['Revenue:', '', ''],
      [createIndentedCell('Goods'), createDollarCell('12,480'), createDollarCell('11,930')],
      [createIndentedCell('Repairs and other services\nunder contract'), '3,105^{1}', '2,874'],
      [{ text: 'Costs', leader: true }, '(9,912)', '(9,406)'],
      ['Profit', createDollarCell('5,673'), createDollarCell('5,398')],
    ],
    {
      headerRows: 2,
      widths: [222, 85, 85],
      align: ['left', 'right', 'right'],
      padding: [8, 2],
      verticalAlign: 'bottom',
    },
  ),
  drawLine([244, 76], [398, 76]),
  drawParagraph('^{1} Includes a payment for earlier years.', { size: 8 }),
);

async function renderFirstPage(data: Uint8Array): Promise<string> {
  using pdf = await openPdf(data, { name: 'picture.pdf' });
  const content = await pdf.draw(1);
  return renderPageSvg(content, readPage(content));
}

/** Returns the manual's images by name, as `--format svg` renders them. */
export async function renderImages(): Promise<Record<string, string>> {
  return {
    ruled: await renderFirstPage(await buildPdf(RULED_PAGE)),
    aligned: await renderFirstPage(await buildPdf(ALIGNED_PAGE)),
    form: await renderFirstPage(await buildApplicationPdf()),
  };
}
