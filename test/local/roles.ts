import { ACCOUNT_ID, REGION } from '../../lib/local/manifest.ts';
import { getBundleName, getResources, type Template } from '../../lib/local/read-template.ts';
import type { AwsCall } from './recording-proxy.ts';

type Permission = [action: string, resource: string];

/**
 * Returns the IAM permissions that a call requires, according to the Service Authorization Reference and S3's
 * documentation of conditional requests.
 */
function getRequiredPermissions({ operation, bucket, key, headers, input }: AwsCall): Permission[] {
  if (operation.startsWith('dynamodb')) {
    const tables = input.TableName ? [input.TableName] : Object.keys(input.RequestItems);
    return tables.map((table) => [operation, `arn:aws:dynamodb:${REGION}:${ACCOUNT_ID}:table/${table}`]);
  }
  if (operation.startsWith('sqs')) {
    return [
      [operation.replace(/Batch$/, ''), `arn:aws:sqs:${REGION}:${ACCOUNT_ID}:${input.QueueUrl.split('/').at(-1)}`],
    ];
  }
  const objectArn = `arn:aws:s3:::${bucket}/${key}`;
  const permissions: Permission[] = [[operation.replace('HeadObject', 'GetObject'), objectArn]];
  // Handlers rely on 404 responses, which S3 returns only with `s3:ListBucket`. A presigned URL does not need that
  // permission.
  const isRead = /(Head|Get)Object/.test(operation);
  if (isRead && headers.authorization) permissions.push(['s3:ListBucket', `arn:aws:s3:::${bucket}`]);
  if (headers['if-match']) permissions.push(['s3:GetObject', objectArn]);
  if (headers['x-amz-tagging']) permissions.push(['s3:PutObjectTagging', objectArn]);
  return permissions;
}

const matchesAnyPattern = (patterns: string | string[], text: string) =>
  [patterns]
    .flat()
    .some((pattern) => (pattern.endsWith('*') ? text.startsWith(pattern.slice(0, -1)) : text === pattern));

export function getPolicyStatements(template: Template, functionName: string) {
  const lambda = getResources(template, 'AWS::Lambda::Function').find(
    (resource) => resource.asset && getBundleName(resource) === functionName,
  );
  const role = getResources(template, 'AWS::IAM::Role').find(({ arn }) => arn === lambda.Role);
  return getResources(template, 'AWS::IAM::Policy')
    .filter(({ Roles }) => Roles.includes(role.ref))
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
}

/** Returns the `calls` that the roles in `template` would deny, each as "caller action resource". */
export function findDeniedCalls(template: Template, calls: AwsCall[]): string[] {
  const callers = [...new Set(calls.map(({ caller }) => caller))];
  const statements = new Map(callers.map((caller) => [caller, getPolicyStatements(template, caller)]));
  const denied = calls.flatMap((call) =>
    getRequiredPermissions(call)
      .filter(
        ([action, resource]) =>
          !statements
            .get(call.caller)
            .some(
              ({ Effect, Action, Resource }) =>
                Effect === 'Allow' && matchesAnyPattern(Action, action) && matchesAnyPattern(Resource, resource),
            ),
      )
      .map((permission) => `${call.caller} ${permission.join(' ')}`),
  );
  return [...new Set(denied)];
}
