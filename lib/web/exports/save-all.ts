import pLimit from 'p-limit';
import type { TemplateOption } from '../../core/model/builtin-templates.ts';
import { MAX_COMBINED_FILE_COUNT } from '../../jobs/api/routes.ts';
import type { CombineRequest } from '../../jobs/api/schemas.ts';
import { showNotice } from '../controls/notice.tsx';
import type { CompletedJob, Conversion } from '../files/conversion.ts';
import { checkExpiry } from '../files/conversions.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { messages } from '../preferences.ts';
import { fetchCombinedWorkbook } from '../service/api.ts';
import { ApiError, retryTransientErrors, throwUnreachable } from '../service/request.ts';
import { saveBlob } from './save.ts';

const MAX_CONCURRENT_DOWNLOADS = 4;
const TOO_MUCH_TO_COMBINE = new ApiError({ code: 'too-much-to-combine', message: 'The results exceed a limit.' });

/** Waits for the running jobs, and says so if there are any. */
async function waitUntilIdle(conversions: readonly Conversion[]): Promise<void> {
  if (conversions.some(({ progress }) => progress.value)) showNotice(messages.value.downloadPending);
  await Promise.all(conversions.map((conversion) => conversion.waitUntilIdle()));
}

/** Returns the result of the last run. An earlier result would not reflect the current options. */
const getCurrentResult = ({ completedJob, options }: Conversion): CompletedJob | undefined =>
  completedJob.value?.options === options.value ? completedJob.value : undefined;

function reportOmittedFiles(conversions: readonly Conversion[]): void {
  const omittedCount = conversions.filter((conversion) => !getCurrentResult(conversion)).length;
  if (omittedCount > 0) showNotice(messages.value.filesOmitted(omittedCount));
}

/** Saves the workbook of each of `conversions` in one zip archive, under its path. */
export async function saveArchive(conversions: readonly Conversion[]): Promise<void> {
  const [{ default: JSZip }] = await Promise.all([import('jszip').catch(throwUnreachable), waitUntilIdle(conversions)]);
  const workbooks = await pLimit(MAX_CONCURRENT_DOWNLOADS).map(conversions, (conversion) => {
    const job = getCurrentResult(conversion)?.job;
    return job && retryTransientErrors(() => conversion.fetchOutput(job, 'xlsx'));
  });
  const archive = new JSZip();
  for (const [index, workbook] of workbooks.entries())
    if (workbook) archive.file(`${conversions[index]?.path}.xlsx`, workbook);
  saveBlob(await archive.generateAsync({ type: 'blob' }), 'workbooks.zip');
  reportOmittedFiles(conversions);
}

/** Saves one workbook with the records, or else the tables and fields, of all `conversions`, ordered by path. */
export async function saveCombinedWorkbook(conversions: readonly Conversion[]): Promise<void> {
  if (conversions.length > MAX_COMBINED_FILE_COUNT) throw TOO_MUCH_TO_COMBINE;
  await waitUntilIdle(conversions);
  const sortedConversions = conversions.toSorted((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
  const optionSets = sortedConversions.map(({ options }) => options.value);
  const workbook = await fetchCombinedWorkbook({
    files: sortedConversions.map(toCombinedFile),
    templates: mergeTemplates(optionSets.flatMap(({ templates = [] }) => templates)),
    lang: optionSets.find(({ lang }) => lang)?.lang,
  }).catch(async (error: ErrorInfo) => {
    if (error.code === 'not-found') await checkExpiry();
    throw error.code === 'too-large' ? TOO_MUCH_TO_COMBINE : error;
  });
  saveBlob(workbook, 'combined.xlsx');
  reportOmittedFiles(conversions);
}

function toCombinedFile(conversion: Conversion): CombineRequest['files'][number] {
  const [name, job] = [conversion.path, getCurrentResult(conversion)?.job];
  if (job) return { name, id: job.id };
  const { code = 'internal', message = 'The last run did not finish.' } = conversion.error.value ?? {};
  return { name, error: { code, message } };
}

/** Returns one template per name. Templates of the same name contribute all of their fields. */
function mergeTemplates(templates: readonly TemplateOption[]): TemplateOption[] {
  const templatesByName = new Map<string, TemplateOption>();
  for (const template of templates) {
    if (typeof template === 'string') {
      templatesByName.set(template, template);
      continue;
    }
    const earlier = templatesByName.get(template.name);
    const earlierFields = typeof earlier === 'object' && earlier.fields;
    templatesByName.set(template.name, { ...template, fields: { ...earlierFields, ...template.fields } });
  }
  return [...templatesByName.values()];
}
