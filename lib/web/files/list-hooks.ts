import { useEffect } from 'preact/hooks';
import { checkExpiry, conversions } from './conversions.ts';

const EXPIRY_CHECK_INTERVAL_MS = 20_000;

/** Asks for confirmation before a reload discards the file list. */
export function useUnloadConfirmation(): void {
  const hasFiles = conversions.value.length > 0;
  useEffect(() => {
    const controller = new AbortController();
    if (hasFiles) addEventListener('beforeunload', (event) => event.preventDefault(), { signal: controller.signal });
    return () => controller.abort();
  }, [hasFiles]);
}

/** Checks for expired results when the window gets the focus, and periodically while it is visible. */
export function useExpiryChecks(): void {
  useEffect(() => {
    const checkIfVisible = (): void => void (document.hidden || checkExpiry());
    const timer = setInterval(checkIfVisible, EXPIRY_CHECK_INTERVAL_MS);
    addEventListener('focus', checkIfVisible);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', checkIfVisible);
    };
  }, []);
}
