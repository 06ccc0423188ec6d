import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { directoryOptionsSchema, parseJson, parseOptions } from '../../../lib/core/model/options.ts';
import { selectPages } from '../../../lib/core/model/page-selection.ts';

describe('options', () => {
  const template = { name: 'a', kind: 'rows', fields: { day: { labels: ['Date'], type: 'datum' } } };

  it.each([
    [{ locael: 'de' }, 'unknown key "locael" (the keys are pages, locale,'],
    [{ pages: '3-1' }, 'pages: expected pages counted from 1'],
    [{ pages: ',' }, 'pages: expected pages counted from 1'],
    [{ pages: '0' }, 'pages: expected pages counted from 1'],
    [{ locale: 'Deutsch' }, 'locale: expected a language tag'],
    [{ lang: 'fr' }, 'lang: expected one of "de", "en"'],
    [{ join: 'no' }, 'join: expected true or false'],
    [{ templates: [template] }, 'templates[0].fields.day.type: expected one of "text"'],
    [[], 'expected an object'],
  ])('report the path of the error in %j', (value, message) => {
    expect(() => parseOptions(value, 'config.json')).toThrow(`config.json: ${message}`);
  });

  it.each([
    [{ locale: 'de_DE' }, { locale: 'de-DE' }],
    [{ locale: ' en_GB.UTF-8' }, { locale: 'en-GB' }],
    [{ lang: 'EN' }, { lang: 'en' }],
    [{ pages: '2-3,' }, { pages: '2-3,' }],
  ])('accept %j', (value, expected) => {
    expect(parseOptions(value, 'config.json')).toEqual(expected);
  });

  it("accept a template's keywords in any letter case", () => {
    const templates = [{ name: 'a', kind: ' Rows', fields: { day: { labels: ['Date'], type: 'DATE' } } }];
    expect(parseOptions({ templates }, 'config.json').templates).toMatchObject([
      { kind: 'rows', fields: { day: { type: 'date' } } },
    ]);
  });

  const createTemplate = (name, fields = { day: { labels: ['Date'] } }) => ({ name, kind: 'rows', fields });
  const createNames = (count) => Array.from({ length: count }, (_, index) => `n${index}`);
  const createFields = (count) => Object.fromEntries(createNames(count).map((name) => [name, { labels: [name] }]));

  it.each([
    ['more than 20000 values', { templates: new Array(33_000).fill({}) }],
    ['; and 295 more', { templates: new Array(100).fill({ name: 1, kind: 1, fields: 1 }) }],
    ['templates: expected at most 100 items', { templates: createNames(101).map((name) => createTemplate(name)) }],
    ['expected at most 1000 fields', { templates: [createTemplate('a', createFields(1001))] }],
    ['labels: expected at most 200 items', { templates: [createTemplate('a', { day: { labels: createNames(201) } })] }],
    ['pages: expected at most 50000 characters', { pages: '1,'.repeat(30_000) }],
    ['unknown key "kkk', { ['k'.repeat(100_000)]: 1 }],
  ])('are rejected with a short error that says %j', (message, value) => {
    const parse = () => parseOptions(value, 'config.json');
    expect(parse).toThrow(message);
    expect(parse).toThrow(/^.{1,1600}$/);
  });

  it("reject a password in a bucket's file without quoting it", () => {
    const parse = () => parseOptions({ password: 'sesame' }, 'sheetlift.json', directoryOptionsSchema);
    expect(parse).toThrow(/^(?!.*sesame).*unknown key "password"/);
  });
});

describe('a JSON file', () => {
  const parseText = (text) => parseJson(Buffer.from(text), 'a.json');

  it('may have a byte order mark, comments and a trailing comma', () => {
    expect(parseText('\ufeff{\r\n  // German\r\n  "lang": "de",\r\n}\r\n')).toEqual({ lang: 'de' });
  });

  it.each([
    ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: a comma is missing'],
    ['{"a": "C:\\data"}', 'line 1, column 7: a backslash must be doubled'],
    ['{“a”: 1}', 'line 1, column 2: keys and texts go in straight double quotes'],
    ['{"a": 1, "a": 2}', 'line 1, column 10: the key "a" is given twice'],
    ['['.repeat(100_000), 'line 1, column 65: the brackets are nested too deeply'],
    ['', 'line 1, column 1: a value is expected'],
  ])('is rejected with the line and column of its syntax error (%#)', (text, message) => {
    expect(() => parseText(text)).toThrow(`a.json, ${message}`);
  });

  it('is rejected if it is larger than 1 MiB', () => {
    expect(() => parseText(' '.repeat(2 ** 20 + 1))).toThrow('a.json is larger than 1 MiB');
  });

  it('is rejected if it is not UTF-8', () => {
    expect(() => parseJson(Buffer.from('{"a": "Größe"}', 'latin1'), 'a.json')).toThrow('a.json is not UTF-8');
  });
});

describe('a selection of pages', () => {
  const source = { name: 'a.pdf', pages: 9 };

  it.each([
    ['1-3,7', [1, 2, 3, 7]],
    [' 7 , 2 – 3, 3', [2, 3, 7]],
    ['8-', [8, 9]],
    ['2-3, ', [2, 3]],
    ['8-99999999999', [8, 9]],
  ])('parses %s', (selection, pages) => {
    expect(selectPages(selection, source)).toEqual(pages);
  });

  it('must include a page of the document', () => {
    expect(() => selectPages('10-12', source)).toThrow('a.pdf ends with page 9');
  });

  it('returns each listed page once, in ascending order', async () => {
    const property = fc.property(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (pages) => {
      expect(selectPages(pages.join(), source)).toEqual([...new Set(pages)].sort());
    });
    await fc.assert(property, { seed: 1 });
  });
});
