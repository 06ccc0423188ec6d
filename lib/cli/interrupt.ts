import { constants } from 'node:os';
import { discardAllTempFiles } from '../convert/atomic-file-writer.ts';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** By shell convention, the exit status is this value plus the signal number. */
const SIGNAL_EXIT_STATUS_BASE = 128;

/** Installs signal handlers that call `beforeExit`, delete partially written files and exit. */
export function installCleanupHandlers(beforeExit?: () => void): void {
  process.once('exit', discardAllTempFiles);
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => {
      beforeExit?.();
      process.exit(SIGNAL_EXIT_STATUS_BASE + constants.signals[signal]);
    });
  }
}
