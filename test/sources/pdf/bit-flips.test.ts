import { deflateSync } from 'node:zlib';
import { PDFDocument } from '@cantoo/pdf-lib';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { SheetliftError } from '../../../lib/core/model/errors.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { buildPdf, createPage, drawParagraph } from '../../pdf-builder/index.ts';
import { createStream, getPageText, serializePdfObjects, showString } from './raw-pdf.ts';

const createFlateStream = (content, entries = '') =>
  createStream(deflateSync(content), `/Filter /FlateDecode ${entries}`);

/** Three pages in a tree of two levels, with a simple and a composite font, a form XObject and an annotation. */
const PDF = serializePdfObjects([
  '<< /Type /Catalog /Pages 2 0 R >>',
  '<< /Type /Pages /Kids [3 0 R 6 0 R] /Count 3 /MediaBox [0 0 900 900] /Resources << /Font << /F 7 0 R >> >> >>',
  '<< /Type /Pages /Parent 2 0 R /Kids [4 0 R 5 0 R] /Count 2 >>',
  '<< /Type /Page /Parent 3 0 R /Contents 10 0 R >>',
  '<< /Type /Page /Parent 3 0 R /Contents [11 0 R] /Resources << /Font << /C 8 0 R >> >> >>',
  '<< /Type /Page /Parent 2 0 R /Contents 12 0 R /Resources << /XObject << /X 13 0 R >> >> /Annots [14 0 R] >>',
  '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [65 /nine] >> /FirstChar 48 /Widths [556 556] >>',
  '<< /Type /Font /Subtype /Type0 /Encoding /Identity-H /ToUnicode 9 0 R /DescendantFonts [<< /Subtype /CIDFontType2 >>] >>',
  createFlateStream('1 beginbfrange <0001> <0009> <0031> endbfrange'),
  createFlateStream(showString('1100 A\\200', 700, 850)),
  createFlateStream('BT /C 10 Tf 20 100 Td <000700070003> Tj ET'),
  createFlateStream('/X Do'),
  createFlateStream(showString('10'), '/Subtype /Form /BBox [0 0 99 199]'),
  '<< /Subtype /FreeText /Rect [9 9 99 29] /AP << /N 15 0 R >> >>',
  createFlateStream(showString('01', 2, 2), '/Subtype /Form /BBox [0 0 90 20]'),
]);

/**
 * The offsets of the bytes of dictionaries. A change to a coordinate, a width, a glyph name or the number of a content
 * stream or an annotation can give a valid file with other content, so those are left out.
 */
const OFFSETS = (() => {
  const source = PDF.toString('latin1');
  const listOffsets = (pattern) =>
    [...source.matchAll(pattern)].flatMap((match) => Array.from(match[0], (_, index) => match.index + index));
  const excludedOffsets = new Set(
    listOffsets(/(?<=(?:Box|Rect|Widths|Differences) \[)[^\]]+|(?<=FirstChar |Contents \[?|X |Annots \[)\d+/g),
  );
  return listOffsets(/(?<=obj\n)<<.*>>\n/g).filter((offset) => !excludedOffsets.has(offset));
})();

/** Returns the text of each page, or undefined if the file is rejected or a page has a warning. */
async function readCompleteText(data) {
  try {
    using pdf = await openPdf(data, { name: 'a.pdf' });
    const texts = [];
    for (let pageNumber = 1; pageNumber <= pdf.pageCount; pageNumber++) {
      const content = await pdf.draw(pageNumber);
      if (content.warnings.length > 0) return undefined;
      texts.push(getPageText(content));
    }
    return texts;
  } catch (error) {
    if (error instanceof SheetliftError) return undefined;
    throw error;
  }
}

it('reads the same text, or reports damage, if one bit of a dictionary is flipped', async () => {
  const expectedTexts = ['1100 9€', '773', '1001'];
  expect(await readCompleteText(PDF)).toEqual(expectedTexts);
  const property = fc.property(fc.constantFrom(...OFFSETS), fc.nat(7), async (offset, bit) => {
    const data = Buffer.from(PDF);
    data[offset] ^= 1 << bit;
    const texts = await readCompleteText(data);
    expect(texts ?? expectedTexts, data.toString('latin1', offset - 20, offset + 20)).toEqual(expectedTexts);
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});

it('reads the same text, or reports damage, if one bit of an object stream is flipped', async () => {
  const expectedTexts = ['1,100.25', 'Second page'];
  const document = await PDFDocument.load(
    await buildPdf(...expectedTexts.map((text) => createPage(drawParagraph(text)))),
    { updateMetadata: false },
  );
  const pdf = Buffer.from(await document.save({ useObjectStreams: true }));
  const start = pdf.indexOf('/ObjStm');
  expect([start > 0, await readCompleteText(pdf)]).toEqual([true, expectedTexts]);
  const property = fc.property(
    fc.integer({ min: 8 * start, max: 8 * pdf.indexOf('endstream', start) }),
    async (bitOffset) => {
      const data = Buffer.from(pdf);
      data[bitOffset >> 3] ^= 1 << (bitOffset & 7);
      expect((await readCompleteText(data)) ?? expectedTexts).toEqual(expectedTexts);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
