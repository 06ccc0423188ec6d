import type { VNode } from 'preact';
import { describeError, type ErrorInfo } from '../messages/errors.ts';
import { messages } from '../preferences.ts';

export function ErrorMessage({ error }: { error: ErrorInfo }): VNode {
  return <>{describeError(error, messages.value)}</>;
}
