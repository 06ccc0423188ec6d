import { describe, expect, it } from 'vitest';
import { parseOptions } from '../../../lib/core/model/options.ts';
import { suggestTemplate } from '../../../lib/core/records/suggest-template.ts';
import { buildPdf, createPage, drawParagraph } from '../../pdf-builder/index.ts';
import { assemblePages, readPdfPages } from '../../pdf-builder/results.ts';
import { generateRegistrationForms, LAYOUTS, REGISTRATION } from './registration-forms.ts';

describe('an invalid template', () => {
  const createTemplate = (field, kind = 'rows') => ({ name: 'a', kind, fields: { sum: field } });
  const validTemplate = createTemplate({ labels: ['Sum'] });

  it.each([
    [[createTemplate({ label: ['Sum'] })], 'templates[0].fields.sum: unknown key "label"'],
    [[createTemplate({ labels: 'Sum' })], 'templates[0].fields.sum.labels: expected a list'],
    [[createTemplate({ type: 'number' })], 'templates[0].fields.sum.labels: missing'],
    [[createTemplate({ labels: [':'] })], 'templates[0].fields.sum.labels[0]: expected a label as it is printed'],
    [[createTemplate({ labels: ['Sum'], type: 'money' })], 'templates[0].fields.sum.type: expected one of "text"'],
    [[createTemplate({ labels: ['Sum'], minus: ['Sum'], type: 'number' })], 'templates[0].fields.sum.minus: repeats'],
    [
      [createTemplate({ labels: ['Sum'], fillDown: true }, 'pairs')],
      'templates[0].fields.sum.fillDown: is only for a column',
    ],
    [[{ ...validTemplate, fields: {} }], 'templates[0].fields: expected at least one field'],
    [[validTemplate, validTemplate], 'templates[1].name: an earlier template has this name'],
  ])('is rejected with the path of the error: %j', (templates, message) => {
    expect(() => parseOptions({ templates }, 'config.json')).toThrow(message);
  });
});

describe('a suggested template', async () => {
  const forms = (await generateRegistrationForms(200, 7)).filter(({ problems }) => problems.length === 0);

  it.each(Object.keys(LAYOUTS))('extracts the values of the form from which it was suggested: %s', async (layout) => {
    const { pdf, values } = forms.find((form) => form.layout === layout);
    const pages = await readPdfPages(await pdf());
    const template = suggestTemplate(assemblePages(pages), 'sheet');
    const [record, otherRecord] = assemblePages(pages, parseOptions({ templates: [template] }, 'suggested')).records();
    const findFieldName = (field: string) =>
      Object.keys(template.fields).find((name) =>
        REGISTRATION.fields[field].labels.includes(template.fields[name].labels[0]),
      );
    expect(otherRecord).toBeUndefined();
    expect(
      Object.fromEntries(Object.keys(values).map((field) => [field, record.values[findFieldName(field)]])),
    ).toEqual(values);
  });

  it('is undefined for a document with only prose', async () => {
    const pages = await readPdfPages(
      await buildPdf(createPage(drawParagraph('Nothing here has a label or a column.'))),
    );
    expect(suggestTemplate(assemblePages(pages), 'prose')).toBeUndefined();
  });
});
