import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseCheckboxOptions } from '../../../lib/core/records/checkboxes.ts';
import {
  createGap,
  drawColumns,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawRunningHeader,
  drawTable,
  drawText,
} from '../../pdf-builder/index.ts';
import { applyTemplate, extractPairRecords } from './records.ts';

const PERSON = {
  name: { labels: ['Name', '姓名'], required: true },
  city: { labels: ['City', '城市'] },
  age: { labels: ['Age', '年龄'], type: 'number' },
  joined: { labels: ['Date'], type: 'date' },
};
const ADA = { name: 'Ada Example', city: 'Bath', age: 36 };
const BOB = { name: 'Bob Sample', city: 'York', age: 41 };

const toLabelValueRows = (person) =>
  Object.entries(person).map(([field, value]) => [PERSON[field].labels[0], String(value)]);
const drawCard = (person) => drawRuledTable(toLabelValueRows(person), { widths: [80, 120] });
const drawLines = (person) =>
  drawParagraph(
    toLabelValueRows(person)
      .map((pair) => pair.join(': '))
      .join('\n'),
  );
const createBoldCell = (words: string) => ({ text: words, bold: true });

describe('layouts', () => {
  it.each(
    Object.entries({
      'several pairs in a line': drawParagraph('Name: Ada Example, Job title: Clerk; City: Bath Age: 36 years'),
      'numbered labels with parentheticals': drawRuledTable([
        ['1. Name *', 'Ada Example'],
        ['2. City (of residence)', 'Bath'],
        ['3. Age:', '36'],
      ]),
      'labels above, among unknown ones': drawRuledTable([
        ['Name', 'Job', 'City', 'Team', 'Age'],
        ['Ada Example', 'Clerk', 'Bath', 'Red', '36'],
      ]),
      'labels beside and above in one table': drawRuledTable([
        [createBoldCell('Name'), 'Ada Example'],
        [createBoldCell('City'), createBoldCell('Age')],
        ['Bath', '36'],
      ]),
      'label and value in one cell': drawRuledTable([
        ['Name: Ada Example', 'City\nBath'],
        ['Age: 36', 'Job: Clerk'],
      ]),
      'lines with dots': drawParagraph('Name ........ Ada Example\nCity ........ Bath\nAge ........ 36'),
    }),
  )('reads %s', async (_, block) => {
    expect(await extractPairRecords(PERSON, [block])).toEqual([ADA]);
  });

  it('reads letter-spaced Chinese labels, and pairs with no space between them', async () => {
    const line = [
      drawText('姓', { x: 56, y: 100 }),
      drawText('名：张三', { x: 86, y: 100 }),
      drawText('民族：汉 城市：北京，年龄：36岁', { x: 56, y: 120 }),
    ];
    expect(await extractPairRecords(PERSON, line)).toEqual([{ name: '张三', city: '北京', age: 36 }]);
  });

  it('reads a value to the end of its last line', async () => {
    const beside = [
      drawText('City:', { x: 56, y: 120 }),
      drawText('Newcastle', { x: 120, y: 120 }),
      drawText('upon Tyne', { x: 120, y: 132 }),
    ];
    expect(
      await extractPairRecords(PERSON, [
        drawText('Name: Ada', { x: 56, y: 100 }),
        ...beside,
        drawText('Thank you', { x: 56, y: 144 }),
      ]),
    ).toEqual([{ name: 'Ada', city: 'Newcastle upon Tyne' }]);
  });

  it('pairs a row of small labels with the values below them', async () => {
    const blocks = [
      ['Name', 'Ada Example'],
      ['Job', 'Clerk'],
      ['City', 'Bath'],
    ].flatMap(([label, value], index) => [
      drawText(label, { x: 56 + 140 * index, y: 100, size: 7 }),
      drawText(value, { x: 56 + 140 * index, y: 112 }),
    ]);
    expect(await extractPairRecords(PERSON, blocks)).toEqual([{ name: 'Ada Example', city: 'Bath' }]);
  });

  it('reads a value that wraps at the margin', async () => {
    const city = 'A town on the river, not far from the coast, '.repeat(4).trim();
    expect(await extractPairRecords(PERSON, [drawParagraph(`Name: Ada\nCity: ${city} or so\nThank you`)])).toEqual([
      { name: 'Ada', city: `${city} or so` },
    ]);
  });

  it('does not use a neighbouring label as the value of an empty label', async () => {
    const grid = drawRuledTable([
      ['Name', '', 'Job', 'Clerk'],
      ['City', 'Bath', 'Age', ''],
    ]);
    const typed = drawParagraph('Name: ____________\nJob: Clerk\nCity: Bath\nAge:\nTeam: Red');
    for (const block of [grid, typed])
      expect(await extractPairRecords(PERSON, [block])).toEqual([{ name: '!missing', city: 'Bath' }]);
  });

  it('does not fill an empty label from one that only resembles it', async () => {
    expect(
      await extractPairRecords(PERSON, [
        drawRuledTable([
          ['Name', ''],
          ['Name (partner)', 'Bob'],
          ['City', 'Bath'],
          ['Age', '36'],
        ]),
      ]),
    ).toEqual([{ ...ADA, name: '!missing' }]);
  });

  it('matches neither a longer label nor a column header of a list', async () => {
    const list = drawTable(
      [
        ['Date', 'Hours'],
        ['2024-05-01', '7.5'],
        ['2024-05-02', '8.0'],
        ['2024-05-03', '6.5'],
      ],
      { ruling: 'grid', headerRows: 1 },
    );
    expect(await extractPairRecords(PERSON, [drawLines(ADA), drawParagraph('Due date: 2024-06-01'), list])).toEqual([
      ADA,
    ]);
  });

  it('distinguishes equal labels by their heading or their stub', async () => {
    const fields = { own: { labels: ['Applicant Name'] }, partner: { labels: ['Partner Name'] } };
    const blocksWithHeadings = [drawHeading('Applicant'), drawLines(ADA), drawHeading('Partner'), drawLines(BOB)];
    const tableWithStubs = drawRuledTable(
      [
        ['Applicant', ADA],
        ['Partner', BOB],
      ].flatMap(([stub, { name, city }]) => [
        [{ text: stub, rowSpan: 2 }, 'Name', name],
        ['City', city],
      ]),
    );
    for (const blocks of [blocksWithHeadings, [tableWithStubs]])
      expect(await extractPairRecords(fields, blocks)).toEqual([{ own: ADA.name, partner: BOB.name }]);
  });
});

