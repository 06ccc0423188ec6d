import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createFormSchema } from '../../lib/output/form-schema/create-form-schema.ts';
import { drawChoice, drawInputGrid, drawTextInput } from '../pdf-builder/form.ts';
import { buildPdf, createPage, drawHeading } from '../pdf-builder/index.ts';
import { convertPdf } from '../pdf-builder/results.ts';

const ajv = addFormats(new Ajv2020({ strict: true, keywords: ['x-form'] }));

const createField = (label, properties = {}) => ({ page: 1, box: [0, 0, 100, 20], label, type: 'text', ...properties });
const createSection = (title, level) => ({ page: 1, box: [0, 0, 100, 20], title, level });
const createSchema = (fields, sections = []) => createFormSchema({ source: { name: 'a.pdf' }, sections, fields });
const getKeys = (labels) => Object.keys(createSchema(labels.map((label) => createField(label))).properties);
const getFieldSchema = (properties) => createSchema([createField('Answer', properties)]).properties.answer;

/** Returns the schemas of the fields in `schema`, in the order of their properties. */
const listFieldSchemas = (schema) =>
  schema['x-form']?.type ? [schema] : Object.values((schema.items ?? schema).properties).flatMap(listFieldSchemas);

describe('a filled form', async () => {
  const buildForm = (isFilled) => {
    const fill = (value, setup = {}) => ({ widget: true, value: isFilled ? value : undefined, ...setup });
    const childRows = [
      ['Kim', '7'],
      ['Sam', '4'],
      ['', ''],
    ];
    return buildPdf(
      createPage(
        drawHeading('1 Applicant'),
        drawTextInput('Family name', fill('Example', { widget: { required: true, maxLength: 30 } })),
        drawTextInput('Date of birth (YYYY-MM-DD)', fill('1990-04-23')),
        drawChoice('Marital status', ['single', 'married', 'divorced'], {
          box: 'radio',
          ticked: isFilled ? ['married'] : [],
        }),
        drawHeading('2 Household'),
        drawTextInput('Monthly rent', fill('850.50', { unit: '€', width: 100 })),
        drawInputGrid(['Name of child', 'School year'], 3, isFilled ? childRows : childRows.map(() => ['', ''])),
      ),
    );
  };
  const result = await convertPdf(await buildForm(true));
  const schema = createFormSchema(result);
  const [name, birthDate, status, rent, childNames, schoolYears] = result.fields.map(({ value }) => value);
  const answers = {
    applicant: { family_name: name, date_of_birth: birthDate, marital_status: status },
    household: {
      monthly_rent: Number(rent),
      household: childNames
        .split('\n')
        .map((childName, row) => ({ name_of_child: childName, school_year: schoolYears.split('\n')[row] })),
    },
  };

  it('has values that are valid against its schema', () => {
    expect(answers.household.household).toHaveLength(2);
    ajv.validate(schema, answers);
    expect(ajv.errors).toBeNull();
  });

  it.each([
    ['required', { applicant: {} }],
    ['maxLength', { applicant: { family_name: 'x'.repeat(31) } }],
    ['format', { applicant: { family_name: 'x', date_of_birth: '1990-02-30' } }],
    ['enum', { applicant: { family_name: 'x', marital_status: 'engaged' } }],
    ['type', { household: { monthly_rent: 'high' } }],
    ['maxItems', { household: { household: [{}, {}, {}, {}] } }],
    ['additionalProperties', { pets: 2 }],
  ])('rejects answers that violate %s', (keyword, changes) => {
    ajv.validate(schema, { ...answers, ...changes });
    expect(ajv.errors).toMatchObject([{ keyword }]);
  });

  it('has the schema of the blank form', async () => {
    expect(schema).toEqual(createFormSchema(await convertPdf(await buildForm(false))));
  });
});

it('nests sections by level in printed order, and omits those without fields', () => {
  const sections = [
    { ...createSection('Income', 1), number: 'B', hint: 'Give monthly amounts.' },
    createSection('Notes', 2),
    createSection('Wages', 2),
    createSection('Declaration', 1),
  ];
  const fields = [
    createField('Reference'),
    createField('Employer', { section: 2 }),
    createField('Place', { section: 3 }),
  ];
  const { properties } = createSchema(fields, sections);
  expect(Object.keys(properties)).toEqual(['reference', 'income', 'declaration']);
  expect(properties.income).toMatchObject({ description: 'Give monthly amounts.', 'x-form': { page: 1, number: 'B' } });
  expect(Object.keys(properties.income.properties)).toEqual(['wages']);
  expect(Object.keys(properties.income.properties.wages.properties)).toEqual(['employer']);
});

it('nests the fields of a group under its question', () => {
  const fields = ['Employed', 'Insured'].flatMap((group) =>
    ['from', 'to'].map((label) => createField(label, { group })),
  );
  const period = { type: 'object', properties: { from: { title: 'from' }, to: { title: 'to' } } };
  expect(createSchema(fields).properties).toMatchObject({
    employed: { title: 'Employed', ...period },
    insured: period,
  });
});

