import { expect, it } from 'vitest';
import { parseOptions } from '../../../lib/core/model/options.ts';

const table = { pages: '1', box: [50, 120, 545, 780] };
const cell = { page: 1, point: [60, 130], text: '1' };

it.each([
  [{ table: [] }, 'overrides: unknown key "table" (the keys are tables, joins, cells)'],
  [{ tables: [{ box: table.box }] }, 'overrides.tables[0].pages: missing'],
  [{ tables: [{ ...table, pages: '5-3' }] }, 'overrides.tables[0].pages: expected pages counted from 1'],
  [{ tables: [table, { ...table, box: [1, 2, 3] }] }, 'overrides.tables[1].box: expected four numbers'],
  [
    { tables: [{ ...table, box: [545, 120, 50, 780] }] },
    'overrides.tables[0].box: expected [left, top, right, bottom]',
  ],
  [{ tables: [{ ...table, columns: [100, 900] }] }, 'overrides.tables[0].columns: expected the edges between columns'],
  [{ tables: [{ ...table, headerRows: -1 }] }, 'overrides.tables[0].headerRows: expected 0 or more'],
  [
    { tables: [{ ...table, remove: true, columns: [] }] },
    'overrides.tables[0].columns: not allowed together with "remove"',
  ],
  [{ joins: [{ after: 0, join: true }] }, 'overrides.joins[0].after: expected a page number'],
  [{ joins: [{ after: 1 }] }, 'overrides.joins[0].join: missing, expected true or false'],
  [{ cells: [{ ...cell, text: 12.5 }] }, 'overrides.cells[0].text: expected text in double quotes'],
  [{ cells: [{ ...cell, point: [1] }] }, 'overrides.cells[0].point: expected two numbers'],
  [{ tables: Array(201).fill(table) }, 'overrides.tables: expected at most 200 items'],
  [{ cells: Array(1001).fill(cell) }, 'overrides.cells: expected at most 1000 items'],
])('rejects invalid overrides with their key: case %#', (overrides, message) => {
  expect(() => parseOptions({ overrides }, 'config.json')).toThrow(`config.json: ${message}`);
});
