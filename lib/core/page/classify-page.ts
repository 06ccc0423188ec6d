import { detectForm } from '../detect/forms/form-detection.ts';
import type { Layout, Phrase } from '../model/layout.ts';

import type { PageTable } from '../model/page-table.ts';
import { classifyFormPage } from './form-page.ts';
import { type ClassifiedPage, createPageLine } from './lines.ts';
import { classifyProsePage } from './prose-page.ts';

/** Classifies `unassignedPhrases`, the text outside `tables`, and finds the page's headings and fields. */
export function classifyPage(
  layout: Layout,
  tables: readonly PageTable[],
  unassignedPhrases: readonly Phrase[],
): ClassifiedPage {
  const form = detectForm(layout, tables, unassignedPhrases);
  const page = form ? classifyFormPage(form, tables) : classifyProsePage(layout, tables, unassignedPhrases);
  const watermarks = layout.watermarks.map((phrase) =>
    createPageLine(phrase, { class: 'furniture', reason: 'watermark' }),
  );
  return { ...page, lines: [...page.lines, ...watermarks] };
}
