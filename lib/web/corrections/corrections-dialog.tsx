import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { ErrorMessage } from '../controls/error-message.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { saveBlob } from '../exports/save.ts';
import type { Conversion } from '../files/conversion.ts';
import { getBaseName } from '../files/file-names.ts';
import type { UiMessages } from '../messages/en.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { mergeOptions, OPTION_FILE_TYPES, readOptionFiles } from '../options/option-files.ts';
import { messages } from '../preferences.ts';
import { CopyLayoutForm } from './copy-layout-form.tsx';
import { type Correction, listCorrections, removeCorrection } from './edit-overrides.ts';

function describeCorrection(correction: Correction, { correctionTexts, quote }: UiMessages): string {
  if ('text' in correction) return correctionTexts.cell(correction.page, quote(correction.text));
  if ('join' in correction) return correctionTexts[correction.join ? 'join' : 'split'](correction.after);
  if (correction.remove) return correctionTexts.removal(correction.pages);
  return correctionTexts.table(correction.pages, correction.columns && correction.columns.length + 1);
}

/** Lists the corrections of a file, and saves, loads and copies them. */
export function CorrectionsDialog({ conversion, onClose }: { conversion: Conversion; onClose: () => void }): VNode {
  const labels = messages.value;
  const { overrides } = conversion;
  const corrections = listCorrections(overrides);
  const [error, setError] = useState<ErrorInfo>();

  function loadFiles(files: readonly File[]): void {
    setError(undefined);
    readOptionFiles(files).then((loaded) => conversion.run(mergeOptions(conversion.options.value, loaded)), setError);
  }

  function saveFile(): void {
    const content = new Blob([`${JSON.stringify(overrides, null, 2)}\n`], { type: 'application/json' });
    saveBlob(content, `${getBaseName(conversion.path)}.overrides.json`);
  }

  return (
    <Dialog title={labels.corrections} onClose={onClose} onDropFiles={loadFiles}>
      {(close) => (
        <div class="corrections">
          {corrections.length === 0 ? (
            <p>{labels.noCorrections}</p>
          ) : (
            <ul>
              {corrections.map((correction, index) => {
                const text = describeCorrection(correction, labels);
                return (
                  <li key={index}>
                    <span>{text}</span>
                    <Button
                      variant="quiet"
                      icon="close"
                      label={`${labels.remove}: ${text}`}
                      onClick={() => conversion.setOverrides(removeCorrection(overrides, correction))}
                    />
                  </li>
                );
              })}
            </ul>
          )}
          <CopyLayoutForm source={conversion} onDone={close} />
          {error && (
            <p role="alert">
              <ErrorMessage error={error} />
            </p>
          )}
          <div class="actions">
            <FileButton icon="upload" accept={OPTION_FILE_TYPES} onSelect={loadFiles}>
              {labels.load}
            </FileButton>
            <Button icon="download" disabled={!overrides} onClick={saveFile}>
              {labels.save}
            </Button>
            <Button variant="primary" onClick={close}>
              {labels.close}
            </Button>
          </div>
        </div>
      )}
    </Dialog>
  );
}
