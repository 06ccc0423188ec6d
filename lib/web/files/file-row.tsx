import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { ErrorMessage } from '../controls/error-message.tsx';
import { Icon, type IconName } from '../controls/icon.tsx';
import { listCorrections } from '../corrections/edit-overrides.ts';
import { messages } from '../preferences.ts';
import type { Conversion } from './conversion.ts';
import { removeConversion } from './conversions.ts';
import { FileActions } from './file-actions.tsx';
import { type FileState, getBadges, getFileState } from './file-status.ts';
import { ProgressBar } from './progress-bar.tsx';
import { formatProgress, formatSummary } from './summary.ts';

const STATE_ICONS: Record<FileState, IconName> = {
  running: 'file',
  done: 'check',
  attention: 'alert',
  expired: 'rotate',
  locked: 'lock',
  failed: 'alert',
};

/**
 * The conversion whose row last had the focus. When a state change replaces its controls, the new ones take the focus.
 */
let lastFocusedConversion: Conversion | undefined;

type Props = { readonly conversion: Conversion };

export function FileRow({ conversion }: Props): VNode {
  const { path, progress } = conversion;
  const state = getFileState(conversion);
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (conversion !== lastFocusedConversion || !document.activeElement?.matches('body, h1')) return;
    actions.current?.querySelector<HTMLElement>('[type="password"], :scope > .button:last-of-type')?.focus();
  }, [conversion, state]);
  return (
    <li data-state={state} onFocusIn={() => (lastFocusedConversion = conversion)}>
      <span class="emblem">
        <Icon name={STATE_ICONS[state]} />
      </span>
      <div class="about">
        <h3>{path}</h3>
        <p aria-live="polite">
          <Status conversion={conversion} />
        </p>
      </div>
      <div ref={actions} class="actions">
        <FileActions conversion={conversion} state={state} />
      </div>
      <Button
        variant="quiet"
        icon="close"
        label={`${messages.value.remove}: ${path}`}
        onClick={() => removeConversion(conversion)}
      />
      {progress.value && <ProgressBar progress={progress.value} />}
    </li>
  );
}

function Status({ conversion: { progress, completedJob, error } }: Props): VNode | null {
  if (progress.value) return <>{formatProgress(progress.value, messages.value)}</>;
  if (!completedJob.value) return error.value ? <ErrorMessage error={error.value} /> : null;
  const { job, options, isExpired } = completedJob.value;
  if (isExpired) return <ErrorMessage error={error.value ?? { code: 'not-found', message: '' }} />;
  return (
    <>
      {formatSummary(job, messages.value)}
      {options.overrides && ` · ${messages.value.count.corrections(listCorrections(options.overrides).length)}`}
      <span class="badges">
        {getBadges(job, messages.value).map(({ text, isPositive }) => (
          <span key={text} data-tone={isPositive ? 'positive' : 'caution'}>
            {text}
          </span>
        ))}
      </span>
      {error.value && (
        <strong>
          <ErrorMessage error={error.value} /> {messages.value.earlierResult}
        </strong>
      )}
    </>
  );
}
