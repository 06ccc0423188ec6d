import type { Table } from '../../core/model/result.ts';
import type { UiMessages } from '../messages/en.ts';

export const formatTableTitle = (index: number, name: string | undefined, messages: UiMessages): string =>
  [`${messages.table} ${index + 1}`, name].filter(Boolean).join(' · ');

export const formatTablePages = ({ pages }: Pick<Table, 'pages'>, messages: UiMessages): string =>
  pages.length > 1 ? `${messages.pages} ${pages[0]}–${pages.at(-1)}` : `${messages.page} ${pages[0]}`;

/** Formats a parsed `value` without group separators, which could be mistaken for a decimal separator. */
export function formatValue(value: unknown, { lang, yes, no }: UiMessages, minimumFractionDigits = 0): string {
  if (typeof value === 'number') {
    return value.toLocaleString(lang, { useGrouping: false, minimumFractionDigits, maximumFractionDigits: 20 });
  }
  if (typeof value === 'boolean') return value ? yes : no;
  return Array.isArray(value) ? value.join('; ') : String(value ?? '');
}
