import { ACCOUNT_ID, type LocalStackManifest, type QueueManifest, REGION } from './manifest.ts';

// biome-ignore lint/suspicious/noExplicitAny: CDK has validated these, and they are read here as CloudFormation names them.
type Properties = Record<string, any>;

interface Resource {
  readonly Type: string;
  readonly Properties?: Properties;
  readonly Metadata?: Properties;
}

export interface Template {
  readonly Resources: Readonly<Record<string, Resource>>;
  readonly Outputs: Readonly<Record<string, { readonly Value: unknown }>>;
}

const PSEUDO_PARAMETERS: Properties = {
  'AWS::AccountId': ACCOUNT_ID,
  'AWS::Region': REGION,
  'AWS::Partition': 'aws',
  'AWS::URLSuffix': 'localhost',
};

/** Converts a `logicalId` such as `ServiceDeadLetters1A2B3C4D` to a name such as `sheetlift-dead-letters`. */
const toLocalName = (logicalId: string): string =>
  logicalId
    .replace(/^Service|[0-9A-F]{8}$/g, '')
    .replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
    .replace(/^/, 'sheetlift');

function resolveRef(template: Template, logicalId: string): string {
  if (logicalId in PSEUDO_PARAMETERS) return PSEUDO_PARAMETERS[logicalId];
  const isQueue = template.Resources[logicalId]?.Type === 'AWS::SQS::Queue';
  return isQueue ? `http://127.0.0.1/${ACCOUNT_ID}/${toLocalName(logicalId)}` : toLocalName(logicalId);
}

function getArn(template: Template, logicalId: string): string {
  const service = template.Resources[logicalId]?.Type.split('::')[1]?.toLowerCase();
  if (service === 's3') return `arn:aws:s3:::${toLocalName(logicalId)}`;
  return `arn:aws:${service}:${REGION}:${ACCOUNT_ID}:${service === 'dynamodb' ? 'table/' : ''}${toLocalName(logicalId)}`;
}

/** Replaces the intrinsic functions in `value` with local names. Every `Fn::GetAtt` resolves to the resource's ARN. */
function resolveIntrinsics(template: Template, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => resolveIntrinsics(template, item));
  if (typeof value !== 'object' || value === null) return value;
  const { Ref, 'Fn::GetAtt': attribute, 'Fn::Join': join } = value as Properties;
  if (Ref) return resolveRef(template, Ref);
  if (attribute) return getArn(template, attribute[0]);
  if (join) return (resolveIntrinsics(template, join[1]) as string[]).join(join[0]);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolveIntrinsics(template, item)]));
}

/** Returns the resolved properties of each resource of `type`, plus its `name`, `ref`, `arn` and `asset` path. */
export function getResources(template: Template, type: string): Properties[] {
  return Object.entries(template.Resources)
    .filter(([, resource]) => resource.Type === type)
    .map(([logicalId, { Properties = {}, Metadata }]) => ({
      ...(resolveIntrinsics(template, Properties) as Properties),
      name: toLocalName(logicalId),
      ref: resolveRef(template, logicalId),
      arn: getArn(template, logicalId),
      asset: Metadata?.['aws:asset:path'],
    }));
}

function getSingleItem<T>(items: readonly T[], description: string): T {
  const [item] = items;
  if (item === undefined || items.length > 1)
    throw new Error(`The template has ${items.length} of ${description}, not one.`);
  return item;
}

/**
 * `template` must be synthesized with asset metadata and without asset staging, so that it contains the path of each
 * bundle.
 */
export function buildManifest(template: Template): LocalStackManifest {
  const getAllResources = (type: string): Properties[] => getResources(template, type);
  const findResource = (type: string, key: string, value: string): Properties =>
    getSingleItem(
      getAllResources(type).filter((resource) => resource[key] === value),
      value,
    );
  const getOutputValue = (name: string): string => {
    const [, { Value }] = getSingleItem(
      Object.entries(template.Outputs).filter(([logicalId]) => logicalId.includes(name)),
      name,
    );
    return resolveIntrinsics(template, Value) as string;
  };
  const notifications = getAllResources('Custom::S3BucketNotifications');
  const { name, KeySchema, AttributeDefinitions, BillingMode } = getSingleItem(
    getAllResources('AWS::DynamoDB::Table'),
    'the table',
  );

  return {
    buckets: getAllResources('AWS::S3::Bucket').map(({ name }) => ({
      name,
      notifications: notifications.find(({ BucketName }) => BucketName === name)?.NotificationConfiguration,
    })),
    queues: getAllResources('AWS::SQS::Queue')
      .map(toQueueManifest)
      .sort((a, b) => +('RedrivePolicy' in a.attributes) - +('RedrivePolicy' in b.attributes)),
    table: { TableName: name, KeySchema, AttributeDefinitions, BillingMode },
    functions: getAllResources('AWS::Lambda::Function')
      .filter(({ asset }) => asset)
      .map((lambda) => ({
        name: getBundleName(lambda),
        handler: lambda.Handler,
        timeoutSeconds: lambda.Timeout,
        memoryMegabytes: lambda.MemorySize,
        environment: lambda.Environment.Variables,
      })),
    subscriptions: getAllResources('AWS::Lambda::EventSourceMapping').map(({ EventSourceArn, FunctionName }) => ({
      queue: toQueueManifest(findResource('AWS::SQS::Queue', 'arn', EventSourceArn)),
      functionName: getBundleName(findResource('AWS::Lambda::Function', 'ref', FunctionName)),
    })),
    routes: getAllResources('AWS::ApiGatewayV2::Route').map(({ RouteKey, Target }) => {
      const { IntegrationUri } = findResource(
        'AWS::ApiGatewayV2::Integration',
        'ref',
        Target.replace('integrations/', ''),
      );
      return {
        route: RouteKey,
        functionName: getBundleName(findResource('AWS::Lambda::Function', 'arn', IntegrationUri)),
      };
    }),
    inputBucket: getOutputValue('InputBucket'),
    outputBucket: getOutputValue('OutputBucket'),
  };
}

export const getBundleName = ({ asset }: Properties): string => asset.split(/[\\/]/).at(-1);

function toQueueManifest({ name, ref, arn, VisibilityTimeout, RedrivePolicy }: Properties): QueueManifest {
  const attributes = {
    VisibilityTimeout: String(VisibilityTimeout),
    ...(RedrivePolicy && { RedrivePolicy: JSON.stringify(RedrivePolicy) }),
  };
  return { name, url: ref, arn, attributes };
}
