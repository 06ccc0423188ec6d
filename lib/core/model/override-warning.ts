import type { Warning } from './result.ts';

/** Returns the warning that the override with the key `override`, such as `cells[0]`, has no effect because of `cause`. */
export function createUnmatchedWarning(override: string, page: number, cause: string): Warning {
  return { code: 'override-unmatched', page, override, message: `The override ${override} matches nothing: ${cause}.` };
}

export const describeUnreadPage = (page: number): string => `page ${page} was not read`;
