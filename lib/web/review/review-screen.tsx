import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { ErrorMessage } from '../controls/error-message.tsx';
import { PreferenceMenu } from '../controls/preference-menu.tsx';
import { ScreenTitle } from '../controls/screen-title.tsx';
import { TruncatedName } from '../controls/truncated-name.tsx';
import { saveOutput } from '../exports/save.ts';
import type { CompletedJob, Conversion } from '../files/conversion.ts';
import { showList } from '../files/conversions.ts';
import { ProgressBar } from '../files/progress-bar.tsx';
import { formatProgress, formatSummary } from '../files/summary.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { describeOptions } from '../options/describe-options.ts';
import { RunAgainDialog } from '../options/options-dialog.tsx';
import { PagePane } from '../pages/page-pane.tsx';
import { messages } from '../preferences.ts';
import { Banner } from './banner.tsx';
import { ResultPane } from './result-pane.tsx';
import { ReviewToolbar } from './review-toolbar.tsx';
import { useReview } from './use-review.ts';

interface Props {
  readonly conversion: Conversion;
  readonly completedJob: CompletedJob;
}

export function ReviewScreen({ conversion, completedJob }: Props): VNode {
  const { allFiles, options, workbook, formSchema, download, loading, result } = messages.value;
  const { review, error, retryFetch } = useReview(conversion, completedJob);
  const [isEditing, setIsEditing] = useState(false);
  const progress = conversion.progress.value;
  return (
    <div class="review">
      <header class="bar">
        <Button variant="quiet" icon="left" label={allFiles} onClick={showList} />
        <div class="about">
          <ScreenTitle>
            <TruncatedName name={conversion.path} />
          </ScreenTitle>
          <p aria-live="polite">
            {progress ? formatProgress(progress, messages.value) : formatSummary(completedJob.job, messages.value)}
            {describeOptions(completedJob.options, messages.value).map((text) => ` · ${text}`)}
          </p>
        </div>
        <PreferenceMenu />
        <div class="actions">
          <Button icon="options" onClick={() => setIsEditing(true)}>
            {options}
          </Button>
          {completedJob.job.hasFormSchema && (
            <Button icon="download" label={download(formSchema)} onClick={() => saveOutput(conversion, 'form-schema')}>
              {formSchema}
            </Button>
          )}
          <Button icon="download" label={download('JSON')} onClick={() => saveOutput(conversion, 'json')}>
            JSON
          </Button>
          <Button
            variant="primary"
            icon="download"
            label={download(workbook)}
            onClick={() => saveOutput(conversion, 'xlsx')}
          >
            {workbook}
          </Button>
        </div>
        {progress && <ProgressBar progress={progress} />}
      </header>
      <main>
        <Banner conversion={conversion} completedJob={completedJob} review={review} />
        {review && <ReviewToolbar review={review} />}
        <div class="panes">
          <PagePane
            file={conversion.file}
            password={completedJob.options.password}
            view={conversion.view}
            review={review}
          />
          <section class="result-pane" aria-label={result}>
            {review ? (
              <ResultPane review={review} onEditOptions={() => setIsEditing(true)} />
            ) : error && !progress ? (
              <FetchError error={error} onFetch={retryFetch} onRun={() => conversion.run(completedJob.options)} />
            ) : (
              <p class="empty">{loading}</p>
            )}
          </section>
        </div>
      </main>
      {isEditing && <RunAgainDialog conversion={conversion} onClose={() => setIsEditing(false)} />}
    </div>
  );
}

/**
 * Shows why the result could not be fetched. An expired result requires a new conversion; other errors allow a retry.
 */
function FetchError({ error, onFetch, onRun }: { error: ErrorInfo; onFetch: () => void; onRun: () => void }): VNode {
  const { runAgain, tryAgain } = messages.value;
  const isExpired = error.code === 'not-found';
  return (
    <div class="empty">
      <p role="alert">
        <ErrorMessage error={error} />
      </p>
      <Button onClick={isExpired ? onRun : onFetch}>{isExpired ? runAgain : tryAgain}</Button>
    </div>
  );
}
