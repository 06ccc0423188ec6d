import { SheetliftError } from '../core/model/errors.ts';
import { MAX_OPTIONS_BYTES } from '../core/model/limits.ts';
import { directoryOptionsSchema, type Options, parseJson, parseOptions } from '../core/model/options.ts';
import { isApiRun, type StartedJob } from './job.ts';
import { DIRECTORY_OPTIONS_FILENAME, fitsKeyLimit, getOptionsKey } from './keys.ts';
import type { WorkerPorts } from './ports.ts';
import { readTrustedJson } from './read-trusted-json.ts';

export async function loadCallerOptions({ work }: WorkerPorts, job: StartedJob): Promise<Options> {
  return (isApiRun(job) && (await readTrustedJson<Options>(work, getOptionsKey(job.id)))) || {};
}

/**
 * Loads the `sheetlift.json` with the longest prefix in common with `upload.key`: the one in the PDF's directory or its
 * nearest ancestor.
 */
export async function loadDirectoryOptions({ input }: WorkerPorts, { upload }: StartedJob): Promise<Options> {
  if (upload.bucket !== 'input') return {};
  const prefixLengths = [0, ...Array.from(upload.key.matchAll(/\//g), (slash) => slash.index + 1)];
  const keys = prefixLengths
    .map((prefixLength) => upload.key.slice(0, prefixLength) + DIRECTORY_OPTIONS_FILENAME)
    .filter(fitsKeyLimit);
  const candidates = await Promise.all(keys.map(async (key) => ({ key, object: await input.head(key) })));
  const nearest = candidates.findLast(({ object }) => object);
  if (!nearest?.object) return {};
  if (nearest.object.size > MAX_OPTIONS_BYTES) {
    throw new SheetliftError('bad-options', `${nearest.key} is larger than 1 MiB. Keep only options in it.`);
  }
  const bytes = await input.read(nearest.key);
  if (!bytes) throw new Error(`${nearest.key} was deleted while it was being read.`);
  return parseOptions(parseJson(bytes, nearest.key), nearest.key, directoryOptionsSchema);
}
