// Contract tests for the private members of exceljs that the adapter uses. An incompatible upgrade fails here.
import { createWriteStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { PackageWriter } from '../../../lib/output/xlsx/exceljs-adapter.ts';
import { writeAndReadWorkbook } from './read-back.ts';

const FIRST_SHEET = 'xl/worksheets/sheet1.xml';
const EMPTY_TRAILER = { filterRange: undefined, mergedRanges: [], links: [] };
const ROW_XML = '<row r="1"><c r="A1"><v>7</v></c></row>';

const writeAndReadPackage = (addWorksheets: (writer: PackageWriter) => Promise<void>) =>
  writeAndReadWorkbook(async (path) => {
    const writer = new PackageWriter(createWriteStream(path));
    await addWorksheets(writer);
    await writer.commit();
  });

function writeWorksheet(writer: PackageWriter, name: string, trailer = {}, rowXml = ROW_XML) {
  const part = writer.addWorksheet(name, [12, 30], {});
  part.write(rowXml);
  return part.close({ ...EMPTY_TRAILER, ...trailer });
}

it('writes the columns, then the rows in one sheetData element (_openStream, _writeColumns, startedData)', async () => {
  const { readXml, sheets } = await writeAndReadPackage((writer) => writeWorksheet(writer, 'Data'));
  expect(await readXml(FIRST_SHEET)).toContain(`</cols><sheetData>${ROW_XML}</sheetData><pageMargins`);
  expect(sheets[0].columns.map(({ width }) => width)).toEqual([12, 30]);
});

it('writes the filter, merges and internal links in schema order (_merges, _sheetRelsWriter)', async () => {
  const trailer = { filterRange: 'A1:B1', mergedRanges: ['A1:B1'], links: [{ address: 'A1', target: "'Data'!A1" }] };
  const { readXml } = await writeAndReadPackage((writer) => writeWorksheet(writer, 'Data', trailer));
  expect(await readXml(FIRST_SHEET)).toContain(
    '</sheetData><autoFilter ref="A1:B1"/><mergeCells count="1"><mergeCell ref="A1:B1"/></mergeCells>' +
      '<hyperlinks><hyperlink ref="A1" location="&apos;Data&apos;!A1"/></hyperlinks>',
  );
});

it('returns style IDs that cells can refer to (styles.addStyleModel)', async () => {
  const { sheets } = await writeAndReadPackage((writer) => {
    const styleId = writer.registerStyle({ numFmt: '0.000', font: { bold: true } });
    return writeWorksheet(writer, 'Data', {}, `<row r="1"><c r="A1" s="${styleId}"><v>7</v></c></row>`);
  });
  expect(sheets[0].getCell('A1')).toMatchObject({ value: 7, numFmt: '0.000', font: { bold: true } });
});

it('writes each part of the package once (addThemes, zip.append, zip._module, nextId)', async () => {
  const { parts, sheets } = await writeAndReadPackage(async (writer) => {
    for (const name of ['First', 'Second']) await writeWorksheet(writer, name);
  });
  expect(sheets.map(({ id, name, state }) => [id, name, state])).toEqual([
    [1, 'First', 'visible'],
    [2, 'Second', 'visible'],
  ]);
  expect(parts.toSorted()).toEqual([
    '[Content_Types].xml',
    '_rels/.rels',
    'docProps/app.xml',
    'docProps/core.xml',
    'xl/_rels/workbook.xml.rels',
    'xl/styles.xml',
    'xl/theme/theme1.xml',
    'xl/workbook.xml',
    FIRST_SHEET,
    'xl/worksheets/sheet2.xml',
  ]);
});

it('writes a workbook view, and a hidden name for each filter (views, _definedNames, _worksheets)', async () => {
  const { readXml } = await writeAndReadPackage(async (writer) => {
    await writeWorksheet(writer, 'First');
    await writeWorksheet(writer, 'R&D', { filterRange: 'A2:AB10' });
  });
  const xml = await readXml('xl/workbook.xml');
  expect(xml).toMatch(/<bookViews><workbookView [^>]+\/><\/bookViews><sheets>/);
  expect(xml).toContain(
    '<definedNames><definedName name="_xlnm._FilterDatabase" hidden="1" localSheetId="1">' +
      '&apos;R&amp;D&apos;!$A$2:$AB$10</definedName></definedNames>',
  );
});

it('applies backpressure while the output stream is not read', async () => {
  const output = new PassThrough();
  const part = new PackageWriter(output).addWorksheet('Data', [12], {});
  const writeIncompressibleRows = async () => {
    for (let batchIndex = 0; batchIndex < 100; batchIndex++) {
      part.write(crypto.getRandomValues(Buffer.alloc(65_536)).toString('hex'));
      await part.flush();
    }
    return 'written';
  };
  const writing = writeIncompressibleRows();
  expect(await Promise.race([writing, setTimeout(500, 'blocked')])).toBe('blocked');
  output.resume();
  expect(await writing).toBe('written');
});

it('applies backpressure to many small worksheets (zip._entriesCount, zip._entriesProcessedCount)', async () => {
  const output = new PassThrough();
  const writer = new PackageWriter(output);
  const writeWorksheets = async () => {
    for (let index = 0; index < 1500; index++) {
      const incompressibleText = crypto.getRandomValues(Buffer.alloc(4096)).toString('hex');
      await writeWorksheet(writer, `Sheet ${index}`, {}, incompressibleText);
    }
    return 'written';
  };
  const writing = writeWorksheets();
  expect(await Promise.race([writing, setTimeout(500, 'blocked')])).toBe('blocked');
  output.resume();
  expect(await writing).toBe('written');
});
