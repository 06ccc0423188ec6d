import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ARRANGEMENTS,
  CHECKBOX_KINDS,
  drawChoice,
  drawGreyBackground,
  drawTextInput,
} from '../../../pdf-builder/form.ts';
import { buildPdf, createPage, drawHeading, drawLine, drawRectangle, drawText } from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';

const RUNS = { seed: 5, numRuns: 60 };

const LABELS = [
  'Surname',
  'Given names',
  'Employer',
  'Street and house',
  'Beruf',
  'Kennzeichen',
  'Commune',
  'Provincia',
  'Bank',
  'Branch',
  'School or college',
  'Landlord',
];
const QUESTIONS = ['Are you insured?', 'Wohnen Sie allein?', 'Êtes-vous étudiant ?', 'How do you travel?'];
const OPTIONS = [
  ['Yes', 'No'],
  ['ja', 'nein'],
  ['bus', 'train', 'on foot'],
];

/** With no initial that starts a printed format, such as "Aaaa". */
const value = fc.option(fc.stringMatching(/^[BFGHLPRSVW][a-z]{2,7}[1-9]?$/), { nil: undefined });

const style = fc.record({
  place: fc.constantFrom('above', 'left', 'below'),
  look: fc.constantFrom('box', 'white box', 'comb', 'underline', 'dots', 'underscores'),
  widget: fc.boolean(),
  box: fc.constantFrom(...CHECKBOX_KINDS),
  arrangement: fc.constantFrom(...ARRANGEMENTS),
  rotate: fc.constantFrom(0, 90, 180, 270),
});

const item = fc.oneof(
  { weight: 3, arbitrary: fc.record({ label: fc.constantFrom(...LABELS), value }) },
  fc.record({ label: fc.constantFrom(...QUESTIONS), options: fc.constantFrom(...OPTIONS), answer: fc.nat(3) }),
);

describe('any form', () => {
  it('returns its fields in order, with their sections, options and values', async () => {
    const items = fc.uniqueArray(item, { minLength: 6, maxLength: 9, selector: ({ label }) => label });
    await fc.assert(
      fc.property(style, items, async (setup, all) => {
        const expected = all.map((each, i) => ({
          label: each.label,
          section: i < 3 ? 0 : 1,
          options: 'options' in each ? each.options : undefined,
          value: 'options' in each ? each.options[each.answer] : each.value,
        }));
        const blocks = expected.map(({ label, options, value }) =>
          options
            ? drawChoice(label, options, { ...setup, ticked: [value] })
            : drawTextInput(label, { ...setup, value }),
        );
        const background = setup.look === 'white box' ? [drawGreyBackground()] : [];
        // Widgets are placed in the page's own coordinates, so only a flat form can be stored rotated.
        const rotate = setup.widget || setup.box === 'checkbox' || setup.box === 'radio' ? 0 : setup.rotate;
        const pdf = await buildPdf(
          createPage(
            { rotate },
            ...background,
            drawHeading('A. Applicant'),
            ...blocks.slice(0, 3),
            drawHeading('B. Household'),
            ...blocks.slice(3),
          ),
        );
        const { fields, sections, tables } = await convertPdf(pdf);
        expect(fields.map(({ label, section, options, value }) => ({ label, section, options, value }))).toEqual(
          expected,
        );
        expect(sections.map(({ number, title }) => `${number} ${title}`)).toEqual(['A Applicant', 'B Household']);
        expect(tables).toEqual([]);
      }),
      RUNS,
    );
  });

  it('keeps every character exactly once, however its parts are scattered', async () => {
    const [x, y] = [fc.integer({ min: 20, max: 300 }), fc.integer({ min: 2, max: 24 }).map((row) => 13 * row)];
    const words = fc.constantFrom(
      'Name:',
      '1.',
      '☐',
      '☒ Ja',
      'TT.MM.JJJJ',
      '______',
      'Ort ........',
      'Bitte ausfüllen. Sonst gilt Zeile 3.',
      '性别:男',
      '€',
      'x',
      'A Angaben',
    );
    const texts = fc.uniqueArray(fc.record({ words, column: fc.nat(2), y, bold: fc.boolean() }), {
      minLength: 3,
      maxLength: 25,
      selector: (each) => `${each.column} ${each.y}`,
    });
    const graphics = fc.oneof(
      fc
        .record({ x, y, width: fc.integer({ min: 8, max: 200 }), height: fc.integer({ min: 8, max: 40 }) })
        .map(drawRectangle),
      fc.tuple(x, y).map(([left, top]) => drawLine([left, top + 2], [left + 120, top + 2])),
    );
    const characters = (all: string[]) => [...all.join('').replace(/[\s._]/g, '')].sort().join('');
    await fc.assert(
      fc.property(texts, fc.array(graphics, { maxLength: 15 }), async (scattered, drawn) => {
        const placed = scattered.map((each) =>
          drawText(each.words, { x: 30 + 180 * each.column, y: each.y, bold: each.bold, size: 9 }),
        );
        const { lines, tables } = await convertPdf(
          await buildPdf(createPage(...drawn, ...placed, drawText('Form', { x: 30, y: 400 }))),
        );
        const found = [...lines, ...tables.flatMap((table) => table.cells)].map((each) => each.text ?? '');
        expect(characters(found)).toBe(characters([...scattered.map((each) => each.words), 'Form']));
      }),
      RUNS,
    );
  });
});
