import { getBucket } from '../lib/aws/buckets.ts';
import { getEnvironmentVariable } from '../lib/aws/environment.ts';
import { createHttpHandler } from '../lib/aws/http-handler.ts';
import { createJobStore, getQueue } from '../lib/aws/services.ts';
import { type ApiPorts, createJob, getJob } from '../lib/jobs/api/jobs.ts';
import { ROUTES } from '../lib/jobs/api/routes.ts';

const ports: ApiPorts = {
  input: getBucket(getEnvironmentVariable('INPUT_BUCKET')),
  work: getBucket(getEnvironmentVariable('WORK_BUCKET')),
  output: getBucket(getEnvironmentVariable('OUTPUT_BUCKET')),
  jobs: createJobStore(),
  queue: getQueue(getEnvironmentVariable('QUEUE_URL')),
  openPrefixes: JSON.parse(getEnvironmentVariable('OPEN_PREFIXES')),
};

export const handler = createHttpHandler({
  [ROUTES.createJob]: (request) => createJob(ports, request),
  [ROUTES.getJob]: (request) => getJob(ports, request),
});
