import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { isPageSelection } from '../../core/model/page-selection.ts';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/use-shortcuts.ts';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import { finishAreaEdit } from './actions.ts';
import { type AreaDraft, addColumnEdge, removeColumnEdge } from './area-draft.ts';

/** The settings of the area that is being edited, and the buttons that end the editing. */
export function AreaForm({ review, draft }: { review: Review; draft: AreaDraft }): VNode {
  const labels = messages.value;
  const { areaDraft } = review.view;
  const form = useRef<HTMLFormElement>(null);
  const updateDraft = (changes: Partial<AreaDraft>): void => {
    areaDraft.value = { ...draft, ...changes };
  };
  const cancelEdit = (): void => finishAreaEdit(review);
  useShortcuts({ escape: cancelEdit, enter: () => form.current?.requestSubmit() });

  return (
    <form
      ref={form}
      class="area-form"
      aria-label={labels.tableArea}
      onSubmit={(event) => {
        event.preventDefault();
        finishAreaEdit(review, areaDraft.value);
      }}
      onKeyDown={({ key }) => key === 'Escape' && cancelEdit()}
    >
      <p>{labels.areaHelp}</p>
      <label>
        {labels.pages}
        <input
          value={draft.pages}
          autocomplete="off"
          ref={(input) => input?.setCustomValidity(isPageSelection(draft.pages) ? '' : labels.pagesError)}
          onInput={({ currentTarget }) => updateDraft({ pages: currentTarget.value })}
        />
      </label>
      <label>
        {labels.headerRows}
        <input
          type="number"
          min={0}
          placeholder={labels.detected}
          value={draft.headerRows ?? ''}
          onInput={({ currentTarget: { value } }) => updateDraft({ headerRows: value ? Number(value) : undefined })}
        />
      </label>
      <label class="tick">
        <input
          type="checkbox"
          checked={draft.detectsColumns}
          onChange={({ currentTarget }) => updateDraft({ detectsColumns: currentTarget.checked })}
        />
        {labels.detectColumns}
      </label>
      <div class="actions">
        <Button icon="plus" label={labels.addColumnEdge} repeatable onClick={() => updateDraft(addColumnEdge(draft))}>
          {labels.edge}
        </Button>
        <Button
          icon="minus"
          label={labels.removeColumnEdge}
          disabled={draft.selectedEdge.kind !== 'column'}
          onClick={() => updateDraft(removeColumnEdge(draft, draft.selectedEdge))}
        >
          {labels.edge}
        </Button>
      </div>
      <div class="actions">
        <Button onClick={cancelEdit}>{labels.cancel}</Button>
        <Button type="submit" variant="primary">
          {labels.apply}
        </Button>
      </div>
    </form>
  );
}
