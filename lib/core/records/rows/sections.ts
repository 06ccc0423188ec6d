import type { Template } from '../../model/template.ts';
import { parseContinuedTitle } from '../../text/markers.ts';
import type { DocumentContent } from '../content.ts';
import { LabelMatcher } from '../labels.ts';

/** Returns, by table index, the texts that may head each table: its caption or section, and the line above it. */
export function findTableHeadings({ tables, lines }: DocumentContent): Map<number, string[]> {
  const headingsByTable = new Map<number, string[]>();
  let [section, previousText] = ['', ''];
  for (const line of lines()) {
    const text = line.content ?? line.text ?? '';
    if (line.table !== undefined)
      headingsByTable.getOrInsert(line.table, [tables[line.table]?.caption ?? section, previousText]);
    if (line.class === 'section') section = text;
    previousText = text;
  }
  return headingsByTable;
}

/** Returns a function that tells whether one of `headings` is among the `minusSections` of a field. */
export function createSectionMatcher(
  fields: Template['fields'],
): (field: string, headings: readonly string[]) => boolean {
  const matcher = new LabelMatcher(
    Object.entries(fields).map(([name, { minusSections }]) => [name, { labels: minusSections }]),
  );
  return (field, headings) =>
    fields[field]?.minusSections !== undefined &&
    headings.some((heading) =>
      matcher.match(parseContinuedTitle(heading) ?? heading).some((match) => match.field === field),
    );
}
