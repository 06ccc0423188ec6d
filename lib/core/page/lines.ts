import type { Phrase } from '../model/layout.ts';
import type { LineReason } from '../model/line-reasons.ts';
import type { Page, PageLine } from '../model/page.ts';
import type { PageTable } from '../model/page-table.ts';
import type { LineClass } from '../model/result.ts';

export type ClassifiedPage = Pick<Page, 'lines' | 'sections' | 'fields' | 'bodySize' | 'fillable'>;

export interface LineRole {
  readonly class: LineClass;
  readonly reason: LineReason;
}

export const PLAIN_TEXT_ROLE: LineRole = { class: 'other', reason: 'text' };

export function createPageLine(phrase: Phrase, role: LineRole, content = phrase.text, number?: string): PageLine {
  const { left, top, right, bottom, text, size, bold } = phrase;
  return { left, top, right, bottom, class: role.class, reason: role.reason, text, content, number, size, bold };
}

export function createTablePlaceholder(table: PageTable, index: number): PageLine {
  const { left, top, right, bottom, size } = table;
  return {
    left,
    top,
    right,
    bottom,
    class: 'table',
    reason: 'table',
    text: '',
    content: '',
    size,
    bold: false,
    table: index,
  };
}