it('makes one array of each grid', () => {
  const createColumns = (labels, top) =>
    labels.map((label) => createField(label, { repeats: 3, box: [0, top, 100, top + 60] }));
  const { properties } = createSchema([...createColumns(['Name', 'Age'], 0), ...createColumns(['Bank', 'IBAN'], 100)]);
  expect(Object.values(properties)).toMatchObject([
    { type: 'array', maxItems: 3, items: { properties: { name: {}, age: {} } } },
    { type: 'array', maxItems: 3, items: { properties: { bank: {}, iban: {} } } },
  ]);
});

it.each([
  [2, ['from', 'to', 'from_2', 'to_2', 'reason']],
  [3, ['from', 'reason']],
])('makes an array of a block of fields only if it is printed three times: %i times', (blockCount, expectedKeys) => {
  const blocks = Array.from({ length: blockCount }, (_, row) =>
    ['From', 'To'].map((label, col) =>
      createField(label, { box: [0, 40 * row + 20 * col, 100, 40 * row + 20 * col + 15] }),
    ),
  );
  const { properties } = createSchema([...blocks.flat(), createField('Reason')]);
  expect(Object.keys(properties)).toEqual(expectedKeys);
  expect(properties.from.maxItems).toBe(blockCount === 3 ? 3 : undefined);
});

it('annotates a field with its help text, page, number, unit and length', () => {
  expect(getFieldSchema({ type: 'number', page: 2, number: '14a', unit: '€', maxLength: 6, hint: 'Gross.' })).toEqual({
    title: 'Answer',
    description: 'Gross.',
    type: 'number',
    'x-form': { page: 2, number: '14a', type: 'number', unit: '€', maxLength: 6 },
  });
});

it.each([
  [undefined, 'date'],
  ['TTMMJJJJ', 'date'],
  ['D D M M Y Y', 'date'],
  ['day/month/year', 'date'],
  ['年月日', 'date'],
  ['MM/YYYY', undefined],
  ['TTMM', undefined],
])('gives a date with the printed format %s the format %s', (format, expectedFormat) => {
  expect(getFieldSchema({ type: 'date', format, maxLength: 8 }).format).toBe(expectedFormat);
});

it.each([
  [{}, 'string'],
  [{ hint: 'Tick all that apply.' }, 'array'],
  [{ hint: 'Einkünfte (Mehrfachnennung möglich)' }, 'array'],
  [{ ticked: ['a', 'b'] }, 'array'],
])('gives a choice with %o the type %s', (properties, type) => {
  expect(getFieldSchema({ type: 'choice', options: ['a', 'b', 'c'], ...properties }).type).toBe(type);
});

it('does not require a field that has a condition', () => {
  expect(createSchema([createField('Spouse', { required: true, condition: 'If married' })]).required).toBeUndefined();
});

it('derives keys from labels alone', () => {
  const labels = [
    'Straße, Hausnr.',
    'Prénom (usuel)',
    "Child's name",
    '2024',
    '姓名',
    '…',
    'Constructor',
    'Ort',
    'Ort 2',
    'Ort',
  ];
  const keys = [
    'strasse_hausnr',
    'prenom',
    'childs_name',
    'field_2024',
    '姓名',
    'field',
    'constructor_2',
    'ort',
    'ort_2',
    'ort_3',
  ];
  expect(getKeys(labels)).toEqual(keys);
  expect(getKeys(['New question', ...labels])).toEqual(['new_question', ...keys]);
});

it('gives any fields a strictly valid schema that has each of them once, in order', async () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('Name', '1', '__proto__', 'a/b~c'));
  const field = fc.record(
    {
      label: text,
      type: fc.constantFrom('text', 'number', 'date', 'checkbox', 'choice', 'signature'),
      group: fc.constantFrom('A', 'B'),
      options: fc.array(text, { maxLength: 3 }),
      repeats: fc.constantFrom(2, 3),
      required: fc.boolean(),
      maxLength: fc.integer({ min: 1, max: 9 }),
    },
    { requiredKeys: ['label', 'type'] },
  );
  const section = fc.record({
    title: text,
    level: fc.integer({ min: 1, max: 3 }),
    fields: fc.array(field, { maxLength: 4 }),
  });
  await fc.assert(
    fc.property(fc.array(section, { maxLength: 4 }), (sections) => {
      const fields = sections.flatMap((other, index) =>
        other.fields.map((spec) => createField('', { ...spec, section: index })),
      );
      const schema = JSON.parse(JSON.stringify(createSchema(fields, sections)));
      expect(() => ajv.compile(schema)).not.toThrow();
      expect(listFieldSchemas(schema).map(({ title }) => title)).toEqual(fields.map(({ label }) => label));
    }),
    { seed: 1, numRuns: 50 },
  );
});
