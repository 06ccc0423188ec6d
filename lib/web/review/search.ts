import type { Result } from '../../core/model/result.ts';
import { compareLocations } from './checkpoints.ts';
import type { Target } from './page-items.ts';

interface SearchEntry {
  readonly target: Target;
  readonly text: string;
}

/** Removes the differences that a search ignores: letter case, accents, and the kind and amount of white space. */
const normalizeText = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').trim().toLowerCase();

function createEntry(target: Target, ...texts: (string | number | undefined)[]): SearchEntry {
  return { target, text: texts.map((text) => normalizeText(String(text ?? ''))).join('\n') };
}

/**
 * Returns a function that finds the tables, cells, lines and fields of `result` that contain a query, in document order.
 * A cell matches by its text or its value.
 */
export function createSearch({ tables, lines, fields }: Result): (query: string) => Target[] {
  const entries = [
    ...tables.flatMap(({ name, caption, unit, notes, cells, pages }, table) => [
      createEntry(
        { tab: 'tables', table, location: { page: pages[0], box: cells[0]?.box } },
        name,
        caption,
        unit,
        ...notes,
      ),
      ...cells.map((cell) => createEntry({ tab: 'tables', table, location: cell }, cell.text, cell.value)),
    ]),
    ...fields.map((field) => {
      const { label, group, value, hint, options = [] } = field;
      return createEntry({ tab: 'fields', location: field }, label, group, value, hint, ...options);
    }),
    ...lines.map((line) => createEntry({ tab: 'outline', location: line }, line.text)),
  ].sort((a, b) => compareLocations(a.target.location, b.target.location));
  return (query) => {
    const normalizedQuery = normalizeText(query);
    return normalizedQuery
      ? entries.filter(({ text }) => text.includes(normalizedQuery)).map(({ target }) => target)
      : [];
  };
}
