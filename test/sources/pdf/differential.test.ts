// Compares our reader with pdf.js's public `getTextContent`, which shares only the object parser and font tables with it.
import { join } from 'node:path';
import * as fc from 'fast-check';
import { getDocument, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { expect, it } from 'vitest';
import { ASCENT_RATIO } from '../../../lib/core/model/page-content.ts';
import { PDFJS_DIRECTORY } from '../../../lib/sources/pdf/pdfjs/core-source.ts';
import { buildPdf, buildPdfWithSetup, createPage, drawParagraph, drawRuledTable } from '../../pdf-builder/index.ts';
import { buildRawPdf, createStream, readFirstPage, showString } from './raw-pdf.ts';

const POSITION_TOLERANCE_PT = 0.05;

/** Returns the non-empty text items of the first page, with their origin on the displayed page. */
async function readTextItems(data, password) {
  const cMapUrl = `${join(PDFJS_DIRECTORY, 'cmaps')}/`;
  const task = getDocument({ data: new Uint8Array(data), password, cMapUrl, verbosity: 0 });
  const page = await (await task.promise).getPage(1);
  const { transform } = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  await task.destroy();
  return items
    .map((item) => ({ text: item.str.replaceAll(' ', ''), origin: Util.transform(transform, item.transform).slice(4) }))
    .filter(({ text }) => text);
}

/** Asserts that both readers give the same characters, and that each text item starts at the origin of our glyph. */
async function expectSameText(data, password?) {
  const items = await readTextItems(data, password);
  const glyphs = (await readFirstPage(data, password)).glyphs.filter(({ text }) => text !== ' ');
  expect(items).not.toEqual([]);
  expect(glyphs.map(({ text }) => text).join('')).toBe(items.map(({ text }) => text).join(''));
  let glyphIndex = 0;
  for (const { text, origin } of items) {
    const { left, top, size } = glyphs[glyphIndex];
    expect(Math.hypot(left - origin[0], top + ASCENT_RATIO * size - origin[1])).toBeLessThan(POSITION_TOLERANCE_PT);
    glyphIndex += text.length;
  }
}

it('agrees on tables in any script, rotation and crop', async () => {
  const cell = fc.constantFrom('1,234.56', '(70)', 'Größe', 'Итого', '中文', '24.91^{2}', 'two words', '€ 5');
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
  const setup = fc.record({ rotate: fc.constantFrom(0, 90, 180, 270), crop: fc.nat(30) });
  const style = fc.record({ size: fc.integer({ min: 6, max: 14 }), bold: fc.boolean() });
  const property = fc.property(setup, rows, style, async (pageSetup, tableRows, tableStyle) =>
    expectSameText(await buildPdf(createPage(pageSetup, drawRuledTable(tableRows, tableStyle)))),
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

it('agrees on any sequence of text operators', async () => {
  const operator = fc.constantFrom(
    ...['0.5 Tc', '2 Tw', '80 Tz', '14 TL', '3 Ts', '/F 8 Tf', '1 0 0 1 3 -2 cm'],
    ...['4 -11 TD (a b) Tj', "(c) '", '1 0.2 (d e) "', 'T* [(f) -900 (g) 40 <6869>] TJ', '(\\(j\\101) Tj'],
  );
  const property = fc.property(fc.array(operator, { maxLength: 8 }), (operators) =>
    expectSameText(buildRawPdf(`BT /F 10 Tf 12 TL 20 180 Td ${operators.join(' ')} (z) Tj ET`)),
  );
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

it('agrees on a transformed form XObject', async () => {
  const form = createStream(showString('Form', 5, 5), '/Subtype /Form /BBox [0 0 99 99] /Matrix [2 0 0 2 10 30]');
  await expectSameText(buildRawPdf('/X Do', { resources: '/XObject << /X 5 0 R >>', objects: [form] }));
});

it('agrees on an encoding with differences', async () => {
  const encoding = '<< /BaseEncoding /MacRomanEncoding /Differences [65 /Euro /nine] >>';
  const font = `<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding ${encoding} >>`;
  await expectSameText(buildRawPdf(showString('AB\\212'), { font }));
});

it('agrees on an encrypted file', async () => {
  await expectSameText(await buildPdfWithSetup({ password: 'secret' }, [createPage(drawParagraph('Hello'))]), 'secret');
});
