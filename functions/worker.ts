import { getBucket } from '../lib/aws/buckets.ts';
import { DynamoFingerprintStore } from '../lib/aws/dynamo-fingerprints.ts';
import { getEnvironmentVariable } from '../lib/aws/environment.ts';
import { prepareInvocationContext } from '../lib/aws/invocation-context.ts';
import { createQueueHandler } from '../lib/aws/queue-handler.ts';
import { createJobPorts, dynamodb } from '../lib/aws/services.ts';
import { recordAttempt } from '../lib/jobs/dead-letter.ts';
import { runTask } from '../lib/jobs/run-task.ts';

const getInvocationContext = prepareInvocationContext();
const ports = {
  ...createJobPorts(),
  input: getBucket(getEnvironmentVariable('INPUT_BUCKET')),
  fingerprints: new DynamoFingerprintStore(dynamodb, getEnvironmentVariable('TABLE')),
};

export const handler = createQueueHandler(async (task, context, receiveCount) => {
  await recordAttempt(ports, task, receiveCount);
  await runTask({ ...ports, ...getInvocationContext(context) }, task);
});
