import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Button } from '../controls/button.tsx';
import { TaskButton } from '../controls/task-button.tsx';
import { saveArchive, saveCombinedWorkbook } from '../exports/save-all.ts';
import { messages } from '../preferences.ts';
import { conversions } from './conversions.ts';
import { FileRow } from './file-row.tsx';
import { getFileState, needsAttention } from './file-status.ts';

/** Whether the list shows only the files that need attention. It outlives the list, which a review replaces. */
const isFiltered = signal(false);

export function FileList(): VNode {
  const { files, count, onlyAttention, noAttention, runExpired, downloadAll, combinedWorkbook, combinedHelp } =
    messages.value;
  const allConversions = conversions.value;
  const attentionConversions = allConversions.filter(needsAttention);
  const expiredConversions = allConversions.filter((conversion) => getFileState(conversion) === 'expired');
  const hasSeveralFiles = allConversions.length > 1;
  const hasResults = allConversions.some(({ completedJob }) => completedJob.value);
  const visibleConversions = hasSeveralFiles && isFiltered.value ? attentionConversions : allConversions;
  return (
    <section class="file-list" aria-label={files}>
      <header>
        <h2>{count.files(allConversions.length)}</h2>
        {hasSeveralFiles && (
          <label class="tick">
            <input
              type="checkbox"
              checked={isFiltered.value}
              onChange={({ currentTarget }) => (isFiltered.value = currentTarget.checked)}
            />
            {onlyAttention(attentionConversions.length)}
          </label>
        )}
        <div class="actions">
          {hasSeveralFiles && expiredConversions.length > 0 && (
            <Button icon="rotate" onClick={() => expiredConversions.map((conversion) => conversion.run())}>
              {runExpired(expiredConversions.length)}
            </Button>
          )}
          {hasSeveralFiles && hasResults && expiredConversions.length === 0 && (
            <>
              <TaskButton icon="download" task={() => saveArchive(allConversions)}>
                {downloadAll}
              </TaskButton>
              <TaskButton
                variant="primary"
                icon="table"
                title={combinedHelp}
                task={() => saveCombinedWorkbook(allConversions)}
              >
                {combinedWorkbook}
              </TaskButton>
            </>
          )}
        </div>
      </header>
      {visibleConversions.length === 0 ? (
        <p class="empty">{noAttention}</p>
      ) : (
        <ul class="files">
          {visibleConversions.map((conversion) => (
            <FileRow key={conversion.id} conversion={conversion} />
          ))}
        </ul>
      )}
    </section>
  );
}
