import { buildPdf, createPage } from '../../pdf-builder/index.ts';
import { convertPdf } from '../../pdf-builder/results.ts';

/** Converts `pages`, each a list of blocks, with one template of `kind` and `fields`. */
export async function applyTemplate(kind: 'rows' | 'pairs', fields, pages, options = {}) {
  const pdf = await buildPdf(...pages.map((blocks) => createPage(...blocks)));
  return convertPdf(pdf, { ...options, templates: [{ name: 'test', kind, fields }] });
}

/** Returns the values of each record, with `!code` for each field that has a problem. */
export const summarizeRecords = ({ records }) =>
  records.map(({ values, problems }) => ({
    ...values,
    ...Object.fromEntries(problems.map(({ field, code }) => [field, `!${code}`])),
  }));

export const extractRowRecords = async (fields, ...pages) =>
  summarizeRecords(await applyTemplate('rows', fields, pages));
export const extractPairRecords = async (fields, ...pages) =>
  summarizeRecords(await applyTemplate('pairs', fields, pages));
