import { describe, expect, it } from 'vitest';
import { toComparisonKey } from '../../../../lib/core/text/cell-text.ts';
import { generateDocument } from '../../../fit/headings/generate-document.ts';
import {
  type Block,
  buildPdf,
  createGap,
  createPage,
  drawAt,
  drawHeading,
  drawLine,
  drawParagraph,
  drawRunningHeader,
  drawText,
} from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { drawTagged } from '../../../pdf-builder/tags.ts';

const PROSE = drawParagraph(
  'Freight grew in each quarter, although two cranes stood idle for much of the winter. '.repeat(4),
);

/** Returns the titles of the sections among `blocks`, which follow a page of prose. */
async function getSectionTitles(...blocks: Block[]): Promise<string[]> {
  const { sections } = await convertPdf(await buildPdf(createPage(PROSE), createPage(...blocks)));
  return sections.map((section) => section.title);
}

describe('a heading is detected', () => {
  it.each([
    ['a section number alone', drawParagraph('2.1 Bulk goods')],
    ['a number and italics', drawParagraph('3. Bulk goods', { italic: true })],
    ['an underline', drawAt({ y: 120 }, drawParagraph('Bulk goods'), drawLine([56, 131], [105, 131]))],
    ['a tag alone', drawTagged('H2', drawParagraph('Bulk goods'))],
  ])('by %s', async (_, heading) => {
    const titles = await getSectionTitles(PROSE, heading, drawAt({ y: 140 }, PROSE));
    expect(titles).toEqual([expect.stringMatching(/Bulk goods$/)]);
  });

  it('with its hanging number', async () => {
    const style = { bold: true, size: 12, y: 135 };
    const blocks = [
      PROSE,
      drawText('1.1', { ...style, x: 56 }),
      drawText('Bulk goods', { ...style, x: 100 }),
      drawAt({ y: 145 }, PROSE),
    ];
    expect((await convertPdf(await buildPdf(createPage(...blocks)))).sections).toMatchObject([
      { number: '1.1', title: 'Bulk goods' },
    ]);
  });

  it('at the bottom of a page, by the style of the other headings', async () => {
    const drawStyled = (title: string) => drawHeading(title, { size: 10, font: 'serif' });
    const titles = ['Freight', 'Passengers', 'Staff', 'Cranes', 'Berths', 'Pilots'];
    const sections = titles.flatMap((title) => [drawStyled(title), PROSE]);
    expect(await getSectionTitles(PROSE, drawStyled('Outlook'))).toEqual([]);
    expect(await getSectionTitles(PROSE, ...sections, drawStyled('Outlook'))).toEqual([...titles, 'Outlook']);
  });
});

describe('no heading is detected', () => {
  it.each([
    [
      'a running header that occurs once',
      [drawRunningHeader('HARBOUR AUTHORITY', { bold: true, size: 10 }), createGap(20), PROSE],
    ],
    [
      'a bold sentence',
      [PROSE, drawParagraph('Never stand below a crane while it lifts a container.', { bold: true }), PROSE],
    ],
    ['a paragraph that is tagged as a heading', [drawTagged('H1', PROSE), PROSE]],
    ['a caption', [PROSE, drawHeading('Figure 2: Freight by quarter', { size: 10 }), PROSE]],
  ])('in %s', async (_, blocks) => {
    expect(await getSectionTitles(...blocks)).toEqual([]);
  });

  it('in the entries of a table of contents', async () => {
    const entries = ['Freight', 'Containers', 'Bulk goods', 'Passengers', 'Ferries', 'Cruises'].flatMap(
      (title, index) => {
        const style = { y: 130 + 30 * index, bold: index % 3 === 0 };
        return [
          drawText(title, { ...style, x: 56 }),
          drawText(`${3 + 4 * index}`, { ...style, x: 539, align: 'right' }),
        ];
      },
    );
    expect(await getSectionTitles(createGap(20), drawHeading('Contents', { size: 18 }), ...entries)).toEqual([
      'Contents',
    ]);
  });
});

describe('the title of a document', () => {
  const firstPage = createPage(drawHeading('Harbour Report', { size: 22 }), PROSE, drawHeading('Freight'), PROSE);

  it('is the most prominent heading of its first page', async () => {
    expect((await convertPdf(await buildPdf(firstPage))).title).toBe('Harbour Report');
  });

  it('is the largest text of a cover page', async () => {
    const cover = createPage(
      createGap(200),
      drawHeading('Annual Review', { size: 30 }),
      drawHeading('Port of Leith', { size: 16 }),
    );
    expect((await convertPdf(await buildPdf(cover, firstPage))).title).toBe('Annual Review');
  });

  it('is absent if another heading has its style, or if the first page is not selected', async () => {
    const pdf = await buildPdf(firstPage, createPage(drawHeading('Outlook', { size: 22 }), PROSE));
    expect((await convertPdf(pdf)).title).toBeUndefined();
    expect((await convertPdf(pdf, { pages: '2' })).title).toBeUndefined();
  });
});

it('finds most headings of generated documents that the models were not fitted on', async () => {
  let [matchCount, totalCount] = [0, 0];
  for (let seed = 5000; seed < 5015; seed++) {
    const { pdf, headings } = await generateDocument(seed);
    const { title, sections } = await convertPdf(pdf);
    const actual = [title, ...sections.map(({ number = '', title }) => number + title)]
      .filter(Boolean)
      .map(toComparisonKey);
    matchCount += headings.filter(({ text }) => actual.includes(toComparisonKey(text))).length;
    totalCount += headings.length + actual.length;
  }
  expect((2 * matchCount) / totalCount).toBeGreaterThan(0.8);
});
