import type { BuiltinName } from '../../model/builtin-templates.ts';
import type { Pages } from '../../model/page.ts';
import { getLocaleConventions } from '../../text/tokens/conventions.ts';
import { readInvoices } from './invoice/read-invoices.ts';
import type { ReaderInput, ReaderOutput } from './reader.ts';
import { RowReader } from './rows/row-reader.ts';
import { readStatements } from './statement/read-statements.ts';

const READERS: Record<BuiltinName, { read(input: ReaderInput): ReaderOutput | undefined; requirement: string }> = {
  'builtin:bank-statement': {
    read: readStatements,
    requirement: 'no list of dated amounts with balances, or under the title of a statement',
  },
  'builtin:invoice': { read: readInvoices, requirement: 'no total under the title or the number of an invoice' },
};

/** Applies the built-in template `name`. A document of another kind has no records, and a warning says so. */
export function readBuiltin(
  name: BuiltinName,
  pages: Pages,
  locale: string | undefined,
  language: string | undefined,
): ReaderOutput {
  const { decimal, order } = locale ? getLocaleConventions(locale) : {};
  const input = { rows: new RowReader(pages, decimal), pages, localeOrder: order, language };
  const { read, requirement } = READERS[name];
  const message = `The template "${name}" matches nothing. The document has ${requirement}.`;
  return read(input) ?? { records: {}, checks: [], warnings: [{ code: 'template-unmatched', message }] };
}
