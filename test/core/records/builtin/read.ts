import type { Options } from '../../../../lib/core/model/options.ts';
import type { Result } from '../../../../lib/core/model/result.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { Printer } from './generator/printer.ts';

export const readStatement = (pdf: Uint8Array, options: Options = {}): Promise<Result> =>
  convertPdf(pdf, { templates: ['builtin:bank-statement'], ...options });

export const readInvoice = (pdf: Uint8Array, options: Options = {}): Promise<Result> =>
  convertPdf(pdf, { templates: ['builtin:invoice'], ...options });

export { getRecordValues as getValues } from '../../../bench/accuracy/records.ts';

/** Builds a PDF that shows each of `pages` in a monospaced font. A line that starts with `#` is bold. */
export function buildTextPdf(...pages: string[]): Promise<Uint8Array> {
  const printer = new Printer({ style: { font: 'mono', size: 8 }, linesPerPage: Infinity });
  for (const [index, page] of pages.entries()) {
    if (index > 0) printer.breakPage();
    for (const line of page.split('\n')) {
      const cells = [...line.replace(/^#/, ' ').matchAll(/\S+(?: \S+)*/g)];
      printer.print(cells.map(({ 0: text, index }) => ({ text, x: 20 + 4.8 * index, bold: line.startsWith('#') })));
    }
  }
  return printer.buildPdf();
}

export const listSeeds = (start: number, count: number) => Array.from({ length: count }, (_, index) => start + index);
