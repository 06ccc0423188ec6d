import { brotliCompressSync, constants, deflateSync } from 'node:zlib';
import { PDFDocument } from '@cantoo/pdf-lib';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SheetliftError } from '../../../lib/core/model/errors.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { buildPdf, buildPdfWithSetup, createPage, drawParagraph, drawRuledTable } from '../../pdf-builder/index.ts';
import {
  buildRawPdf,
  createStream,
  getPageText,
  getWarningCodes,
  readFirstPage,
  readRawPage,
  serializePdfObjects,
  showString,
} from './raw-pdf.ts';

const HELLO_PDF = buildRawPdf(showString('Hello'));
const replaceInPdf = (pdf, from, to) => Buffer.from(pdf.toString('latin1').replace(from, to), 'latin1');
const buildEncryptedPdf = (password) => buildPdfWithSetup({ password }, [createPage(drawParagraph('Hello'))]);

async function readAllPages(data) {
  using pdf = await openPdf(data, { name: 'a.pdf' });
  const pageContents = [];
  for (let pageNumber = 1; pageNumber <= pdf.pageCount; pageNumber++) pageContents.push(await pdf.draw(pageNumber));
  return pageContents;
}

describe('a file is rejected with its name, the cause and a remedy', () => {
  const XFA = '/NeedsRendering true /AcroForm << /Fields [] /XFA [(template) 4 0 R] >>';

  it.each([
    ['empty', Buffer.alloc(0), 'not-a-pdf', /^a\.pdf is empty\. Download/],
    ['a web page', Buffer.from('<html>'), 'not-a-pdf', /^a\.pdf is not a PDF\. Open/],
    ['truncated', HELLO_PDF.subarray(0, 300), 'damaged', /^a\.pdf is cut short.*again\.$/],
    [
      'truncated within an incremental update',
      Buffer.concat([HELLO_PDF, Buffer.from('4 0 obj <<')]),
      'damaged',
      /cut short/,
    ],
    [
      'without pages',
      serializePdfObjects(['<< /Pages << /Kids [] >> >>']),
      'damaged',
      /^a\.pdf is damaged.*fresh copy/,
    ],
    [
      'an XFA form',
      buildRawPdf(showString('Please wait'), { catalog: XFA }),
      'xfa-form',
      /^a\.pdf is an XFA form.*Print/,
    ],
    [
      'encrypted with a certificate',
      replaceInPdf(HELLO_PDF, '/Root', '/Encrypt << /Filter /Adobe.PubSec >> /Root'),
      'certificate-required',
      /certificate/,
    ],
  ])('if it is %s', async (_, data, code, message) => {
    await expect(readFirstPage(data)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it('if it is encrypted and the password is missing or wrong', async () => {
    const pdf = await buildEncryptedPdf('sesame');
    await expect(readFirstPage(pdf)).rejects.toMatchObject({
      code: 'password-required',
      message: expect.stringContaining('a.pdf is locked'),
    });
    await expect(readFirstPage(pdf, 'barley')).rejects.toMatchObject({ code: 'password-wrong' });
  });
});

describe('a file opens', () => {
  it.each([
    ['its user password', 'sesame', 'sesame'],
    ['its owner password', 'sesame', 'owner of sesame'],
    ['no password, if its user password is empty', '', undefined],
    ['a password for other files, if its user password is empty', '', 'sesame'],
  ])('with %s', async (_, filePassword, suppliedPassword) => {
    expect(getPageText(await readFirstPage(await buildEncryptedPdf(filePassword), suppliedPassword))).toBe('Hello');
  });

  it.each([
    ['PDFDocEncoding', '5\xa0 f\xfcr'],
    ['Windows-1252', '5\x80 f\xfcr'],
    ['UTF-8', '5\xe2\x82\xac f\xc3\xbcr'],
  ])('with an AES-128 password that its writer encoded in %s', async (_, userPassword) => {
    const document = await PDFDocument.load(HELLO_PDF);
    document.encrypt({ userPassword, algorithm: 'AES-128', allowWeakCryptography: true });
    expect(getPageText(await readFirstPage(await document.save(), '5€ für'))).toBe('Hello');
  });

  it.each(['RC4-40', 'RC4-128', 'AES-128', 'AES-256'])('if it is encrypted with %s', async (algorithm) => {
    const document = await PDFDocument.load(HELLO_PDF);
    document.encrypt({ userPassword: 'sesame', algorithm, allowWeakCryptography: true });
    expect(getPageText(await readFirstPage(await document.save(), 'sesame'))).toBe('Hello');
  });

  const compressed = deflateSync(showString('Hello'));

  it.each([
    [
      'extra data before and after it',
      Buffer.concat([Buffer.from('HTTP/1.1 200 OK\n\n'), HELLO_PDF, Buffer.from('<object>')]),
    ],
    ['an invalid startxref offset', replaceInPdf(HELLO_PDF, /startxref\n\d+/, 'startxref\n0')],
    ['an xref table that is wrong for every object', replaceInPdf(HELLO_PDF, '1 0 obj', '% padding\n1 0 obj')],
    [
      'an xref table that is wrong only for the content stream',
      replaceInPdf(HELLO_PDF, /\d{10}(?= 00000 n \ntrailer)/, '0000000009'),
    ],
    ['a wrong stream length', replaceInPdf(HELLO_PDF, /Length \d\d/, 'Length 11')],
    [
      'an indirect stream length',
      replaceInPdf(buildRawPdf(showString('Hello'), { objects: ['36'] }), /Length \d\d {2}/, 'Length 5 0 R'),
    ],
    ['a wrong page count', replaceInPdf(HELLO_PDF, 'Count 1', 'Count 7')],
    ['no zlib checksum', buildRawPdf(compressed.subarray(0, -4), { filter: '/FlateDecode' })],
    [
      'a flush instead of a final block',
      buildRawPdf(deflateSync(showString('Hello'), { finishFlush: constants.Z_SYNC_FLUSH }), {
        filter: '/FlateDecode',
      }),
    ],
    ['Brotli', buildRawPdf(brotliCompressSync(showString('Hello')), { filter: '/BrotliDecode' })],
    ['two filters', buildRawPdf(compressed.toString('hex'), { filter: '[/ASCIIHexDecode /FlateDecode]' })],
    [
      'XFA in addition to AcroForm fields',
      buildRawPdf(showString('Hello'), {
        catalog: '/NeedsRendering true /AcroForm << /Fields [<< /FT /Tx >>] /XFA [] >>',
      }),
    ],
  ])('with %s', async (_, data) => {
    expect((await readAllPages(data)).map((pageContent) => [getPageText(pageContent), pageContent.complete])).toEqual([
      ['Hello', true],
    ]);
  });

  it('if its zlib header declares too small a window', async () => {
    const compressed = deflateSync(`${showString('Hello')}%${Array.from({ length: 9000 }, (_, n) => n % 3000)}`);
    compressed.set([0x08, 0x1d]);
    expect(await readRawPage(compressed, { filter: '/FlateDecode' })).toMatchObject({ complete: true });
  });
});

describe('a partially read page is reported as incomplete', () => {
  const compressed = deflateSync(showString('Kept') + showString('x', 20, 50).repeat(9), { level: 0 });

  it.each([
    ['invalid syntax', `${showString('Kept')} \x80\x81`, {}],
    ['an operator with too few operands', `5 Td ${showString('Kept')}`, {}],
    ['a missing form XObject', `/Gone Do ${showString('Kept')}`, {}],
    ['a missing font', showString('Kept'), { font: '9 0 R' }],
    ['a misspelled key', showString('Kept'), { page: '/Annotr []' }],
    ['a misplaced token in the page', showString('Kept'), { page: '7' }],
    ['a missing content stream', showString('Kept'), { page: '/Contents [9 0 R 4 0 R]' }],
    ['truncated compressed data', compressed.subarray(0, 50), { filter: '/FlateDecode' }],
    ['corrupted compressed data', replaceInPdf(compressed, '(x)', '(y)'), { filter: '/FlateDecode' }],
  ])('for %s', async (_, content, options) => {
    const pageContent = await readRawPage(content, options);
    expect(pageContent).toMatchObject({ complete: false, warnings: [{ code: 'damaged', page: 1 }] });
    expect(getPageText(pageContent)).toMatch(/^Kept/);
  });

  it('for a missing page, without renumbering later pages', async () => {
    const pageContents = await readAllPages(replaceInPdf(HELLO_PDF, '[3 0 R]', '[9 0 R 3 0 R]'));
    expect(pageContents.map((pageContent) => [getWarningCodes(pageContent), getPageText(pageContent)])).toEqual([
      [['damaged'], ''],
      [[], 'Hello'],
    ]);
  });

  it('for a page tree whose root is a page with a missing parent', async () => {
    const pdf = replaceInPdf(
      buildRawPdf(showString('Hello'), { page: '/Parent 9 0 R' }),
      '/Pages 2 0 R',
      '/Pages 3 0 R',
    );
    expect((await readAllPages(pdf)).map(getWarningCodes)).toEqual([[], ['damaged']]);
  });

  it('for a recursive form XObject', async () => {
    const pageContent = await readRawPage(`${showString('Kept')} /X Do`, {
      resources: '/XObject << /X 5 0 R >>',
      objects: [createStream('/X Do /X Do', '/Subtype /Form')],
    });
    expect([getPageText(pageContent), getWarningCodes(pageContent), pageContent.complete]).toEqual([
      'Kept',
      ['resource-limit'],
      false,
    ]);
  });

  it('for content that exceeds the decompression limit', async () => {
    const bomb = deflateSync(Buffer.alloc(129 * 2 ** 20, ' '), { level: 1 });
    expect(getWarningCodes(await readRawPage(bomb, { filter: '/FlateDecode' }))).toEqual(['resource-limit']);
  });
});

describe('a corrupted file', () => {
  const TABLE_PAGE = createPage(
    drawParagraph('Größe 中文'),
    drawRuledTable([
      ['No', 'Item'],
      ['1', 'Bolt'],
    ]),
  );
  const UNCOMPRESSED_PDF = buildRawPdf(`${showString('Hello')} 10 10 80 40 re B /X Do`, {
    resources: '/XObject << /X 5 0 R >>',
    objects: [createStream(showString('Form', 9, 9), '/Subtype /Form')],
  });

  /**
   * Asserts that each page of `data` is well-formed. Returns the pages, or an empty array if a `SheetliftError` rejects
   * the file.
   */
  async function readAndCheckPages(data) {
    const pageContents = await readAllPages(data).catch((error) =>
      error instanceof SheetliftError ? [] : Promise.reject(error),
    );
    for (const { glyphs, rules, fills, complete, warnings } of pageContents) {
      expect(
        [...glyphs, ...rules, ...fills].every((box) => Number.isFinite(box.left + box.top + box.right + box.bottom)),
      ).toBe(true);
      expect(complete || warnings.length > 0).toBe(true);
    }
    return pageContents;
  }

  it('that is truncated is rejected, unless no content is lost', async () => {
    const pdf = await buildPdf(TABLE_PAGE, TABLE_PAGE);
    const expectedPages = await readAllPages(pdf);
    const property = fc.property(fc.nat(pdf.length), async (length) => {
      expect([[], expectedPages]).toContainEqual(await readAndCheckPages(pdf.subarray(0, length)));
    });
    await fc.assert(property, { seed: 3, numRuns: 100 });
  });

  it('with mutated bytes yields pages or a SheetliftError, and logs nothing', async () => {
    const consoleSpies = ['log', 'info', 'warn', 'error'].map((method) => vi.spyOn(console, method));
    onTestFinished(() => vi.restoreAllMocks());
    const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
    const property = fc.property(
      fc.constantFrom(await buildPdf(TABLE_PAGE, TABLE_PAGE), UNCOMPRESSED_PDF),
      mutations,
      async (pdf, bytes) => {
        const data = Uint8Array.from(pdf);
        for (const [offset, byte] of bytes) data[offset % data.length] = byte;
        await readAndCheckPages(data);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 400 });
    for (const spy of consoleSpies) expect(spy).not.toHaveBeenCalled();
  });
});
