import { describe, expect, it } from 'vitest';
import { createSheets } from '../../../lib/core/sheets/create-sheets.ts';
import { extractTableSubject, isTitleQualifier } from '../../../lib/core/text/captions.ts';
import {
  type Block,
  buildPdf,
  createPage,
  drawHeading,
  drawParagraph,
  drawRuledTable,
} from '../../pdf-builder/index.ts';
import { assemblePages, convertPdf, readPdfPages } from '../../pdf-builder/results.ts';

const TABLE = drawRuledTable(
  [
    ['Port', '2024', '2023'],
    ['Leith', '1,200', '1,150'],
    ['Ghent', '870', '910'],
  ],
  { headerRows: 1, widths: [300, 90, 90] },
);
const PROSE = drawParagraph(
  'Freight grew in each quarter, although two cranes stood idle for much of the winter. '.repeat(3),
);

const convertTable = async (...blocks: Block[]) => (await convertPdf(await buildPdf(createPage(...blocks)))).tables[0];

describe('the caption of a table', () => {
  it.each([
    ['HARBOUR MILLS, INC. AND SUBSIDIARIES\nBALANCE SHEETS\nAt December 31, 2024\n(in millions)', 'BALANCE SHEETS'],
    ['Konzernbilanz\nHafenwerke AG\nzum 31. Dezember 2024\nin Mio. EUR', 'Konzernbilanz'],
    ['Bilan consolidé\nMoulins du Port S.A.\nExercice clos le 31 décembre 2024', 'Bilan consolidé'],
    ['合并资产负债表\n港口面粉股份有限公司\n2024年12月31日', '合并资产负债表'],
    ['Freight handled in the year ended\nand its change', 'Freight handled in the year ended and its change'],
  ])('is the title among the lines %j', async (lines, caption) => {
    expect(await convertTable(drawHeading(lines, { size: 10, align: 'centre' }), TABLE)).toMatchObject({
      caption,
      name: caption,
    });
  });

  it('is an emphasized title above a plain subtitle', async () => {
    expect((await convertTable(drawHeading('Freight'), drawParagraph('Northern ports'), TABLE)).caption).toBe(
      'Freight',
    );
  });

  it('leaves the unit to `unit`', async () => {
    expect(await convertTable(drawParagraph('Table 3: Freight\n(in thousands)'), TABLE)).toMatchObject({
      caption: 'Table 3: Freight',
      unit: 'in thousands',
    });
  });

  it('may be below the table', async () => {
    expect((await convertTable(PROSE, TABLE, drawParagraph('Table 3: Freight'))).caption).toBe('Table 3: Freight');
  });
});

describe('a table without a caption', () => {
  it('is named by the sentence that introduces it, and its sheet by the subject of that sentence', async () => {
    const introduction = 'The following table shows the freight by port:';
    const page = createPage(drawHeading('Operations'), PROSE, drawParagraph(`Both ports grew. ${introduction}`), TABLE);
    const document = assemblePages(await readPdfPages(await buildPdf(page)));
    expect(document.tables[0].caption).toBeUndefined();
    expect(document.tables[0].name).toBe(introduction);
    expect(createSheets(document).map((sheet) => sheet.name)).toContain('Table 1 Freight by port');
  });

  it('is otherwise named by its section, which may start on an earlier page', async () => {
    const pdf = await buildPdf(
      createPage(drawHeading('1 Staff'), PROSE, drawHeading('2 Freight'), PROSE),
      createPage(PROSE, TABLE),
    );
    expect((await convertPdf(pdf)).tables[0].name).toBe('Freight');
  });
});

it.each(['Sales in 2024', 'Statement of Income - Parent Company', 'Table 1', 'Debt (continued)'])(
  '"%s" is a title, not a qualifier',
  (text) => expect(isTitleQualifier(text)).toBe(false),
);

it.each([
  ['Table 7.2: Yields', 'Yields'],
  ['Lease costs were as follows (in millions):', 'Lease costs'],
  ['Die folgende Tabelle zeigt die Umsätze nach Region:', 'Umsätze nach Region'],
])('extracts the subject of "%s"', (name, subject) => expect(extractTableSubject(name)).toBe(subject));
