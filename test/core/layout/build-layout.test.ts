import { describe, expect, it } from 'vitest';
import { buildLayout } from '../../../lib/core/layout/build-layout.ts';
import { sortInReadingOrder } from '../../../lib/core/layout/reading-order.ts';
import { joinWrappedLines } from '../../../lib/core/text/line-text.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import {
  buildPdf,
  createPage,
  drawColumns,
  drawHeading,
  drawLine,
  drawOperators,
  drawParagraph,
  drawText,
} from '../../pdf-builder/index.ts';

async function buildTestLayout(...content) {
  using pdf = await openPdf(await buildPdf(createPage(...content)), { name: 'test.pdf' });
  const pageContent = await pdf.draw(1);
  return buildLayout(pageContent);
}

const getPhraseTexts = async (...content) => (await buildTestLayout(...content)).phrases.map((phrase) => phrase.text);
const position = { x: 60, y: 100 };

describe('phrases', () => {
  it('are ordered by word position, not by drawing order', async () => {
    expect(
      await getPhraseTexts(
        drawText('bolt', { x: 81, y: 100 }),
        drawText('12', { x: 200, y: 100 }),
        drawText('Hex', position),
      ),
    ).toEqual(['Hex bolt', '12']);
  });

  it('merge sparse dots into one leader, unless the dots are a column apart', async () => {
    const drawDots = (pitch: number) => [0, 1, 2, 3].map((i) => drawText('.', { x: 60 + pitch * i, y: 100 }));
    expect(await getPhraseTexts(...drawDots(14))).toEqual(['....']);
    expect(await getPhraseTexts(...drawDots(30))).toEqual(['.', '.', '.', '.']);
  });

  it.each([96, 98, 100, 102])('end where a cell that ends at x = %i clips its text', async (cellRight) => {
    const phraseTexts = await getPhraseTexts(
      drawOperators(`q 0 0 ${cellRight} 842 re W n`),
      drawText('Museum friends', position),
      drawOperators('Q'),
      drawText('Roof', { x: cellRight + 2, y: 100 }),
    );
    expect(phraseTexts).toEqual([expect.stringMatching(/^Museum ?f?$/), 'Roof']);
  });

  it('continue across the clips of two cells that each show a part of them', async () => {
    const drawClipped = (left) => [
      drawOperators(`q ${left} 0 83 842 re W n`),
      drawText('Museum friends', position),
      drawOperators('Q'),
    ];
    expect(await getPhraseTexts(...drawClipped(0), ...drawClipped(83))).toEqual(['Museum friends']);
  });

  it('end after text that overflows a rule, where the next cell overprints it', async () => {
    expect(
      await getPhraseTexts(
        drawText('Museum', position),
        drawLine([92, 90], [92, 104]),
        drawText('Roof', { x: 94, y: 100 }),
      ),
    ).toEqual(['Museum', 'Roof']);
  });

  it.each([100, 108, 116])('stay whole under an amount that is printed over them at x = %i', async (x) => {
    const phraseTexts = await getPhraseTexts(
      drawText('Rail fare to the coast and back', position),
      drawText('412.60', { x, y: 100 }),
    );
    expect(phraseTexts).toEqual(['Rail fare to the coast and back', '412.60']);
  });

  it('are split between wrapped headings that almost touch, if each is drawn as a whole', async () => {
    const drawWrapped = (top, x) => [drawText(top, { x, y: 88 }), drawText('method', { x, y: 100 })];
    expect(await getPhraseTexts(...drawWrapped('Any', 60), ...drawWrapped('Folk', 97))).toEqual([
      'Any',
      'Folk',
      'method',
      'method',
    ]);
  });

  it('are split at a vertical rule', async () => {
    expect(
      await getPhraseTexts(
        drawText('Hex', position),
        drawLine([80, 90], [80, 104]),
        drawText('bolt', { x: 82, y: 100 }),
      ),
    ).toEqual(['Hex', 'bolt']);
  });

  it('convert raised marks to superscripts, but not ordinal suffixes', async () => {
    expect(await getPhraseTexts(drawText('24.91^{2} on the 1^{st}', position))).toEqual(['24.91² on the 1st']);
  });

  it('include a footnote mark that is in a separate column', async () => {
    const result = await getPhraseTexts(
      drawParagraph('Income of the group in the year'),
      drawText('816', position),
      drawText('(d)', { x: 88, y: 95, size: 6 }),
    );
    expect(result).toContain('816⁽ᵈ⁾');
  });

  it('exclude smaller text that overprints their end', async () => {
    const overprinted = [drawText('48.00', { x: 60, y: 100 }), drawText('2/5', { x: 81, y: 98.4, size: 8.5 })];
    expect((await getPhraseTexts(...overprinted)).sort()).toEqual(['2/5', '48.00']);
  });

  it('merge the letters of a letter-spaced heading', async () => {
    const letters = [...'HOHO'].map((letter, i) => drawText(letter, { x: 60 + 10 * i, y: 100 }));
    expect(await getPhraseTexts(...letters)).toEqual(['HOHO']);
  });

  it('have right-to-left text in logical order, with numbers left to right', async () => {
    expect(await getPhraseTexts(drawText('יש 47 ספרים', position))).toEqual(['יש 47 ספרים']);
  });

  it('exclude watermarks', async () => {
    const prose = drawParagraph('The goods remain ours until they have been paid for in full. '.repeat(30));
    const layout = await buildTestLayout(
      prose,
      drawText('DRAFT', { x: 150, y: 300, size: 60, angle: 315 }),
      drawText('COPY', { x: 150, y: 150, size: 60, colour: 0xcccccc }),
    );
    expect(layout.watermarks.map((phrase) => phrase.text)).toEqual(['DRAFT', 'COPY']);
    expect(layout.phrases.filter((phrase) => /DRAFT|COPY/.test(phrase.text))).toEqual([]);
  });

  it('are unrotated on a page whose content is rotated by 90 degrees', async () => {
    const layout = await buildTestLayout({ sideways: 90 }, drawText('Hex bolt', position));
    expect(layout).toMatchObject({ rotation: 90, phrases: [{ text: 'Hex bolt', rotation: 0 }] });
  });
});

it('orders a page column by column, after a heading that spans both columns', async () => {
  const drawColumn = (word) => [drawParagraph(`${word} `.repeat(40))];
  const { phrases } = await buildTestLayout(
    drawHeading('Title that runs right across both of the columns on this page'),
    drawColumns(drawColumn('left'), drawColumn('right')),
  );
  expect([...new Set(sortInReadingOrder(phrases).map((phrase) => phrase.words[0].text))]).toEqual([
    'Title',
    'left',
    'right',
  ]);
  expect(sortInReadingOrder(phrases).findLastIndex((phrase) => phrase.text.startsWith('left'))).toBeLessThan(
    sortInReadingOrder(phrases).findIndex((phrase) => phrase.text.startsWith('right')),
  );
});

it.each([
  ['Hex bolt,\nzinc plated', 'Hex bolt, zinc plated'],
  ['non-\nferrous', 'non-ferrous'],
  ['Ein-\nund Ausfuhr', 'Ein- und Ausfuhr'],
  ['流动\n资产', '流动资产'],
  ['100\n200', '100\n200'],
])('unwraps %j', (printed, expected) => {
  expect(joinWrappedLines(printed)).toBe(expected);
});