describe('blocks', () => {
  it.each(Object.entries({ card: drawCard, lines: drawLines }))(
    'splits blocks (%s) that lack any one label without mixing their values',
    async (_, block) => {
      const absentFields = fc.array(fc.constantFrom('name', 'city', 'age', 'joined', 'nothing'), {
        minLength: 2,
        maxLength: 4,
      });
      await fc.assert(
        fc.property(absentFields, async (absent) => {
          const people = absent.map((field, index) => {
            const person = {
              name: `Person ${'ABCD'[index]}`,
              city: 'Bath',
              age: 30 + index,
              joined: `2024-01-1${index}`,
            };
            return Object.fromEntries(Object.entries(person).filter(([key]) => key !== field));
          });
          const records = await extractPairRecords(
            PERSON,
            people.flatMap((person) => [block(person), createGap(20)]),
          );
          expect(records).toEqual(people.map((person) => ({ name: '!missing', ...person })));
        }),
        { seed: 6, numRuns: 40 },
      );
    },
  );

  it.each(Object.entries({ card: drawCard, lines: drawLines }))(
    'reads blocks (%s) side by side, and keeps equal ones',
    async (_, block) => {
      expect(await extractPairRecords(PERSON, [drawColumns([block(ADA)], [block(BOB)])])).toEqual([ADA, BOB]);
      expect(await extractPairRecords(PERSON, [block(ADA), createGap(30), block(ADA)])).toEqual([ADA, ADA]);
    },
  );

  it('creates a record per value column, or selects the column that a label names', async () => {
    const twoPersonTable = drawRuledTable([
      ['', 'Applicant', 'Partner'],
      ...toLabelValueRows(ADA).map((pair, row) => [...pair, toLabelValueRows(BOB)[row][1]]),
    ]);
    expect(await extractPairRecords(PERSON, [twoPersonTable])).toEqual([ADA, BOB]);
    expect(await extractPairRecords({ name: { labels: ['Partner Name'] } }, [twoPersonTable])).toEqual([
      { name: BOB.name },
    ]);
  });

  it('keeps a block in one record across a page break', async () => {
    const { name, ...rest } = BOB;
    expect(
      await extractPairRecords(
        PERSON,
        [createGap(500), drawLines(ADA), createGap(20), drawLines({ name })],
        [drawLines(rest), createGap(20), drawLines(ADA)],
      ),
    ).toEqual([ADA, BOB, ADA]);
  });

  it('creates a record per page of repeated forms, with the value from the running header', async () => {
    const people = [ADA, BOB, { ...ADA, age: 37 }, BOB];
    const records = await extractPairRecords(
      PERSON,
      ...people.map((person) => [drawRunningHeader('Date: 2024-05-01'), drawHeading('Member'), drawCard(person)]),
    );
    expect(records).toEqual(people.map((person) => ({ ...person, joined: '2024-05-01' })));
  });

  it('reports a conflict for a label with two values in one block', async () => {
    const { records } = await applyTemplate('pairs', PERSON, [
      [drawLines({ joined: '2024-01-01', ...ADA }), drawParagraph('Date: 2024-02-02')],
    ]);
    expect(records).toMatchObject([
      { values: ADA, problems: [{ field: 'joined', code: 'conflict', text: '2024-01-01 | 2024-02-02' }] },
    ]);
  });

  it('creates no record from a single matching label, and reports the most similar labels', async () => {
    const { records, warnings } = await applyTemplate('pairs', PERSON, [
      [drawParagraph('Date: 2024-01-01\nSurname: Example')],
    ]);
    expect(records).toEqual([]);
    expect(warnings[0].message).toContain('name (nearest: "Surname"), city, age.');
  });
});

