import { parentPort, workerData } from 'node:worker_threads';
import { createLazy } from '../../core/collections/lazy.ts';
import { loadWithCodeCache } from '../code-cache.ts';
import type * as DocumentTaskModule from './document-task.ts';
import type { Task, WorkerMessage } from './protocol.ts';
import type * as ReadTaskModule from './read-task.ts';

// For a damaged file, pdf.js leaves rejected promises unhandled. The same error also rejects the call that is awaited.
process.on('unhandledRejection', () => {});

const readBundle = loadWithCodeCache<typeof ReadTaskModule>(new URL('read-task.cjs', import.meta.url));
const getDocumentBundle = createLazy(() =>
  loadWithCodeCache<typeof DocumentTaskModule>(new URL('document-task.cjs', import.meta.url)),
);

function runTask(task: Task): Promise<void> {
  const postToParent = (message: WorkerMessage): void => {
    if (message.kind === 'done') (task.kind === 'read' ? readBundle : getDocumentBundle()).saveCodeCache();
    parentPort?.postMessage(message);
  };
  return task.kind === 'read'
    ? readBundle.exports.runReadTask(task, workerData, postToParent)
    : getDocumentBundle().exports.runDocumentTask(task, postToParent);
}

let lastTask = Promise.resolve();

parentPort?.on('message', (task: Task) => {
  lastTask = lastTask.then(() => runTask(task));
});
