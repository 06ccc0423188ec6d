import * as z from 'zod';
import type { PdfFile } from '../convert/page-worker-pool.ts';
import type { Options } from '../core/model/options.ts';
import { selectPages } from '../core/model/page-selection.ts';
import { resultSchema } from '../core/model/result.ts';
import type { StartedJob } from './job.ts';
import { loadCallerOptions, loadDirectoryOptions } from './job-options.ts';
import { getPlanKey } from './keys.ts';
import type { WorkerPorts } from './ports.ts';
import { readTrustedJson } from './read-trusted-json.ts';
import { addVersion, parseStored } from './stored-format.ts';

/**
 * The inputs that are fixed when a run starts, so that all its tasks agree even if `sheetlift.json` changes during the
 * run.
 */
const runPlanSchema = z.object({
  source: resultSchema.shape.source,
  /** Validated when they were accepted. The limits of a later release do not apply to them. */
  options: z.custom<Omit<Options, 'password'>>(),
  /** The numbers of the pages to read. A `Span` contains indexes into this list. */
  numbers: z.array(z.int()),
});

export type RunPlan = Readonly<z.infer<typeof runPlanSchema>>;

export async function createRunPlan(ports: WorkerPorts, job: StartedJob, file: PdfFile): Promise<RunPlan> {
  const [directoryOptions, callerOptions] = await Promise.all([
    loadDirectoryOptions(ports, job),
    loadCallerOptions(ports, job),
  ]);
  const { password: _, ...options } = { ...directoryOptions, ...callerOptions };
  const source = await ports.workerPool.inspect(file);
  const plan = { source, options, numbers: selectPages(options.pages, source) };
  const isCreated = await ports.work.put(getPlanKey(job), JSON.stringify(addVersion(plan)), { expectedEtag: null });
  return isCreated ? plan : loadRunPlan(ports, job);
}

export async function loadRunPlan({ work }: WorkerPorts, job: StartedJob): Promise<RunPlan> {
  const plan = await readTrustedJson(work, getPlanKey(job));
  if (!plan) throw new Error(`The run plan ${getPlanKey(job)} is missing from the work bucket.`);
  return parseStored(plan, runPlanSchema, `The run plan ${getPlanKey(job)}`);
}
