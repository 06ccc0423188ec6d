import { runDocumentStage } from '../document-stage.ts';
import type { DocumentTask, WorkerMessage } from './protocol.ts';

/** Runs the document stage for `task` in one thread. The last message is `done`. Never throws. */
export async function runDocumentTask(
  { input, request }: DocumentTask,
  postMessage: (message: WorkerMessage) => void,
): Promise<void> {
  try {
    postMessage({ kind: 'assembled', output: await runDocumentStage(input, request) });
  } catch (error) {
    postMessage({ kind: 'thrown', error: error as Error, properties: { ...(error as Error) } });
  }
  postMessage({ kind: 'done' });
}
