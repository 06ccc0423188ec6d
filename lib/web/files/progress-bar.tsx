import type { VNode } from 'preact';
import type { Progress } from '../service/run-job.ts';

/** Decorative: the adjacent status text gives the same information. */
export function ProgressBar({ progress: { step, pages, pagesDone } }: { progress: Progress }): VNode | null {
  if (step === 'waiting') return null;
  const width = pages && pagesDone ? `${(100 * pagesDone) / pages}%` : undefined;
  return (
    <div class="progress" data-unknown={width ? undefined : ''}>
      <div style={{ width }} />
    </div>
  );
}
