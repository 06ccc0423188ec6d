import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { debuglog } from 'node:util';
import pLimit from 'p-limit';
import { AtomicFileWriter } from '../convert/atomic-file-writer.ts';
import type { CombinedWorkbookBuilder } from '../convert/combined-workbook.ts';
import { DEFAULT_THREAD_COUNT, PageWorkerPool } from '../convert/page-worker-pool.ts';
import { readDocument } from '../convert/read-document.ts';
import {
  FORMATS,
  type Format,
  getOutputPaths,
  getSvgPath,
  loadWorkbookWriter,
  removeStaleCsvs,
} from '../convert/write-outputs.ts';
import type { Document } from '../core/model/document.ts';
import type { Options } from '../core/model/options.ts';
import type { ResultCounts } from '../core/model/result-counts.ts';
import { findInputs, type Input } from './find-inputs.ts';
import { installCleanupHandlers } from './interrupt.ts';
import {
  formatCombinedSummary,
  formatCount,
  formatFailure,
  formatSummary,
  formatWarnings,
  type PageCoverage,
  sanitizeForTerminal,
  toFailure,
} from './messages.ts';
import { ProgressReporter } from './progress.ts';
import { type ReadFlags, resolveSettings } from './settings.ts';

export interface ConvertFlags extends ReadFlags {
  readonly out?: string;
  readonly format?: readonly Format[];
  readonly jobs?: number;
  readonly combine?: string;
}

interface BatchContext {
  readonly workerPool: PageWorkerPool;
  readonly options: Options;
  readonly formats: readonly Format[];
  readonly progress: ProgressReporter;
  readonly combinedWorkbook: CombinedWorkbookBuilder | undefined;
}

/** An input with its index in the input list. */
type QueuedInput = Input & { readonly inputIndex: number };

interface ConversionSummary extends PageCoverage, Pick<Document, 'warnings'> {
  readonly counts: ResultCounts;
  readonly writtenPaths: readonly string[];
}

type Outcome = 'converted' | 'incomplete' | 'failed';

/**
 * High enough to keep each thread's queue full, and low enough that memory use does not grow with the number of inputs.
 */
const MAX_CONCURRENT_FILES_PER_THREAD = 8;

const debug = debuglog('sheetlift');

/** Runs `sheetlift convert`. Returns the exit status. */
export async function runConvertCommand(pathArguments: readonly string[], flags: ConvertFlags): Promise<number> {
  const threads = flags.jobs ?? DEFAULT_THREAD_COUNT;
  const workerPool = new PageWorkerPool({ threads });
  workerPool.warmUp();

  const { paths, outputDir, options } = await resolveSettings(pathArguments, flags);
  const inputs = await findInputs(paths, flags.out ?? outputDir);
  const progress = await ProgressReporter.create(inputs.length);
  const combinedWorkbook = flags.combine
    ? new (await import('../convert/combined-workbook.ts')).CombinedWorkbookBuilder(options)
    : undefined;
  const formats = flags.format ?? (combinedWorkbook && !flags.out ? [] : ['xlsx']);
  const batch: BatchContext = { workerPool, options, formats, progress, combinedWorkbook };
  installCleanupHandlers(() => progress.stop());

  const outcomeCounts: Record<Outcome, number> = { converted: 0, incomplete: 0, failed: 0 };
  const conversion = pLimit(threads * MAX_CONCURRENT_FILES_PER_THREAD).map(inputs, async (input, inputIndex) => {
    outcomeCounts[await convertAndReport({ ...input, inputIndex }, batch)]++;
  });
  await Promise.all([conversion, batch.formats.includes('xlsx') && loadWorkbookWriter()]);
  progress.stop();

  if (inputs.length > 1) {
    const outcomeSummaries = Object.entries(outcomeCounts).flatMap(([outcome, count]) =>
      count > 0 ? [`${count} ${outcome}`] : [],
    );
    console.log(`${formatCount(inputs.length, 'file')}: ${outcomeSummaries.join(', ')}.`);
  }
  if (flags.combine && combinedWorkbook && !(await writeCombinedWorkbook(combinedWorkbook, flags.combine))) return 1;
  return outcomeCounts.converted === inputs.length ? 0 : 1;
}

/** Writes `combinedWorkbook` to `path`, and prints its summary or the error. Returns true on success. */
async function writeCombinedWorkbook(combinedWorkbook: CombinedWorkbookBuilder, path: string): Promise<boolean> {
  try {
    console.log(sanitizeForTerminal(formatCombinedSummary(await combinedWorkbook.write(path), path)));
    return true;
  } catch (error) {
    debug('%O', error);
    console.error(sanitizeForTerminal(formatFailure(path, toFailure(error))));
    return false;
  }
}

async function convertAndReport(input: QueuedInput, batch: BatchContext): Promise<Outcome> {
  const { progress, combinedWorkbook } = batch;
  try {
    const { counts, warnings, writtenPaths, ...pageCoverage } = await AtomicFileWriter.writeFiles((fileWriter) =>
      convertFile(input, batch, fileWriter),
    );
    if (batch.formats.includes('csv')) removeStaleCsvs(input.output, counts.tables);
    const destination = batch.formats.length > 0 ? formatDestination(writtenPaths) : '';
    progress.print(process.stdout, [`${input.path}: ${formatSummary(counts, pageCoverage)}${destination}`]);
    progress.print(process.stderr, formatWarnings({ warnings }));
    return pageCoverage.complete ? 'converted' : 'incomplete';
  } catch (error) {
    debug('%O', error);
    const failure = toFailure(error);
    progress.print(process.stderr, [formatFailure(input.path, failure)]);
    combinedWorkbook?.addFailure(input.inputIndex, input.name, failure);
    return 'failed';
  } finally {
    progress.onFileDone(input);
  }
}

async function convertFile(
  input: QueuedInput,
  batch: BatchContext,
  fileWriter: AtomicFileWriter,
): Promise<ConversionSummary> {
  const { workerPool, options, formats, progress, combinedWorkbook } = batch;
  using document = await readDocument(workerPool, { name: basename(input.path), data: input.path }, options, {
    svg: formats.includes('svg'),
    onPage: ({ number, svg }) => {
      if (svg) writeFileSync(fileWriter.createTempPath(getSvgPath(input.output, number)), svg);
    },
    onProgress: ({ pagesDone, pages }) => progress.onPageRead(input, pagesDone / pages),
  });
  const { combinedPart, ...summary } = await workerPool.assemble(document, {
    paths: formats.length > 0 ? getOutputPaths(fileWriter.createTempPath(input.output), formats) : {},
    counts: true,
    combinedPart: combinedWorkbook && { fileName: input.name },
  });
  if (combinedPart) combinedWorkbook?.add(input.inputIndex, input.name, summary, combinedPart);
  const { source, ...outcome } = summary;
  const { pages, selectedPages } = source;
  return { ...outcome, pages, pagesRead: document.pages.entries.size, selectedPages, writtenPaths: fileWriter.paths };
}

function formatDestination(paths: readonly string[]): string {
  const sortedPaths = paths.toSorted((a, b) => a.length - b.length);
  const [primaryPath] = FORMATS.flatMap((format) => sortedPaths.find((path) => path.endsWith(`.${format}`)) ?? []);
  if (!primaryPath) return ', nothing to write';
  return ` → ${primaryPath}${paths.length > 1 ? ` and ${formatCount(paths.length - 1, 'more file')}` : ''}`;
}
