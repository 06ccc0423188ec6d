import { isIdentifierHeader } from '../document/values/header-patterns.ts';
import type { Document } from '../model/document.ts';
import type { FieldType, Template, TemplateField } from '../model/template.ts';
import { readNumber } from '../text/tokens/number.ts';
import { parseCheckboxOptions } from './checkboxes.ts';
import type { DocumentContent } from './content.ts';
import { parseFullDate, parseYearlessDate } from './dates/yearless.ts';
import type { FieldEntry } from './entry.ts';
import { getLabelKey, getShortLabel, LabelMatcher, stripNumberingAndMarks, stripTrailingMarks } from './labels.ts';
import { findPairs } from './pairs/find-pairs.ts';
import { parseBoolean } from './parse-boolean.ts';
import { parseSignMark } from './parse-number.ts';
import { findPairLabels, getColumnNames, isList } from './printed-labels.ts';
import { bindTables } from './rows/bind-tables.ts';
import { createRowReader } from './rows/row-entries.ts';

/** Number of rows from which a column's type is inferred. */
const SAMPLE_ROW_COUNT = 200;
/** A label and its value. */
const CELLS_PER_PAIR = 2;
/** Fraction of a field's values that must have the same type. The others may be invalid. */
const MIN_TYPE_RATIO = 0.7;
/** Keeps field names short enough to type in code. */
const MAX_NAME_WORD_COUNT = 4;

/**
 * Returns a starter template for the largest list of `document`, or for its labelled values if there are more of those.
 */
export function suggestTemplate(document: Document, name: string, kind?: Template['kind']): Template | undefined {
  const content: DocumentContent = { ...document, joined: document.tables };
  const candidates = document.tables.filter((table) => (kind ? table.headerRows > 0 : isList(table)));
  const [list] = candidates.sort((a, b) => b.rowCount * b.columnCount - a.rowCount * a.columnCount);
  const pairLabels = findPairLabels(content);
  const selectedKind =
    kind ?? (list && list.rowCount * list.columnCount > CELLS_PER_PAIR * pairLabels.length ? 'rows' : 'pairs');
  const labels =
    selectedKind === 'pairs'
      ? pairLabels
      : list
        ? getColumnNames(list).map(stripTrailingMarks).filter(isUsableLabel)
        : [];
  if (labels.length === 0) return undefined;

  const fields = createNamedFields(labels);
  const template: Template = { name, kind: selectedKind, fields: Object.fromEntries(fields) };
  const entries =
    selectedKind === 'pairs' ? findPairs(content, new LabelMatcher(fields)) : sampleEntries(content, template);
  for (const [key, field] of fields) {
    const label = field.labels?.[0] ?? '';
    const ownEntries = entries.filter((entry) => entry.match.field === key && (entry.text || entry.options));
    const declaredType = document.fields.find((formField) => stripNumberingAndMarks(formField.label) === label)?.type;
    field.type =
      declaredType === 'number' || declaredType === 'date' ? declaredType : inferFieldType(label, ownEntries);
  }
  return { ...template, fields: mergeDebitAndCredit(fields) };
}

const isUsableLabel = (heading: string, column: number): boolean =>
  getLabelKey(heading) !== '' || (heading === '' && column === 0);

function sampleEntries({ tables }: DocumentContent, template: Template): FieldEntry[] {
  const sample: FieldEntry[] = [];
  for (const boundTable of bindTables(tables, Object.entries(template.fields))) {
    for (const { entries } of createRowReader(boundTable, template)()) {
      if (sample.push(...entries) > SAMPLE_ROW_COUNT * boundTable.table.columnCount) return sample;
    }
  }
  return sample;
}

function createNamedFields(labels: readonly string[]): [string, TemplateField][] {
  const usedNames = new Set<string>();
  return [...new Set(labels)].map((label) => {
    const words = getShortLabel(label)
      .toLowerCase()
      .match(/[\p{L}\p{Nd}]+/gu) ?? ['item'];
    const baseName = words
      .slice(0, MAX_NAME_WORD_COUNT)
      .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
      .join('');
    // Objects order integer keys first, which would reorder the columns.
    let name = baseName.replace(/^\d/, '_$&');
    for (let suffix = 2; usedNames.has(name); suffix++) name = `${baseName}_${suffix}`;
    usedNames.add(name);
    return [name, { labels: [label] }];
  });
}

function inferFieldType(label: string, entries: readonly FieldEntry[]): FieldType {
  const types = entries.map((entry) => inferEntryType(label, entry));
  return (
    types.find((type) => types.filter((other) => other === type).length >= MIN_TYPE_RATIO * types.length) ?? 'text'
  );
}

function inferEntryType(
  label: string,
  { text, options = parseCheckboxOptions(text), rowContext }: FieldEntry,
): FieldType {
  if (options.length > 0) {
    return options.length === 1 || options.every((option) => parseBoolean(option.text) !== undefined)
      ? 'boolean'
      : 'choice';
  }
  const isNumber = rowContext
    ? typeof rowContext.typedValue === 'number'
    : !isIdentifierHeader(label, true) && readNumber(text);
  if (isNumber) return 'number';
  return parseFullDate(text) || parseYearlessDate(text) ? 'date' : 'text';
}

/** Merges a debit and a credit column of `fields` into one signed amount. */
function mergeDebitAndCredit(fields: readonly [string, TemplateField][]): Template['fields'] {
  const [debit, credit] = [-1, 1].map((sign) =>
    fields.find(
      ([, { labels, type }]) => type === 'number' && parseSignMark(getShortLabel(labels?.[0] ?? '')) === sign,
    ),
  );
  if (!debit || !credit) return Object.fromEntries(fields);
  const name = fields.some(([key]) => key === 'amount') ? credit[0] : 'amount';
  const amount = [name, { labels: credit[1].labels, minus: debit[1].labels, type: 'number' }] as const;
  return Object.fromEntries(fields.flatMap((field) => (field === debit ? [] : [field === credit ? amount : field])));
}
