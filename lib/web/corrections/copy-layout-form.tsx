import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { showNotice } from '../controls/notice.tsx';
import type { Conversion } from '../files/conversion.ts';
import { conversions } from '../files/conversions.ts';
import { messages } from '../preferences.ts';
import { copyLayout } from './edit-overrides.ts';

/** Applies the table and join corrections of `source` to the other files that the user selects. */
export function CopyLayoutForm({ source, onDone }: { source: Conversion; onDone: () => void }): VNode | null {
  const { sameLayout, sameLayoutHelp, applyToFiles, runningAgain } = messages.value;
  const [excluded, setExcluded] = useState<readonly Conversion[]>([]);
  const candidates = conversions.value.filter((other) => other !== source && other.completedJob.value);
  const targets = candidates.filter((other) => !excluded.includes(other));
  if (candidates.length === 0 || !(source.overrides?.tables || source.overrides?.joins)) return null;

  function applyLayout(): void {
    for (const target of targets) void target.setOverrides(copyLayout(target.overrides, source.overrides));
    showNotice(runningAgain);
    onDone();
  }

  return (
    <fieldset class="option">
      <legend>{sameLayout}</legend>
      <div class="file-choices">
        {candidates.map((other) => (
          <label key={other.id} class="tick">
            <input
              type="checkbox"
              checked={targets.includes(other)}
              onChange={({ currentTarget: { checked } }) =>
                setExcluded(checked ? excluded.filter((item) => item !== other) : [...excluded, other])
              }
            />
            {other.path}
          </label>
        ))}
      </div>
      <p>{sameLayoutHelp}</p>
      <Button disabled={targets.length === 0} onClick={applyLayout}>
        {applyToFiles(targets.length)}
      </Button>
    </fieldset>
  );
}
