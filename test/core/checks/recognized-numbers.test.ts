import { expect, it } from 'vitest';
import { getWorkbookMessages } from '../../../lib/core/sheets/messages.ts';
import { createTableSheet } from '../../../lib/core/sheets/table-sheet.ts';
import { toResult } from '../../../lib/output/to-result.ts';
import { buildPdf, createPage, drawRuledTable } from '../../pdf-builder/index.ts';
import { assemblePages, readPdfPages } from '../../pdf-builder/results.ts';

/** The last is the total of the others, which shows that its row is one of totals. */
const QUANTITIES = ['112', '347', '58', '291', '808'];

/** Assembles a column of `amounts` as if OCR had read them, with `confidences` by text and otherwise with certainty. */
async function assembleColumn(
  amounts: string[],
  confidences: Record<string, number>,
  { lastLabel = 'Fuel', templates = [] } = {},
) {
  const rows = amounts.map((amount, i) => [
    i === amounts.length - 1 ? lastLabel : `Item ${'ABCDE'[i]}`,
    amount,
    QUANTITIES[i],
  ]);
  const [page] = await readPdfPages(
    await buildPdf(createPage(drawRuledTable([['Item', 'Amount', 'Litres'], ...rows], { headerRows: 1 }))),
  );
  const cells = page.tables[0].cells.map((cell) => ({ ...cell, confidence: confidences[cell.text] ?? 1 }));
  return assemblePages([{ ...page, tables: [{ ...page.tables[0], cells }] }], { templates });
}

const listUncertain = (document) =>
  toResult(document).tables[0].cells.flatMap(({ text, type, uncertain }) => (uncertain && type === 'text' ? text : []));

it.each([
  ['a low confidence', '67.90', 0.4, ['67.90']],
  ['a middling confidence and an unusual format', '6790', 0.8, ['6790']],
  ['the other separator, however confident', '67,90', 1, ['67,90']],
  ['three decimals that may be thousands, however confident', '2.127', 1, ['2.127']],
  ['a middling confidence and the usual format', '67.90', 0.8, []],
  ['a high confidence and an unusual format', '68', 0.95, []],
])('decides on a number with %s', async (_, text, confidence, expected) => {
  expect(listUncertain(await assembleColumn(['12.50', '40.25', '8.75', text], { [text]: confidence }))).toEqual(
    expected,
  );
});

it('takes no recognized dash for a zero', async () => {
  const { cells } = toResult(await assembleColumn(['1,212.50', '4,040.25', '-', '2,008.75'], {})).tables[0];
  expect(cells.find(({ text }) => text === '-')).toMatchObject({ type: 'text' });
});

it('keeps the doubtful amounts of a total that fails as text', async () => {
  const getUncertain = async (amount: string) =>
    listUncertain(
      await assembleColumn(['12.50', '40.25', '8.75', amount, '95.00'], { [amount]: 0.8 }, { lastLabel: 'Total' }),
    );
  expect([await getUncertain('33.50'), await getUncertain('38.50')]).toEqual([[], ['38.50']]);
});

it('warns of an uncertain number, marks it in the workbook, and keeps it out of records', async () => {
  const templates = [
    {
      name: 'costs',
      kind: 'rows',
      fields: { item: { labels: ['Item'] }, amount: { labels: ['Amount'], type: 'number' } },
    },
  ];
  const document = await assembleColumn(['12.50', '40.25', '67.90'], { '67.90': 0.4 }, { templates });
  expect(document.warnings).toContainEqual(
    expect.objectContaining({ code: 'uncertain-number', page: 1, table: 0, col: 1 }),
  );
  const rows = [...createTableSheet(document.tables[0], 'Costs', getWorkbookMessages('en')).rows()];
  expect(rows.at(-1).cells[1]).toMatchObject({ value: '67.90', styleName: 'problem' });
  expect([...document.records()].at(-1).problems).toMatchObject([{ code: 'uncertain-number', field: 'amount' }]);
});
