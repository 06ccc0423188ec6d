import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CELL_OVERRIDE_CHARACTERS } from '../../core/model/limits.ts';
import { Button } from '../controls/button.tsx';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import { type CellDraft, finishCellEdit } from './actions.ts';

/** Edits the text of one cell, in place of the detail bar. */
export function CellForm({ review, draft }: { review: Review; draft: CellDraft }): VNode {
  const { cellText, cancel, apply } = messages.value;
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const element = input.current as HTMLInputElement;
    element.value = draft.text;
    element.focus();
    element.select();
  }, [draft]);
  return (
    <form
      class="detail"
      onSubmit={(event) => {
        event.preventDefault();
        finishCellEdit(review, draft, input.current?.value.trim());
      }}
      onKeyDown={({ key }) => key === 'Escape' && finishCellEdit(review, draft)}
    >
      <input ref={input} aria-label={cellText} autocomplete="off" maxLength={MAX_CELL_OVERRIDE_CHARACTERS} />
      <Button icon="close" label={cancel} onClick={() => finishCellEdit(review, draft)} />
      <Button type="submit" variant="primary">
        {apply}
      </Button>
    </form>
  );
}
