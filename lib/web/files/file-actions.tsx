import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { saveOutput } from '../exports/save.ts';
import { RunAgainDialog } from '../options/options-dialog.tsx';
import { messages } from '../preferences.ts';
import type { Conversion } from './conversion.ts';
import { showReview } from './conversions.ts';
import type { FileState } from './file-status.ts';

/** Errors caused by the file itself. Neither other options nor a retry fix them. */
const PERMANENT_ERROR_CODES = [
  'not-a-pdf',
  'too-large',
  'too-many-pages',
  'xfa-form',
  'certificate-required',
  'damaged',
  'unreadable',
];
/** Errors that other options may fix. */
const OPTION_ERROR_CODES = ['bad-options', 'no-text-layer'];

type Props = { readonly conversion: Conversion };

/** The controls of a file's row in `state`. */
export function FileActions({ conversion, state }: Props & { state: FileState }): VNode | null {
  const runAgainButton = <Button onClick={() => conversion.run()}>{messages.value.runAgain}</Button>;
  switch (state) {
    case 'running':
      return conversion.progress.value?.step === 'stalled' ? runAgainButton : null;
    case 'expired':
      return runAgainButton;
    case 'locked':
      return <PasswordForm conversion={conversion} />;
    case 'failed':
      return <RecoveryActions conversion={conversion} />;
    default:
      return <ResultActions conversion={conversion} />;
  }
}

function ResultActions({ conversion }: Props): VNode {
  const { workbook, download, review } = messages.value;
  return (
    <>
      <Button icon="download" label={download(workbook)} onClick={() => saveOutput(conversion, 'xlsx')}>
        {workbook}
      </Button>
      <Button variant="primary" onClick={() => showReview(conversion)}>
        {review}
      </Button>
    </>
  );
}

function PasswordForm({ conversion }: Props): VNode {
  const { password, unlock } = messages.value;
  const input = useRef<HTMLInputElement>(null);
  const isPasswordWrong = conversion.error.value?.code === 'password-wrong';
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void conversion.run({ ...conversion.options.value, password: input.current?.value });
  };
  return (
    <form class="actions" onSubmit={onSubmit}>
      <input
        ref={input}
        type="password"
        required
        autocomplete="off"
        placeholder={password}
        aria-label={password}
        aria-invalid={isPasswordWrong}
      />
      <Button type="submit">{unlock}</Button>
    </form>
  );
}

function RecoveryActions({ conversion }: Props): VNode | null {
  const [isEditing, setIsEditing] = useState(false);
  const code = conversion.error.value?.code ?? '';
  const needsOptions =
    OPTION_ERROR_CODES.includes(code) || (code === 'damaged' && conversion.options.value.pages !== undefined);
  if (!needsOptions && PERMANENT_ERROR_CODES.includes(code)) return null;
  if (!needsOptions) return <Button onClick={() => conversion.run()}>{messages.value.tryAgain}</Button>;
  return (
    <>
      <Button icon="options" onClick={() => setIsEditing(true)}>
        {messages.value.options}
      </Button>
      {isEditing && <RunAgainDialog conversion={conversion} onClose={() => setIsEditing(false)} />}
    </>
  );
}
