import { setFlagsFromString } from 'node:v8';

/** The V8 version of Node 26. Other versions are not tuned, since V8 reports unknown flags as errors. */
const TUNED_V8_MAJOR_VERSION = 14;

const V8_FLAGS = [
  // Glyphs survive one collection but not their page, so allocating them in the old generation is counterproductive.
  '--no-allocation-site-pretenuring',
  // All cores are busy with pages, and so few objects survive a scavenge that parallelizing it costs more than it
  // saves.
  '--no-parallel-scavenge',
  // In megabytes. Avoids several full collections while a new thread's heap grows to its working size.
  '--initial-old-space-size=128',
  // Limits the garbage between full collections, which dominates the peak memory of a long document.
  '--heap-growing-percent=40',
  // Baseline code is fast enough for all but the hottest functions of a long job.
  '--invocation-count-for-maglev=1000',
  '--invocation-count-for-turbofan=200000',
  '--max-inlined-bytecode-size-cumulative=200',
];

/**
 * Tunes V8 for a process that runs for seconds, where the defaults can spend more time on compilation than on the work.
 * The flags are process-wide, so entry points call this first, and the library never does.
 */
export function tuneCompiler(): void {
  if (Number.parseInt(process.versions.v8, 10) === TUNED_V8_MAJOR_VERSION) setFlagsFromString(V8_FLAGS.join(' '));
}
