import { formatLabel, joinWords, splitIntoLines } from '../detect/forms/explanations.ts';
import { createField, createUnlabelledFields } from '../detect/forms/fields.ts';
import { isFillable } from '../detect/forms/form-detection.ts';
import { assignHints } from '../detect/forms/hint-owners.ts';
import type { Form } from '../detect/forms/read-form.ts';
import { getBoundingBox } from '../geometry/box.ts';
import { createPhrase } from '../layout/phrases.ts';
import type { Word } from '../model/layout.ts';
import type { PageField, PageLine, PageSection } from '../model/page.ts';
import type { PageTable } from '../model/page-table.ts';
import { joinLineWords } from '../text/line-text.ts';
import { parseNumbering } from '../text/numbering.ts';
import { ARROW, isCheckboxCharacter } from '../text/prompts.ts';
import { buildReadingOrder } from './form-order.ts';
import { type ClassifiedPage, createPageLine, createTablePlaceholder } from './lines.ts';
import { buildTextSpans, type TextSpan } from './text-spans.ts';

export function classifyFormPage(form: Form, tables: readonly PageTable[]): ClassifiedPage {
  const { page } = form;
  const spans = buildTextSpans(form);
  const explanations = Map.groupBy(
    spans.filter(({ role, block }) => role.class === 'hint' && block && form.roles.get(block) !== 'hint'),
    (span) => span.field?.label ?? span.block,
  );
  const hints = assignHints(form.fields, form.roles, page);
  const lines: PageLine[] = [];
  const sections: PageSection[] = [];
  const fields: PageField[] = [];
  for (const item of buildReadingOrder(spans, tables.map(createTablePlaceholder), page)) {
    const [first] = item.spans;
    if (first?.block) {
      const { block, field, role, words } = first;
      const hintTexts = [...(explanations.get(block) ?? []), ...(hints.get(block) ?? [])];
      const hint = hintTexts.map((text) => joinWords(text.words.filter(isContent))).join(' ') || undefined;
      if (role.class === 'section') {
        const { size, bold } = block.style;
        const lineIndexes = splitIntoLines(words).map((_, i) => lines.length + i);
        const title = formatLabel(block);
        sections.push({ ...getBoundingBox(words), lines: lineIndexes, number: block.number, title, hint, size, bold });
      }
      if (field)
        fields.push({
          ...createField(field, form),
          hint,
          section: sections.length > 0 ? sections.length - 1 : undefined,
        });
    }
    lines.push(...(item.table ? [item.table] : item.spans.flatMap(createSpanLines)));
  }
  for (const field of createUnlabelledFields(form)) {
    const section = sections.findLastIndex((heading) => heading.top < field.top);
    fields.push({ ...field, section: section < 0 ? undefined : section });
  }
  return { lines, sections, fields, fillable: isFillable(page.layout) };
}

const isContent = (word: Word): boolean =>
  word.kind === 'text' && !ARROW.test(word.text) && !isCheckboxCharacter(word.text);

function createSpanLines({ words, role, number, block }: TextSpan): PageLine[] {
  return splitIntoLines(words).map((line, i) => {
    const content = joinLineWords(line.filter(isContent));
    const isNumbered = i === 0 && number && block?.number;
    return createPageLine(
      createPhrase(line),
      role,
      isNumbered ? (parseNumbering(content)?.rest ?? content) : content,
      i === 0 ? number : undefined,
    );
  });
}
