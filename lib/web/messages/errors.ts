import type { InputIssue } from '../../core/model/errors.ts';
import { findUiMessage, type UiMessages } from './en.ts';

export interface ErrorInfo {
  readonly code?: string;
  /** In English. */
  readonly message: string;
  readonly issue?: InputIssue;
}

/** Error codes whose localized message is too general without the service's message. */
const CODES_WITH_DETAIL: readonly (string | undefined)[] = ['bad-options', 'internal'];

/** Returns the text of an error in the language of `messages`. */
export function describeError({ code, message, issue }: ErrorInfo, messages: UiMessages): string {
  if (issue) return messages.formatInputIssue(issue, message);
  const summary = findUiMessage(messages.errors, code ?? '');
  if (summary && !CODES_WITH_DETAIL.includes(code)) return summary;
  return `${summary ?? messages.errors.internal} ${getServiceDetail(message, messages)}`.trim();
}

/** Returns the service's English `message` if the page is in English and the message names no command-line flag. */
export const getServiceDetail = (message: string, { lang }: UiMessages): string =>
  lang === 'en' && !/(?:^|\s)--[a-z]/.test(message) ? message : '';
