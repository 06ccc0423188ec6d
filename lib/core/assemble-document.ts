import { checkTables, countProvedSums } from './checks/check-tables.ts';
import { createCheckWarnings } from './checks/check-warnings.ts';
import { inferRecognizedTableTypes } from './checks/recognized-numbers.ts';
import { DocumentStats } from './document/document-stats.ts';
import { buildResultLines } from './document/lines.ts';
import { LogicalTableCollector } from './document/logical-tables.ts';
import { resolveOutline } from './document/outline/outline.ts';
import { resolveCellOverrides } from './document/overrides/cell-overrides.ts';
import { correctPagePhrases } from './document/overrides/corrected-phrases.ts';
import { findUnmatchedJoins, planOverriddenJoins } from './document/overrides/join-overrides.ts';
import { findUnmatchedTables } from './document/overrides/table-overrides.ts';
import { inferTableTypes } from './document/values/type-tables.ts';
import { detectLanguage } from './language/detect-language.ts';
import { expandTemplates } from './model/builtin-templates.ts';
import type { Document } from './model/document.ts';
import type { Fingerprint } from './model/fingerprint.ts';
import type { Options } from './model/options.ts';
import type { Pages } from './model/page.ts';
import { formatPageRanges } from './model/page-ranges.ts';
import type { Line, Source } from './model/result.ts';
import { findRecords } from './records/find-records.ts';

export interface AssemblyInput {
  readonly source: Source;
  readonly pages: Pages;
  /** One fingerprint per page, in any order. Iterated once, and not retained after the joins are planned. */
  readonly fingerprints: Iterable<Fingerprint>;
  readonly options: Options;
}

/** Runs the document stage. The returned document reads `pages` again each time its lines or rows are iterated. */
export function assemble({ source, pages, fingerprints, options }: AssemblyInput): Document {
  const { plan, orphanRemovals } = planOverriddenJoins([...fingerprints], pages, options);
  const stats = new DocumentStats();
  const tables = new LogicalTableCollector(plan);
  for (const pageNumber of pages.numbers) {
    const page = pages.get(pageNumber);
    stats.addPage(page);
    tables.addPage(page);
  }
  stats.assertReadableText(source.name);

  const outline = resolveOutline(pages, ({ number }, lineIndex) =>
    Boolean(
      plan.furniture.get(number)?.has(lineIndex) || tables.getFragmentRef(number, lineIndex)?.fragment.orphanRows,
    ),
  );
  function* iterateLines(): Generator<Line> {
    for (const pageNumber of pages.numbers) {
      const page = pages.get(pageNumber);
      yield* buildResultLines(page, outline.getLines(page), plan, tables);
    }
  }
  const language = detectLanguage(stats.languageSample);
  const { locale, templates = [], overrides = {} } = options;
  const { title, sections, fields } = outline;
  const { correctedCells, warnings: cellWarnings } = resolveCellOverrides(overrides.cells ?? [], tables, pages);
  const overrideWarnings = [
    ...findUnmatchedTables(overrides.tables ?? [], orphanRemovals, pages),
    ...findUnmatchedJoins(overrides.joins ?? [], plan, pages),
    ...cellWarnings,
  ];
  const untyped = tables.buildJoinedTables(pages, outline.findHeading, correctedCells);
  const typingOptions = { locale, language, lines: iterateLines, countProvedSums };
  const { joined, typed } = stats.hasRecognizedCells
    ? inferRecognizedTableTypes(untyped, typingOptions)
    : { joined: untyped, typed: inferTableTypes(untyped, typingOptions) };
  const recordResult = findRecords(
    {
      ...typed,
      joined,
      sections,
      fields,
      lines: iterateLines,
      pages: correctPagePhrases(pages, correctedCells),
      locale,
      language,
    },
    templates,
  );
  const checks = checkTables(typed.tables, recordResult.checks);
  return {
    version: 1,
    complete: stats.complete,
    source:
      pages.numbers.length < source.pages ? { ...source, selectedPages: formatPageRanges(pages.numbers) } : source,
    ...(title && { title }),
    ...(language && { language }),
    ...(stats.ocrPages.length > 0 && { ocrPages: stats.ocrPages }),
    lines: iterateLines,
    sections,
    fields,
    tables: typed.tables,
    templates: expandTemplates(templates),
    records: recordResult.records,
    checks,
    warnings: [
      ...stats.warnings,
      ...tables.warnings,
      ...overrideWarnings,
      ...typed.warnings,
      ...recordResult.warnings,
      ...createCheckWarnings(checks),
    ],
  };
}
