import { createLazy } from '../collections/lazy.ts';
import type { TemplateOption } from '../model/builtin-templates.ts';
import type { Pages } from '../model/page.ts';
import type { Check, ResultRecord, Warning } from '../model/result.ts';
import type { Template, TemplateField } from '../model/template.ts';
import type { Conventions } from '../text/tokens/conventions.ts';
import { readBuiltin } from './builtin/read-builtin.ts';
import type { ReaderOutput } from './builtin/reader.ts';
import type { DocumentContent } from './content.ts';
import { findReferenceDates } from './dates/reference-dates.ts';
import { YearResolver } from './dates/year-resolver.ts';
import { type FieldEntry, mergeLocations, type PageLocation } from './entry.ts';
import { LabelMatcher } from './labels.ts';
import { splitIntoBlocks } from './pairs/blocks.ts';
import { findPairs } from './pairs/find-pairs.ts';
import type { LabelledEntry } from './pairs/pair.ts';
import type { ParseContext } from './parse-context.ts';
import { buildRecord } from './record.ts';
import { bindTables } from './rows/bind-tables.ts';
import { createRowReader } from './rows/row-entries.ts';
import { findTableHeadings } from './rows/sections.ts';
import { createSharedValueLookup } from './shared-values.ts';
import { createUnmatchedWarning } from './unmatched.ts';

export interface RecordSource extends DocumentContent {
  readonly pages: Pages;
  conventions(): Conventions;
  /** Set if the user specified the `locale` option. */
  readonly locale?: string | undefined;
  readonly language?: string | undefined;
}

export interface FoundRecords {
  /**
   * Yields the records template by template, in reading order. Rows are read again on each call and are not kept in
   * memory.
   */
  records(template?: string): Iterable<ResultRecord>;
  /** The document stage adds the warning `check-failed` for each check that failed. */
  readonly checks: Check[];
  readonly warnings: Warning[];
}

/** The entries of one record. */
interface EntryGroup {
  readonly location: PageLocation & Pick<ResultRecord, 'table' | 'row'>;
  readonly entries: readonly FieldEntry[];
}

/** Applies templates to a document. */
export function findRecords(source: RecordSource, templates: readonly TemplateOption[]): FoundRecords {
  const { pages, locale, language } = source;
  const getConventions = createLazy(source.conventions);
  const context: ParseContext = {
    getConventions,
    getYearResolver: createLazy(() => new YearResolver(findReferenceDates(source, getConventions))),
    hasExplicitLocale: locale !== undefined,
    language,
  };
  const outputs = templates.map((template) =>
    typeof template === 'string'
      ? readBuiltin(template, pages, locale, language)
      : applyTemplate(template, source, context),
  );
  return {
    *records(templateName) {
      for (const [name, getRecords] of outputs.flatMap(({ records }) => Object.entries(records)))
        if (templateName === undefined || name === templateName) yield* getRecords();
    },
    checks: outputs.flatMap(({ checks }) => checks),
    warnings: outputs.flatMap(({ warnings }) => warnings),
  };
}

function applyTemplate(template: Template, source: RecordSource, context: ParseContext): ReaderOutput {
  const getGroups = template.kind === 'rows' ? findRowGroups(source, template) : findPairGroups(source, template);
  if (!getGroups) return { records: {}, checks: [], warnings: [createUnmatchedWarning(template, source)] };
  const getSharedEntries = createLazy(() => findSharedEntries(source, template));
  function* generateRecords(): Iterable<ResultRecord> {
    const lookupSharedEntries = createSharedValueLookup(getSharedEntries());
    for (const { location, entries } of getGroups?.() ?? [])
      yield buildRecord(template, [...entries, ...lookupSharedEntries(location)], location, context);
  }
  return { records: { [template.name]: generateRecords }, checks: [], warnings: [] };
}

const getFields = ({ fields }: Template, shared: boolean): [string, TemplateField][] =>
  Object.entries(fields).filter(([, field]) => Boolean(field.shared) === shared);

function findRowGroups(content: DocumentContent, template: Template): (() => Iterable<EntryGroup>) | undefined {
  const hasSections = Object.values(template.fields).some(({ minusSections }) => minusSections);
  const headingsByTable = hasSections ? findTableHeadings(content) : undefined;
  const boundTables = bindTables(content.tables, getFields(template, false)).map((boundTable) => ({
    table: boundTable.index,
    rows: createRowReader(boundTable, template, headingsByTable?.get(boundTable.index) ?? []),
  }));
  if (boundTables.length === 0) return undefined;
  return function* () {
    for (const { table, rows } of boundTables) {
      for (const { page, box, row, entries } of rows()) yield { location: { page, box, table, row }, entries };
    }
  };
}

/**
 * Returns undefined if fewer than two fields of a template with three or more match. A single match may be coincidence:
 * nearly every document contains "Date".
 */
function findPairGroups(content: DocumentContent, template: Template): (() => Iterable<EntryGroup>) | undefined {
  const fields = getFields(template, false);
  const pairs = findPairs(content, new LabelMatcher(fields));
  if (new Set(pairs.map(({ match }) => match.field)).size < (fields.length > 2 ? 2 : 1)) return undefined;
  const groups = splitIntoBlocks(pairs, fields.length).map((entries) => {
    const labelLocations = entries.map(({ page, labelBox }) => ({ page, box: labelBox }));
    return { location: mergeLocations([...entries, ...labelLocations]), entries };
  });
  return () => groups;
}

function findSharedEntries(content: DocumentContent, template: Template): LabelledEntry[] {
  const fields = getFields(template, true);
  return fields.length > 0 ? findPairs(content, new LabelMatcher(fields)) : [];
}
