import { expect, it } from 'vitest';
import { drawTextInput } from '../../../pdf-builder/form.ts';
import { buildPdf, createPage, drawColumns, drawParagraph, drawText } from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';
import { readFields } from './convert-page.ts';

const OWNER = [drawTextInput('Name'), drawTextInput('Street'), drawTextInput('Town')];

it('gives the start and the end of a period their question as the group', async () => {
  const fields = await readFields(
    ...OWNER,
    drawParagraph('Wie lange waren Sie dort beschäftigt?', { size: 9 }),
    drawColumns([drawTextInput('von')], [drawTextInput('bis')]),
  );
  expect(fields.slice(OWNER.length).map(({ label, group, type }) => [label, group, type])).toEqual([
    ['von', 'Wie lange waren Sie dort beschäftigt?', 'date'],
    ['bis', 'Wie lange waren Sie dort beschäftigt?', 'date'],
  ]);
  expect(fields[0].group).toBeUndefined();
});

it('finds the inputs within a sentence', async () => {
  const fields = await readFields(
    ...OWNER,
    drawText('The boat was built by ______________ and registered in ______________', { x: 56, y: 230, size: 9 }),
  );
  expect(fields.slice(OWNER.length).map(({ label }) => label)).toEqual(['The boat was built by', 'and registered in']);
});

it('finds a form on one page of a long report', async () => {
  const createProsePage = (index: number) =>
    createPage(
      drawParagraph(`The harbour was dredged ${index} times, and its quays were repaired. `.repeat(20 + index)),
    );
  const pages = Array.from({ length: 9 }, (_, index) => createProsePage(index));
  const { fields } = await convertPdf(await buildPdf(...pages, createPage(...OWNER)));
  expect(fields.map(({ page, label }) => `${page} ${label}`)).toEqual(['10 Name', '10 Street', '10 Town']);
});

it.each([
  ['Data di nascita', 'date'],
  ['Firma del richiedente', 'signature'],
  ['Importo', 'number'],
  ['Handtekening', 'signature'],
  ['Aantal kinderen', 'number'],
  ['Assinatura', 'signature'],
  ['Data de emissão', 'date'],
  ['Data source', 'text'],
])('infers from the label "%s" the type %s', async (label, type) => {
  expect((await readFields(...OWNER, drawTextInput(label))).at(-1)).toMatchObject({ label, type });
});
