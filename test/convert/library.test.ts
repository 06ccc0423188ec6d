import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ExcelJS from 'exceljs';
import { describe, expect, it } from 'vitest';
import { resultSchema } from '../../lib/core/model/result.ts';
import { convert, convertToFiles, convertToWorkbook, SheetliftError } from '../../lib/index.ts';
import { buildLedgerPdf, buildPdf, buildPdfWithSetup, createPage, drawParagraph } from '../pdf-builder/index.ts';
import { createTempDirectory, listFiles } from '../temp-directory.ts';

const threePagePdf = await buildPdf(
  createPage(drawParagraph('One')),
  createPage(drawParagraph('Two')),
  createPage(drawParagraph('Three')),
);

describe('the library', () => {
  it('returns the same result for a path, a URL and bytes, and does not modify the bytes', async () => {
    const path = join(createTempDirectory({ 'a.pdf': threePagePdf }), 'a.pdf');
    const bytes = Buffer.from(threePagePdf);
    const expected = await convert(path);
    expect(expected.lines.map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
    for (const pdf of [pathToFileURL(path), bytes, threePagePdf.slice().buffer]) {
      expect(await convert(pdf, { name: 'a.pdf' })).toEqual(expected);
    }
    expect(bytes.equals(threePagePdf)).toBe(true);
  });

  it('reads the selected pages, and reports progress', async () => {
    const progressEvents = [];
    const result = await convert(threePagePdf, { pages: '1,3-', onProgress: (event) => progressEvents.push(event) });
    expect(result.lines.map(({ text }) => text)).toEqual(['One', 'Three']);
    expect(result.source).toMatchObject({ pages: 3, selectedPages: '1,3' });
    expect(progressEvents).toEqual([1, 2].map((pagesDone) => ({ pagesDone, pages: 2 })));
  });

  it('opens an encrypted PDF only with its password', async () => {
    const encryptedPdf = await buildPdfWithSetup({ password: 'sesame' }, [createPage(drawParagraph('Secret'))]);
    await expect(convert(encryptedPdf)).rejects.toBeInstanceOf(SheetliftError);
    await expect(convert(encryptedPdf, { password: 'barley' })).rejects.toMatchObject({ code: 'password-wrong' });
    expect((await convert(encryptedPdf, { password: 'sesame' })).lines).toMatchObject([{ text: 'Secret' }]);
  });

  it.each([{ page: '1' }, { pages: '9' }, { locale: 'German' }, { threads: 0 }])(
    'rejects the options %o',
    async (options) => {
      await expect(convert(threePagePdf, options)).rejects.toMatchObject({ code: 'bad-options' });
    },
  );

  it('writes JSON that equals the returned result and conforms to the schema', async () => {
    const pdf = await buildLedgerPdf({ pages: 3 });
    const json = join(createTempDirectory(), 'deep/result.json');
    const [result, summary] = await Promise.all([convert(pdf), convertToFiles(pdf, { json })]);
    expect(result.tables).toHaveLength(1);
    expect(JSON.parse(readFileSync(json, 'utf8'))).toEqual(result);
    expect(resultSchema.parse(result)).toEqual(result);
    expect(summary).toEqual({ complete: true, source: result.source, warnings: [] });
  });

  it('writes no file if one of them cannot be written', async () => {
    const directory = createTempDirectory({ blocked: '' });
    const files = { xlsx: join(directory, 'a.xlsx'), json: join(directory, 'blocked/a.json') };
    await expect(convertToFiles(threePagePdf, files)).rejects.toThrow('blocked');
    expect(listFiles(directory)).toEqual(['blocked']);
  });

  it('returns the bytes of the workbook', async () => {
    const { xlsx } = await convertToWorkbook(threePagePdf, { lang: 'de' });
    const workbook = await new ExcelJS.Workbook().xlsx.load(xlsx);
    expect(workbook.worksheets[1].getCell('A1').value).toBe('Klasse');
  });
});
