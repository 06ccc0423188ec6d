import { useEffect, useState } from 'preact/hooks';
import type { CompletedJob, Conversion } from '../files/conversion.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { Review } from './review.ts';

/** Both properties are undefined while the result is loading. */
interface FetchState {
  readonly review?: Review;
  readonly error?: ErrorInfo;
}

/** Fetches the result of `job` on mount and releases it on unmount, so that many files use little memory. */
export function useReview(conversion: Conversion, { job, options }: CompletedJob): FetchState & { retryFetch(): void } {
  const [fetchState, setFetchState] = useState<FetchState>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isActive = true;
    // Keep the previous review until the new one is loaded, but clear the previous error.
    setFetchState(({ review }) => ({ review }));
    conversion
      .fetchOutput(job, 'json')
      .then(async (content) => JSON.parse(await content.text()))
      .then((result) => isActive && setFetchState({ review: new Review(conversion, { job, options }, result) }))
      .catch((error: ErrorInfo) => isActive && setFetchState({ error }));
    return () => {
      isActive = false;
    };
  }, [conversion, job, options, attempt]);
  return { ...fetchState, retryFetch: () => setAttempt(attempt + 1) };
}
