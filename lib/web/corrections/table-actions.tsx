import type { VNode } from 'preact';
import { Button } from '../controls/button.tsx';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import { removeTable, setPageJoin, startAreaEdit } from './actions.ts';

/** The corrections of the whole table at `index`. */
export function TableActions({ review, index }: { review: Review; index: number }): VNode {
  const labels = messages.value;
  const { tables } = review.result;
  const lastPage = tables[index]?.pages.at(-1) ?? 0;
  const isFollowedOnNextPage = tables[index + 1]?.pages[0] === lastPage + 1;
  return (
    <div class="table-actions">
      <Button variant="quiet" icon="area" onClick={() => startAreaEdit(review)}>
        {labels.editArea}
      </Button>
      {isFollowedOnNextPage && (
        <Button variant="quiet" icon="join" onClick={() => setPageJoin(review, lastPage, true)}>
          {labels.joinNext}
        </Button>
      )}
      <Button variant="quiet" icon="close" title={labels.removeTableHelp} onClick={() => removeTable(review, index)}>
        {labels.removeTable}
      </Button>
    </div>
  );
}
