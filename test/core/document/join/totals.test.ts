import { expect, it } from 'vitest';
import { buildPdf, createPage, drawParagraph, drawRuledTable } from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';

const HEADER = ['Item', 'Amount'];
const STYLE = { widths: [200, 80], align: ['left', 'right'] } as const;
const SENTENCE = 'All of the following amounts were approved by the committee at its meeting in the spring.';

/** Converts two fragments that a paragraph separates. The second has `rowCount` amounts of 10.25, and a total. */
async function convertFragments(rowCount: number, total: string) {
  const upperRows = [HEADER, ['Rent', '1,200.50'], ['Power', '183.40'], ['Water', '61.15']];
  const lowerRows = [HEADER, ...Array.from({ length: rowCount }, () => ['Postage', '10.25']), ['Total', total]];
  const pages = [
    createPage(drawRuledTable(upperRows, STYLE)),
    createPage(drawParagraph(SENTENCE), drawRuledTable(lowerRows, STYLE)),
  ];
  return convertPdf(await buildPdf(...pages));
}

it.each([
  [2, '1,465.55'],
  [12, '1,568.05'],
])('joins %i rows despite the text before them, if their total includes the earlier page', async (rowCount, total) => {
  const { tables, checks } = await convertFragments(rowCount, total);
  expect(tables).toMatchObject([{ joins: [{ reasons: expect.arrayContaining(['total-spans-break']) }] }]);
  expect(checks).toMatchObject([{ kind: 'column-total', passed: true }]);
});

it('does not join them if their total is their own', async () => {
  expect((await convertFragments(2, '20.50')).tables).toHaveLength(2);
});
