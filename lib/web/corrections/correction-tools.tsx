import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { useShortcuts } from '../controls/use-shortcuts.ts';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import { startNewArea } from './actions.ts';
import { CorrectionsDialog } from './corrections-dialog.tsx';
import { listCorrections } from './edit-overrides.ts';

/** The buttons that draw a table, undo and redo, and open the list of corrections. */
export function CorrectionTools({ review }: { review: Review }): VNode {
  const { drawTable, undo, redo, corrections } = messages.value;
  const { conversion } = review;
  const [isListOpen, setIsListOpen] = useState(false);
  const correctionCount = listCorrections(conversion.overrides).length;
  const [undoCorrection, redoCorrection] = [() => conversion.stepHistory('undo'), () => conversion.stepHistory('redo')];
  useShortcuts({ 'Control+z': undoCorrection, 'Control+Shift+z': redoCorrection, 'Control+y': redoCorrection });
  return (
    <div class="correction-tools">
      <Button variant="quiet" icon="area" title={drawTable} onClick={() => startNewArea(review)}>
        <span class="wide-only">{drawTable}</span>
      </Button>
      <Button
        variant="quiet"
        icon="undo"
        label={undo}
        disabled={!conversion.history.canUndo}
        repeatable
        onClick={undoCorrection}
      />
      <Button
        variant="quiet"
        icon="redo"
        label={redo}
        disabled={!conversion.history.canRedo}
        repeatable
        onClick={redoCorrection}
      />
      <Button variant="quiet" icon="edit" onClick={() => setIsListOpen(true)}>
        {corrections} {correctionCount > 0 && <span class="count">{correctionCount}</span>}
      </Button>
      {isListOpen && <CorrectionsDialog conversion={conversion} onClose={() => setIsListOpen(false)} />}
    </div>
  );
}
