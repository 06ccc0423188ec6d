import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useStack } from '../local/test-stack.ts';
import { convertPdf } from '../pdf-builder/results.ts';

const stack = useStack({ props: { openPrefixes: ['open/'] } });

const readExample = (name: string) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));
const templates = ['bookings', 'antrag'].map((name) => JSON.parse(readExample(`${name}.template.json`).toString()));

const postJob = (request: object) =>
  fetch(`${stack.local.address.url}/jobs`, { method: 'POST', body: JSON.stringify(request) });

it('applies the templates in sheetlift.json, with the same records as a single-process conversion', async () => {
  await stack.upload('office/sheetlift.json', JSON.stringify({ templates }));
  for (const [name, expectedCount] of [
    ['statement.pdf', 72],
    ['antrag.pdf', 1],
  ] as const) {
    expect((await stack.convert(`office/2026/${name}`, readExample(name))).found.records).toBe(expectedCount);
    const { records } = await convertPdf(new Uint8Array(readExample(name)), { templates });
    expect((await stack.readResult(`office/2026/${name}`)).records).toEqual(records);
  }
});

it("applies the templates of a job's options", async () => {
  await stack.convert('open/antrag.pdf', readExample('antrag.pdf'));
  const { id } = await (await postJob({ key: 'open/antrag.pdf', options: { templates } })).json();
  await stack.waitUntilIdle();
  const { downloads } = await (await fetch(`${stack.local.address.url}/jobs/${id}`)).json();
  expect((await (await fetch(downloads.json)).json()).records).toMatchObject([
    {
      values: { postcode: '01234', use: ['Straßenfest'], start: '2026-06-13', area: 120.5, power: true },
      problems: [],
    },
  ]);
});

it('rejects an invalid template, and reports the path of the invalid property', async () => {
  const invalidTemplate = { name: 'a', kind: 'rows', fields: { sum: { labels: ['Credit'], minus: ['Debit'] } } };
  const response = await postJob({ filename: 'a.pdf', options: { templates: [invalidTemplate] } });
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining('templates[0].fields.sum.minus: needs "type": "number"'),
  ]);
});
