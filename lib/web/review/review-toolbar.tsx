import type { VNode } from 'preact';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/use-shortcuts.ts';
import { AreaForm } from '../corrections/area-form.tsx';
import { CorrectionTools } from '../corrections/correction-tools.tsx';
import { messages } from '../preferences.ts';
import { findAdjacentTarget, findTargetIndex } from './checkpoints.ts';
import type { Review } from './review.ts';
import { SearchBox } from './search-box.tsx';

type Props = { readonly review: Review };

/** The tools that apply to both panes. While a table's area is edited, its form replaces them. */
export function ReviewToolbar({ review }: Props): VNode {
  const areaDraft = review.view.areaDraft.value;
  if (areaDraft) return <AreaForm review={review} draft={areaDraft} />;
  return (
    <div class="review-tools">
      <SearchBox review={review} />
      {review.checkpoints.length > 0 && <CheckpointButton review={review} />}
      <CorrectionTools review={review} />
    </div>
  );
}

function CheckpointButton({ review }: Props): VNode {
  const { nextCheckpoint, checkpointHelp, positionOf } = messages.value;
  const { checkpoints } = review;
  const location = review.selectedCell.value?.location;
  const index = findTargetIndex(checkpoints, location);

  function goToCheckpoint(step: 1 | -1, focus: boolean): void {
    const target = checkpoints[findAdjacentTarget(checkpoints, review.selectedCell.value?.location, step)];
    if (target) review.reveal(target, { focus });
  }

  useShortcuts({ n: () => goToCheckpoint(1, true), 'Shift+n': () => goToCheckpoint(-1, true) });
  return (
    <Button variant="quiet" icon="flag" title={checkpointHelp} repeatable onClick={() => goToCheckpoint(1, false)}>
      <span class="wide-only">{nextCheckpoint}</span>{' '}
      <span class="count">{index < 0 ? checkpoints.length : positionOf(index + 1, checkpoints.length)}</span>
    </Button>
  );
}
