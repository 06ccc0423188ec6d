import type { JobResponse } from '../../jobs/api/schemas.ts';
import type { UiMessages } from '../messages/en.ts';
import type { Progress } from '../service/run-job.ts';

/** Returns the result counts of a job as text, such as "3 pages · 2 tables · 76 rows". */
export function formatSummary(
  { pages = 0, selectedPages, found }: JobResponse,
  { count, noTablesOrFields, invalidRecordCount, pageSelection }: UiMessages,
): string {
  const countTexts = (['tables', 'rows', 'fields', 'records'] as const).flatMap((kind) =>
    found?.[kind] ? count[kind](found[kind]) : [],
  );
  if (found?.doubtful) countTexts.push(invalidRecordCount(found.doubtful));
  const pagesText = selectedPages ? `${count.pages(pages)} (${pageSelection(selectedPages)})` : count.pages(pages);
  return [pagesText, ...(countTexts.length > 0 ? countTexts : [noTablesOrFields])].join(' · ');
}

export function formatProgress({ step, pages, pagesDone }: Progress, { steps, pagesRead }: UiMessages): string {
  return pages && pagesDone ? pagesRead(pagesDone, pages) : steps[step];
}
