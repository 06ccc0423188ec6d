import type { ComponentChildren, VNode } from 'preact';
import { Button } from '../controls/button.tsx';
import { ErrorMessage } from '../controls/error-message.tsx';
import { Icon } from '../controls/icon.tsx';
import type { CompletedJob, Conversion } from '../files/conversion.ts';
import { messages } from '../preferences.ts';
import type { Review } from './review.ts';

interface Props {
  readonly conversion: Conversion;
  readonly completedJob: CompletedJob;
  readonly review: Review | undefined;
}

/** Says that the last run failed, or that the result has expired or is incomplete. */
export function Banner({ conversion, completedJob, review }: Props): VNode | null {
  const { earlierResult, dismiss, incompleteNotice, showWarnings, errors, runAgain, tryAgain } = messages.value;
  const { error, progress } = conversion;
  if (error.value) {
    return (
      <Alert>
        <p>
          <ErrorMessage error={error.value} /> {earlierResult}
        </p>
        {error.value.code !== 'bad-options' && (
          <Button variant="quiet" onClick={() => conversion.run()}>
            {tryAgain}
          </Button>
        )}
        <Button variant="quiet" icon="close" label={dismiss} onClick={() => (error.value = undefined)} />
      </Alert>
    );
  }
  if (!review) return null;
  if (completedJob.isExpired && !progress.value) {
    return (
      <Alert>
        <p>{errors['not-found']}</p>
        <Button variant="quiet" onClick={() => conversion.run()}>
          {runAgain}
        </Button>
      </Alert>
    );
  }
  return completedJob.job.complete ? null : (
    <Alert>
      <p>{incompleteNotice}</p>
      <Button variant="quiet" onClick={() => review.showTab('warnings')}>
        {showWarnings}
      </Button>
    </Alert>
  );
}

function Alert({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="banner" role="alert">
      <Icon name="alert" />
      {children}
    </div>
  );
}