describe('checkboxes', () => {
  it.each([
    '☐ Red ☑ Dark blue',
    'Red ☐ Dark blue ☒',
    '□Red  √Dark blue',
    '[ ] Red, [x] Dark blue',
    'Choose: ○ Red\n● Dark\nblue',
  ])('reads %j', (printed) => {
    expect(parseCheckboxOptions(printed)).toEqual([
      { text: 'Red', ticked: false },
      { text: 'Dark blue', ticked: true },
    ]);
  });

  it.each([
    ['☑ Yes ☐ No', true],
    ['Ja ☐ Nein ☒', false],
    ['☐ Yes, gladly ☑ No, thanks', false],
    ['☑', true],
    ['☐', false],
    ['是', true],
    ['no', false],
    ['☐ Yes ☐ No', undefined],
    ['☑ Yes ☑ No', '!conflict'],
    ['perhaps', '!not-a-boolean'],
  ])('reads %j as %s', async (printed, expected) => {
    const fields = { ...PERSON, member: { labels: ['Member'], type: 'boolean' } };
    const [record] = await extractPairRecords(fields, [
      drawRuledTable([...toLabelValueRows({ ...ADA, joined: '2024-01-01' }), ['Member', printed]]),
    ]);
    expect(record.member).toBe(expected);
  });

  it('reads options in separate cells, and a single option as a boolean', async () => {
    const fields = {
      ...PERSON,
      via: { labels: ['Contact'], type: 'choice' },
      post: { labels: ['Post'], type: 'boolean' },
    };
    const spanningRows = toLabelValueRows(ADA).map(([label, value]) => [label, { text: value, colSpan: 3 }]);
    expect(
      await extractPairRecords(fields, [
        drawRuledTable([...spanningRows, ['Contact', '☑ Email', '☐ Post', '☑ Phone']]),
      ]),
    ).toEqual([{ ...ADA, via: ['Email', 'Phone'], post: false }]);
  });
});

it.each([
  ['Ja / Yes', true],
  ['No/Nein', false],
  ['Yes, no doubt', true],
  ['N', false],
  ['N/A', '!not-a-boolean'],
  ['Yes / No', '!not-a-boolean'],
  ['Y/N', '!not-a-boolean'],
  ['是/否', '!not-a-boolean'],
])('reads the answer %j as %j', async (answer, member) => {
  const fields = { ...PERSON, member: { labels: ['Member'], type: 'boolean' } };
  expect(await extractPairRecords(fields, [drawRuledTable([...toLabelValueRows(ADA), ['Member', answer]])])).toEqual([
    { ...ADA, member },
  ]);
});
