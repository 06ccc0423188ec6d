import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { LocalFunction } from '../../lib/local/local-function.ts';
import { createTempDirectory } from '../temp-directory.ts';

it("starts a function with the heap flags of Lambda's runtime", async () => {
  const distDirectory = createTempDirectory({
    [join('local', 'runtime.mjs')]: "process.on('message', () => process.send({ result: process.execArgv }));",
  });
  const localFunction = new LocalFunction(
    { name: 'worker', handler: 'index.handler', timeoutSeconds: 60, memoryMegabytes: 2048, environment: {} },
    { distDirectory, environment: {}, concurrency: 1, onLog: () => {} },
  );
  onTestFinished(() => localFunction.close());
  expect(await localFunction.invoke({})).toEqual(
    expect.arrayContaining(['--max-semi-space-size=102', '--max-old-space-size=1844']),
  );
});
