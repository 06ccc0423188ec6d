import { getBucket } from '../lib/aws/buckets.ts';
import { getEnvironmentVariable, getTempDirectory } from '../lib/aws/environment.ts';
import { createHttpHandler } from '../lib/aws/http-handler.ts';
import { createJobStore } from '../lib/aws/services.ts';
import { type CombinePorts, combineJobs } from '../lib/jobs/api/combine.ts';
import { ROUTES } from '../lib/jobs/api/routes.ts';

const ports: CombinePorts = {
  work: getBucket(getEnvironmentVariable('WORK_BUCKET')),
  output: getBucket(getEnvironmentVariable('OUTPUT_BUCKET')),
  jobs: createJobStore(),
  tempDirectory: getTempDirectory(),
};

export const handler = createHttpHandler({ [ROUTES.combine]: (request) => combineJobs(ports, request) });
