import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Duration, RemovalPolicy, type Size } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, LoggingFormat, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import type { Environment } from '../aws/environment.ts';
import type { SheetliftProps } from './props.ts';

export const METRICS_NAMESPACE = 'sheetlift';

const BUNDLES_DIRECTORY = join(
  dirname(createRequire(import.meta.url).resolve('sheetlift/package.json')),
  'dist',
  'functions',
);

interface FunctionSettings {
  /** The base name of the entry point in `functions/`. */
  readonly bundle: string;
  readonly description: string;
  readonly memorySize: number;
  readonly timeout: Duration;
  readonly ephemeralStorageSize?: Size;
  readonly environment: Partial<Environment>;
}

/** Returns the value of the metric dimension `service`, which distinguishes deployments. */
export const getServiceName = (scope: Construct): string => scope.node.path;

export const createLogGroup = (scope: Construct, id: string, { logRetention }: SheetliftProps): LogGroup =>
  new LogGroup(scope, `${id}Logs`, {
    retention: logRetention ?? RetentionDays.ONE_MONTH,
    removalPolicy: RemovalPolicy.DESTROY,
  });

/** Creates a Lambda function from a bundle in the package. Its role initially has access only to its own log group. */
export function createBundledFunction(
  scope: Construct,
  id: string,
  { bundle, environment, ...settings }: FunctionSettings,
  props: SheetliftProps,
): LambdaFunction {
  const role = new Role(scope, `${id}Role`, { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  const logGroup = createLogGroup(scope, id, props);
  logGroup.grantWrite(role);
  return new LambdaFunction(scope, id, {
    ...settings,
    runtime: Runtime.NODEJS_26_X,
    architecture: Architecture.ARM_64,
    // The local stack writes V8 code caches next to the bundles. They are invalid on other machines.
    code: Code.fromAsset(join(BUNDLES_DIRECTORY, bundle), { exclude: ['*.cache'] }),
    handler: 'index.handler',
    role,
    logGroup,
    loggingFormat: LoggingFormat.JSON,
    environment: {
      ...environment,
      POWERTOOLS_SERVICE_NAME: getServiceName(scope),
      POWERTOOLS_METRICS_NAMESPACE: METRICS_NAMESPACE,
    },
  });
}
