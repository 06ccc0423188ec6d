import type { Problem, ResultRecord } from '../model/result.ts';
import type { Template, TemplateField } from '../model/template.ts';
import { joinWrappedLines } from '../text/line-text.ts';
import type { FieldEntry, PageLocation } from './entry.ts';
import { compareMatches, filterBestMatches } from './labels.ts';
import type { ParseContext } from './parse-context.ts';
import { parseEntry } from './parse-value.ts';
import { type ParseResult, PROBLEMS } from './problems.ts';

interface ParsedEntry {
  readonly entry: FieldEntry;
  readonly result: ParseResult;
}

const isSameValue = (a: ParsedEntry, b: ParsedEntry): boolean =>
  a.entry.text === b.entry.text && a.entry.match.minus === b.entry.match.minus;

/**
 * Parses the `entries` of `field` and keeps those of the best label for each sign. If the field has `minus`, a zero is
 * kept only if there is no other value.
 */
function selectParsedEntries(
  field: TemplateField,
  entries: readonly FieldEntry[],
  context: ParseContext,
): ParsedEntry[] {
  const candidates: ParsedEntry[] = [];
  for (const entry of entries.length > 1 ? filterBestMatches(entries) : entries) {
    const result = parseEntry(entry, field, context);
    if (result) candidates.push({ entry, result });
  }
  if (candidates.length < 2) return candidates;
  const best = candidates.filter(({ entry: { match } }) =>
    candidates.every(
      ({ entry: other }) => other.match.minus !== match.minus || compareMatches(match, other.match) <= 0,
    ),
  );
  const significant = best.filter(({ result }) => !(field.minus && 'value' in result && result.value === 0));
  return significant.length > 0
    ? significant.filter((parsed, index) => significant.findIndex((other) => isSameValue(parsed, other)) === index)
    : best.slice(0, 1);
}

/**
 * Parses and validates the `entries` of one row or block. An invalid value is omitted from `values`, and its text is
 * reported in `problems`.
 */
export function buildRecord(
  template: Template,
  entries: readonly FieldEntry[],
  location: PageLocation,
  context: ParseContext,
): ResultRecord {
  const values: Record<string, unknown> = {};
  const problems: Problem[] = [];
  for (const [name, field] of Object.entries(template.fields)) {
    const ownEntries = entries.filter((entry) => entry.match.field === name);
    const parsedEntries = selectParsedEntries(field, ownEntries, context);
    const result = parsedEntries.length > 1 ? ({ problemCode: 'conflict' } as const) : parsedEntries[0]?.result;
    const isEmpty = !result || ('value' in result && Array.isArray(result.value) && result.value.length === 0);
    const outcome = isEmpty && field.required ? ({ problemCode: 'missing' } as const) : result;
    if (!outcome) continue;
    if ('value' in outcome) {
      values[name] = outcome.value;
      continue;
    }
    const reportedEntries = parsedEntries.length > 0 ? parsedEntries.map(({ entry }) => entry) : ownEntries.slice(0, 1);
    const text = reportedEntries.map((entry) => joinWrappedLines(entry.text)).join(' | ');
    const { page, box } = reportedEntries[0] ?? location;
    const message = outcome.problemCode === 'parse' ? outcome.message : PROBLEMS[outcome.problemCode].en;
    problems.push({ field: name, code: outcome.problemCode, message, ...(text && { text }), page, box });
  }
  return { template: template.name, ...location, values, problems };
}
