import { computed, signal } from '@preact/signals';
import type { Options } from '../../core/model/options.ts';
import { Conversion } from './conversion.ts';
import type { FileWithPath } from './dropped-files.ts';
import { allocatePath } from './file-names.ts';

/** Ordered with the most recently added batch first. */
export const conversions = signal<readonly Conversion[]>([]);
export const INITIAL_OPTIONS: Options = {};
export const newFileOptions = signal(INITIAL_OPTIONS);

/** The review screen has its own URL fragment, so that the browser's Back button returns to the file list. */
const locationHash = signal('');
addEventListener('hashchange', () => (locationHash.value = location.hash));
history.replaceState(null, '', location.pathname + location.search);

const getReviewHash = ({ id }: Conversion): string => `#review-${id}`;

export const reviewedConversion = computed(() =>
  conversions.value.find(
    (conversion) => getReviewHash(conversion) === locationHash.value && conversion.completedJob.value,
  ),
);

export function showReview(conversion: Conversion): void {
  location.hash = getReviewHash(conversion);
}

export function showList(): void {
  if (location.hash) location.hash = '';
}

/** Adds `files` to the list, without starting their jobs. */
export function addConversions(files: readonly FileWithPath[]): Conversion[] {
  const usedPaths = new Set(conversions.value.map(({ path }) => path.toLowerCase()));
  const added = files.map(({ file, path }) => new Conversion(file, allocatePath(path, usedPaths)));
  conversions.value = [...added, ...conversions.value];
  return added;
}

export function removeConversion(conversion: Conversion): void {
  conversion.abort();
  conversions.value = conversions.value.filter((other) => other !== conversion);
}

/** Marks the results that the service no longer has. If it still has the oldest one, no other is requested. */
export async function checkExpiry(): Promise<void> {
  const candidates = conversions.value
    .flatMap((conversion) => {
      const completedJob = conversion.completedJob.value;
      return completedJob && !completedJob.isExpired ? { conversion, time: completedJob.time } : [];
    })
    .sort((a, b) => a.time - b.time);
  for (const { conversion } of candidates) if (!(await conversion.checkExpiry())) return;
}
