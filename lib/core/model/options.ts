import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { InputError, SheetliftError } from './errors.ts';
import { createKeywordSchema } from './keyword-schema.ts';
import { MAX_OPTIONS_VALUE_COUNT } from './limits.ts';
import { overridesSchema, pageSelectionSchema } from './overrides.ts';
import { createTemplateListSchema, templateSchema } from './template.ts';
import { truncateMiddle } from './truncate-middle.ts';

export { parseJson } from './parse-json.ts';

const MAX_REPORTED_ISSUE_COUNT = 5;
const MAX_ISSUE_CHARACTERS = 300;

/** Converts a POSIX locale name such as `de_DE.UTF-8` to a language tag. */
const toLanguageTag = (locale: string): string =>
  locale
    .trim()
    .replace(/\.utf-?8$/i, '')
    .replaceAll('_', '-');

function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

export const optionsSchema = z
  .strictObject({
    $schema: z.string().optional(),
    pages: pageSelectionSchema.optional().describe('The pages to read, such as "1-3,7" or "5-". By default, all.'),
    locale: z
      .string()
      .overwrite(toLanguageTag)
      .refine(isLocale, 'expected a language tag such as "de-DE" or "en-US"')
      .optional()
      .describe('How numbers and dates are printed, such as "de-DE". By default, what the document shows.'),
    lang: createKeywordSchema(['de', 'en'])
      .optional()
      .describe("The workbook's wording. By default, German for a German document."),
    join: z.boolean().optional().describe('Whether a table that runs over several pages becomes one. By default, yes.'),
    ocr: createKeywordSchema(['auto', 'off', 'force'])
      .optional()
      .describe('"auto", the default, reads scans and pictures of tables by OCR. "force" ignores the text layer.'),
    templates: createTemplateListSchema(templateSchema).optional(),
    overrides: overridesSchema.optional(),
    password: z.string().optional(),
  })
  .meta({ title: 'sheetlift options' });

/** Schema of a bucket's `sheetlift.json`, which must not contain a password. */
export const directoryOptionsSchema = optionsSchema.omit({ password: true }).meta({ title: 'sheetlift.json' });

export type Options = z.infer<typeof optionsSchema>;

/**
 * Validates the user input `value` against `schema`. `origin` names its source in error messages, such as
 * `config.json`.
 */
export function parseOptions(value: unknown, origin: string): Options;
export function parseOptions<T>(value: unknown, origin: string, schema: z.ZodType<T>): T;
export function parseOptions(value: unknown, origin: string, schema: z.ZodType = optionsSchema): unknown {
  assertValueCount(value, origin);
  const { success, data, error } = schema.safeParse(value, { error: getIssueMessage });
  if (success) return data;
  const issues = flattenIssues(error.issues, []);
  const messages = issues.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const reported = messages
    .splice(0, MAX_REPORTED_ISSUE_COUNT)
    .map((message) => truncateMiddle(message, MAX_ISSUE_CHARACTERS));
  if (messages.length > 0) reported.push(`and ${messages.length} more`);
  const { code, path } = issues[0] as FlatIssue;
  throw new InputError(`${origin}: ${reported.join('; ')}.`, { code, path });
}

/** Throws if `root` contains more than `MAX_OPTIONS_VALUE_COUNT` values, as it does if it has a cycle. */
function assertValueCount(root: unknown, origin: string): void {
  const values = [root];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const child of Object.values(value)) {
      if (values.push(child) <= MAX_OPTIONS_VALUE_COUNT) continue;
      throw new SheetliftError(
        'bad-options',
        `${origin}: more than ${MAX_OPTIONS_VALUE_COUNT} values. Use fewer or smaller templates and overrides.`,
      );
    }
  }
}

type FlatIssue = Readonly<Record<'code' | 'path' | 'message', string>>;

/** Returns `issues` with full paths. For a union, only those of the branch that matches the value's type are kept. */
function flattenIssues(issues: readonly z.core.$ZodIssue[], parentPath: readonly PropertyKey[]): FlatIssue[] {
  return issues.flatMap((issue) => {
    const path = [...parentPath, ...issue.path];
    const matchingBranchIssues =
      issue.code === 'invalid_union' &&
      issue.errors.find(([first]) => first && (first.code !== 'invalid_type' || first.path.length > 0));
    if (matchingBranchIssues) return flattenIssues(matchingBranchIssues, path);
    return { code: issue.code, path: toDotPath(path), message: issue.message };
  });
}

const quoteValues = (values: readonly unknown[]): string => values.map((value) => JSON.stringify(value)).join(', ');

const TYPE_DESCRIPTIONS: Readonly<Record<string, string>> = {
  string: 'text in double quotes',
  boolean: 'true or false, without quotes',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

/**
 * Returns the message for `issue`, or `undefined` for zod's default. It never quotes the input value, which may be a
 * password.
 */
function getIssueMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const knownKeys = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `unknown key ${quoteValues(issue.keys)} (the keys are ${knownKeys.filter((key) => key !== '$schema').join(', ')})`;
    }
    case 'invalid_type':
      return `${issue.input === undefined ? 'missing, ' : ''}expected ${TYPE_DESCRIPTIONS[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `expected one of ${quoteValues(issue.values)}`;
    case 'too_small':
      return issue.minimum === 1 && issue.origin !== 'number' ? 'must not be empty' : undefined;
    case 'too_big':
      if (issue.origin === 'array') return `expected at most ${issue.maximum} items`;
      return issue.origin === 'string' ? `expected at most ${issue.maximum} characters` : undefined;
    default:
      return undefined;
  }
}
