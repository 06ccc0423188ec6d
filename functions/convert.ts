import { getBucket } from '../lib/aws/buckets.ts';
import { getEnvironmentVariable } from '../lib/aws/environment.ts';
import { createHttpHandler } from '../lib/aws/http-handler.ts';
import { prepareInvocationContext } from '../lib/aws/invocation-context.ts';
import { convertSync } from '../lib/jobs/api/convert-sync.ts';
import { ROUTES } from '../lib/jobs/api/routes.ts';

const getInvocationContext = prepareInvocationContext();
const work = getBucket(getEnvironmentVariable('WORK_BUCKET'));

export const handler = createHttpHandler({
  [ROUTES.convert]: (request, context) => convertSync({ work, ...getInvocationContext(context) }, request),
});
