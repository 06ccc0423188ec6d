import { describe, expect, it } from 'vitest';
import {
  ARRANGEMENTS,
  CHECKBOX_KINDS,
  drawCheckboxMatrix,
  drawChoice,
  drawTextInput,
} from '../../../pdf-builder/form.ts';
import { drawAt, drawColumns, drawParagraph, drawStack } from '../../../pdf-builder/index.ts';
import { readFields } from './convert-page.ts';

const QUESTIONS = [
  { label: 'Marital status', options: ['single', 'married', 'widowed'], answer: 'married' },
  { label: 'Do you own a car?', options: ['Yes', 'No'], answer: 'No' },
  { label: 'Do you rent your home?', options: ['Yes', 'No'], answer: 'Yes' },
];

const LAYOUTS = CHECKBOX_KINDS.flatMap((box) =>
  ARRANGEMENTS.flatMap((arrangement) => [false, true].map((textFirst) => ({ box, arrangement, textFirst }))),
);

describe.each(LAYOUTS)('$box boxes, arranged $arrangement, text first: $textFirst', (layout) => {
  it.each([false, true])('are the options of their question, filled: %s', async (filled) => {
    const fields = await readFields(
      ...QUESTIONS.map(({ label, options, answer }) =>
        drawChoice(label, options, { ...layout, ticked: filled ? [answer] : [] }),
      ),
    );
    expect(fields.map(({ label, type, options, value }) => ({ label, type, options, value }))).toEqual(
      QUESTIONS.map(({ label, options, answer }) => ({
        label,
        type: 'choice',
        options,
        value: filled ? answer : undefined,
      })),
    );
  });
});

describe('checkboxes', () => {
  it('are each a checkbox where there is no question', async () => {
    const statements = ['Send me a copy.', 'I live abroad.'];
    const fields = await readFields(
      drawTextInput('Name'),
      drawChoice('', statements, { arrangement: 'list', ticked: [statements[1]] }),
    );
    expect(fields.slice(1).map(({ label, type, value }) => [label, type, value])).toEqual([
      [statements[0], 'checkbox', undefined],
      [statements[1], 'checkbox', '☑'],
    ]);
  });

  it('may be ticked several at once', async () => {
    const [, field] = await readFields(
      drawTextInput('Name'),
      drawChoice('Income:', ['Wages', 'Rent', 'Pension'], { ticked: ['Wages', 'Pension'] }),
    );
    expect(field).toMatchObject({ value: 'Wages; Pension', ticked: ['Wages', 'Pension'] });
  });

  it('take the headings of their columns where they have no text', async () => {
    const headings = ['Often', 'Rarely', 'Never'];
    const rows = [['I travel by train.', 'Rarely'], ['I cycle to work.'], ['I share a car.', 'Often']] as const;
    const fields = await readFields(drawTextInput('Name'), drawCheckboxMatrix(headings, rows));
    expect(fields.slice(1).map(({ label, options, value }) => [label, options, value])).toEqual(
      rows.map(([label, answer]) => [label, headings, answer]),
    );
  });

  it('belong to the option that they are indented under', async () => {
    const fields = await readFields(
      drawChoice('', ['I act for myself.', 'I act for another, as'], { arrangement: 'list' }),
      drawAt({ x: 76, y: 86 }, drawChoice('', ['guardian', 'attorney'], { arrangement: 'list' })),
    );
    expect(fields.filter((field) => field.type === 'choice')).toMatchObject([
      { label: 'I act for another, as', options: ['guardian', 'attorney'] },
    ]);
  });

  it.fails('stay in their own column of the page', async () => {
    const drawQuestions = (from: number) =>
      [0, 1, 2, 3, 4, 5].map((i) =>
        drawChoice(`${from + i}. Did you receive any payment of kind ${'ABCDEFGHIJKLM'[from + i]}?`, ['Yes', 'No']),
      );
    const fields = await readFields(
      drawColumns(drawQuestions(1), [drawStack(drawParagraph('More', { size: 12 })), ...drawQuestions(7)]),
    );
    expect(fields.map(({ number, options }) => [Number(number), options])).toEqual(
      Array.from({ length: 12 }, (_, i) => [i + 1, ['Yes', 'No']]),
    );
  });

  it('may be solid or round, and follow their question without a space', async () => {
    const fields = await readFields(
      ...['是否会员：□ 是 □ 否', '课程：□ 书法 ■ 合唱', '性别：●男 ○女'].map((each) => drawParagraph(each)),
    );
    expect(fields.map(({ label, options, value }) => [label, options, value])).toEqual([
      ['是否会员', ['是', '否'], undefined],
      ['课程', ['书法', '合唱'], '合唱'],
      ['性别', ['男', '女'], '男'],
    ]);
  });

  it('are no field as the example in an instruction', async () => {
    const fields = await readFields(
      drawParagraph('Zutreffendes bitte ☒ ankreuzen', { size: 9 }),
      drawTextInput('Name'),
      drawTextInput('Vorname'),
      drawTextInput('Ort'),
    );
    expect(fields.map((field) => field.label)).toEqual(['Name', 'Vorname', 'Ort']);
  });
});
