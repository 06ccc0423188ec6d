import { signal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { describeError, type ErrorInfo } from '../messages/errors.ts';
import { messages } from '../preferences.ts';

const NOTICE_DURATION_MS = 8000;

/** The text is wrapped in an object, so that setting the same text again shows it again. */
const notice = signal<{ text: string }>();

export function showNotice(text: string): void {
  notice.value = { text };
}

export function showErrorNotice(error: ErrorInfo): undefined {
  showNotice(describeError(error, messages.value));
}

/** A toast message at the bottom of the window. */
export function Notice(): VNode {
  useSignalEffect(() => {
    const timer = notice.value && setTimeout(() => (notice.value = undefined), NOTICE_DURATION_MS);
    return () => clearTimeout(timer);
  });
  return (
    <div class="notice" role="status">
      {notice.value && <p>{notice.value.text}</p>}
    </div>
  );
}
