import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeCsv } from '../../lib/output/write-csv.ts';
import { type CellSpec, createJoinedTable, inferTypes } from '../core/document/values/tables.ts';
import { createTempPath } from './xlsx/read-back.ts';

async function renderCsv(rows: CellSpec[][]) {
  const path = createTempPath('table.csv');
  await writeCsv(inferTypes([createJoinedTable(rows)]).tables[0], path);
  return readFileSync(path, 'utf8');
}

it('writes plain values in rows of equal length', async () => {
  const rows = [
    [{ text: 'Büro, "Nord"', colSpan: 2 }, '', 'Betrag'],
    ['31.01.2024', '', '1.234,50-'],
    ['', '', ''],
    ['007', '12,5%', ''],
  ];
  expect(await renderCsv(rows)).toBe('\ufeff"Büro, ""Nord""",,Betrag\r\n2024-01-31,,-1234.5\r\n,,\r\n007,0.125,\r\n');
});

it.each([
  ['=1+1', "'=1+1"],
  [' =1+1', "' =1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['+49 30 123456', "'+49 30 123456"],
  ['-A1', "'-A1"],
  ['a;=1+1', `"a;'=1+1"`],
  ['-', '-'],
])('escapes %j so that a spreadsheet does not evaluate it as a formula', async (text, field) => {
  expect(await renderCsv([[text]])).toBe(`\ufeff${field}\r\n`);
});
