import type { FieldType, TemplateField } from '../model/template.ts';
import { joinWrappedLines } from '../text/line-text.ts';
import { type CheckboxOption, parseCheckboxOptions } from './checkboxes.ts';
import { parseDateEntry } from './dates/parse-date.ts';
import type { FieldEntry } from './entry.ts';
import { isNotApplicable, parseBoolean } from './parse-boolean.ts';
import type { ParseContext } from './parse-context.ts';
import { parseNumberEntry } from './parse-number.ts';
import type { ParseResult } from './problems.ts';

/** Matches a dash, or the fill marks of an empty input. */
const EMPTY_VALUE = /^(?:\p{Sc}\s*[-–—−])?[\s\-–—−_.,…/]*(?:年[\s_]*月[\s_]*日)?$/u;

const getOptions = (entry: FieldEntry): readonly CheckboxOption[] => entry.options ?? parseCheckboxOptions(entry.text);

function parseBooleanEntry(entry: FieldEntry): ParseResult<boolean> | undefined {
  const options = getOptions(entry);
  const [firstOption] = options;
  if (
    firstOption &&
    options.length === 1 &&
    parseBoolean(firstOption.text) !== false &&
    !isNotApplicable(firstOption.text)
  )
    return { value: firstOption.ticked };
  const answers = firstOption ? options.filter((option) => option.ticked).map((option) => option.text) : [entry.text];
  if (answers.length === 0) return undefined;
  const value = parseBoolean(answers[0] ?? '');
  if (answers.length > 1) return { problemCode: 'conflict' };
  return value === undefined ? { problemCode: 'not-a-boolean' } : { value };
}

function parseChoiceEntry(entry: FieldEntry): ParseResult<string[]> {
  const options = getOptions(entry);
  return { value: options.length > 0 ? options.flatMap(({ text, ticked }) => (ticked ? text : [])) : [entry.text] };
}

/**
 * With several checkboxes, the value is the text of the ticked options. A single checkbox or bullet is part of the
 * text.
 */
function parseTextEntry(entry: FieldEntry): ParseResult<string> | undefined {
  const options = getOptions(entry);
  if (options.length < 2 || (!entry.options && options.every((option) => option.ticked))) return { value: entry.text };
  const ticked = options.filter((option) => option.ticked);
  return ticked.length > 0 ? { value: ticked.map((option) => option.text).join('; ') } : undefined;
}

const PARSERS: Record<FieldType, (entry: FieldEntry, context: ParseContext) => ParseResult | undefined> = {
  text: parseTextEntry,
  number: (entry, { getConventions, hasExplicitLocale }) => parseNumberEntry(entry, getConventions, hasExplicitLocale),
  date: parseDateEntry,
  boolean: parseBooleanEntry,
  choice: parseChoiceEntry,
};

/** Returns `entry` with the text that `pattern` picks, which is empty if it does not match. */
function applyPattern(entry: FieldEntry, pattern: string): FieldEntry {
  const { text, rowContext } = entry;
  const match = new RegExp(pattern, 'u').exec(joinWrappedLines(text));
  const pickedText = (match?.[1] ?? match?.[0] ?? '').trim();
  if (pickedText === text) return entry;
  return {
    ...entry,
    text: pickedText,
    options: undefined,
    rowContext: rowContext && { ...rowContext, typedValue: undefined },
  };
}

/** Parses `printedEntry` with the field's `parse` function, or else by its `type`. Returns undefined for an empty value. */
export function parseEntry(
  printedEntry: FieldEntry,
  { parse, pattern, type = 'text' }: TemplateField,
  context: ParseContext,
): ParseResult | undefined {
  const entry = pattern ? applyPattern(printedEntry, pattern) : printedEntry;
  if (!entry.options?.length && EMPTY_VALUE.test(entry.text)) return undefined;
  if (entry.uncertain && (type === 'number' || type === 'date')) return { problemCode: 'uncertain-number' };
  // A number may wrap in its cell, and its line breaks are needed to distinguish that from two numbers.
  const unwrapped =
    type === 'number' || !entry.text.includes('\n') ? entry : { ...entry, text: joinWrappedLines(entry.text) };
  if (!parse) return PARSERS[type](unwrapped, context);
  try {
    const value = parse(joinWrappedLines(entry.text));
    if (Number.isNaN(value)) return { problemCode: 'not-a-number' };
    if (value instanceof Date && Number.isNaN(value.getTime())) return { problemCode: 'not-a-date' };
    if (value === undefined || value === null) return undefined;
    return { value: entry.match.minus && typeof value === 'number' && value > 0 ? -value : value };
  } catch (error) {
    return { problemCode: 'parse', message: error instanceof Error ? error.message : String(error) };
  }
}
