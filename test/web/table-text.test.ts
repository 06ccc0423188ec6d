import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toResult } from '../../lib/output/to-result.ts';
import { writeCsv } from '../../lib/output/write-csv.ts';
import { formatCellForClipboard, formatCsv, formatForClipboard } from '../../lib/web/exports/table-text.ts';
import { buildPdf, createPage, drawRuledTable } from '../pdf-builder/index.ts';
import { assemblePages, readPdfPages } from '../pdf-builder/results.ts';
import { createTempDirectory } from '../temp-directory.ts';

const rows = [
  ['Article', 'Item', 'Price'],
  ['00123', '<b>Bolt</b>; "M8" & größer', '1,234.50'],
  ['00124', '=1+1', '0.125'],
  ['00125', '', '12.00'],
];
const document = assemblePages(await readPdfPages(await buildPdf(createPage(drawRuledTable(rows)))));
const [table] = toResult(document).tables;

it('produces the same CSV as the CLI', async () => {
  const path = `${createTempDirectory()}/table.csv`;
  await writeCsv(document.tables[0], path);
  expect(formatCsv(table)).toBe(readFileSync(path, 'utf8'));
});

it("uses the user's decimal separator in clipboard text, so that 0.125 is not parsed as 125", () => {
  expect(formatForClipboard(table, 'en-GB').text).toContain("00124\t'=1+1\t0.125\n");
  expect(formatForClipboard(table, 'de-DE').text).toContain("00124\t'=1+1\t0,125\n");
});

it('prevents a formula with an apostrophe only in plain text', () => {
  const { text, html } = formatCellForClipboard({ text: '+100 bps', type: 'text' }, 'en-US');
  expect(text).toBe("'+100 bps");
  expect(html).toMatch(/sdnum="1033;0;@">\+100 bps</);
});

it('marks text and number cells in the clipboard HTML', () => {
  const { html } = formatForClipboard(table, 'en-US');
  expect(html).toMatch(/<td style="mso-number-format:'\\@'"[^>]*>00123</);
  expect(html).toContain('&#60;b&#62;Bolt');
  expect(html).toContain('sdval="0.125" sdnum="1033;"');
  expect(html.match(/<td/g)).toHaveLength(12);
});
