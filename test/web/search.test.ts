import { expect, it } from 'vitest';
import { createSearch } from '../../lib/web/review/search.ts';

const createLocation = (page: number, top: number) => ({ page, box: [0, top, 10, top + 10] });
const search = createSearch({
  tables: [
    {
      pages: [2],
      caption: 'Größen',
      notes: [],
      cells: [
        { ...createLocation(2, 50), text: 'Café\nau lait' },
        { ...createLocation(2, 70), text: '1.234,50', value: 1234.5 },
      ],
    },
  ],
  lines: [{ ...createLocation(1, 10), text: 'Our CAFE is open' }],
  fields: [{ ...createLocation(3, 10), label: 'Venue', hint: 'Such as a café' }],
});

it.each([
  ['cafe', ['outline 1', 'tables 2', 'fields 3']],
  ['café  AU', ['tables 2']],
  ['größen', ['tables 2']],
  ['1234.5', ['tables 2']],
  ['venue such', []],
  [' ', []],
])('finds "%s" in document order', (query, expected) => {
  expect(search(query).map(({ tab, location }) => `${tab} ${location.page}`)).toEqual(expected);
});
