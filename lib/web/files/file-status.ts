import type { JobResponse } from '../../jobs/api/schemas.ts';
import type { UiMessages } from '../messages/en.ts';
import type { Conversion } from './conversion.ts';

/** `done` is a complete result without any warning or problem. `attention` is any other result. */
export type FileState = 'running' | 'done' | 'attention' | 'expired' | 'locked' | 'failed';

/** A short statement about the quality of a result. */
export interface Badge {
  readonly text: string;
  readonly isPositive: boolean;
}

const PASSWORD_ERROR_CODES = ['password-required', 'password-wrong'];
/** The warnings that have a badge of their own. */
const BADGE_WARNING_CODES = ['check-failed', 'unverified', 'template-unmatched'];

export function getFileState({ progress, completedJob, error }: Conversion): FileState {
  if (progress.value) return 'running';
  if (!completedJob.value) return PASSWORD_ERROR_CODES.includes(error.value?.code ?? '') ? 'locked' : 'failed';
  if (completedJob.value.isExpired) return 'expired';
  const { complete, warnings, found } = completedJob.value.job;
  return complete && warnings.length === 0 && !found?.doubtful && !error.value ? 'done' : 'attention';
}

export const needsAttention = (conversion: Conversion): boolean =>
  !['running', 'done'].includes(getFileState(conversion));

/** Returns whether the result of `job` is complete, whether it adds up, and what else it warns of. */
export function getBadges({ complete, warnings, found }: JobResponse, { badges, count }: UiMessages): Badge[] {
  const countWarnings = (code: string): number => warnings.filter((warning) => warning.code === code).length;
  const [failedCheckCount, isUnverified] = [countWarnings('check-failed'), countWarnings('unverified') > 0];
  const otherWarningCount = warnings.filter(({ code }) => !BADGE_WARNING_CODES.includes(code)).length;
  const positiveTexts = [
    complete && badges.complete,
    found?.checks && failedCheckCount === 0 && !isUnverified && badges.addsUp,
  ];
  const negativeTexts = [
    !complete && badges.incomplete,
    failedCheckCount > 0 && badges.failedChecks(failedCheckCount),
    isUnverified && badges.unverified,
    countWarnings('template-unmatched') > 0 && badges.templateUnmatched,
    otherWarningCount > 0 && count.warnings(otherWarningCount),
  ];
  return [
    ...positiveTexts.flatMap((text) => (text ? { text, isPositive: true } : [])),
    ...negativeTexts.flatMap((text) => (text ? { text, isPositive: false } : [])),
  ];
}
