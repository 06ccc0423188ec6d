import { CfnOutput } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { type Alarm, Metric, type MetricOptions } from 'aws-cdk-lib/aws-cloudwatch';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { createAlarms } from './alarms.ts';
import { getServiceName, METRICS_NAMESPACE } from './bundled-function.ts';
import {
  createApiFunction,
  createCombineFunction,
  createConvertFunction,
  createDeadLetterFunction,
  createWorker,
} from './functions.ts';
import { grantReadResults } from './grants.ts';
import { createHttpApi } from './http-api.ts';
import { addBucketNotifications } from './notifications.ts';
import type { SheetliftProps } from './props.ts';
import { createQueues } from './queues.ts';
import { createStorage } from './storage.ts';

/** A service that converts PDFs to workbooks, triggered by uploads to the input bucket or by its HTTP API. */
export class Sheetlift extends Construct {
  readonly inputBucket: IBucket;
  readonly outputBucket: IBucket;
  readonly api: HttpApi;
  readonly worker: IFunction;
  readonly table: ITable;
  readonly queue: IQueue;
  readonly deadLetterQueue: IQueue;
  readonly alarms: readonly Alarm[];

  constructor(scope: Construct, id: string, props: SheetliftProps = {}) {
    super(scope, id);
    const storage = createStorage(this, props);
    const queues = createQueues(this, props);
    addBucketNotifications(this, storage, queues.tasks);
    const resources = { ...storage, ...queues };
    const jobs = createApiFunction(this, resources, props);
    const convert = createConvertFunction(this, resources, props);
    const combine = createCombineFunction(this, resources, props);
    createDeadLetterFunction(this, resources, props);

    this.worker = createWorker(this, resources, props);
    this.api = createHttpApi(this, { jobs, convert, combine }, props);
    this.alarms = createAlarms(this, queues, this.api, props);
    this.inputBucket = storage.input;
    this.outputBucket = storage.output;
    this.table = storage.table;
    this.queue = queues.tasks;
    this.deadLetterQueue = queues.deadLetters;

    new CfnOutput(this, 'InputBucket', { value: this.inputBucket.bucketName, description: 'Drop PDFs here.' });
    new CfnOutput(this, 'OutputBucket', { value: this.outputBucket.bucketName, description: 'Workbooks arrive here.' });
    new CfnOutput(this, 'ApiUrl', { value: this.api.apiEndpoint, description: 'The HTTP API.' });
  }

  /** Allows `grantee` to put PDFs and `sheetlift.json` files under `prefix` in the input bucket. */
  grantUpload(grantee: IGrantable, prefix = ''): Grant {
    return this.inputBucket.grantPut(grantee, `${prefix}*`);
  }

  /**
   * Allows `grantee` to list and read the results under `prefix`. The results of API jobs are readable only if `prefix`
   * starts with `jobs/`.
   */
  grantDownload(grantee: IGrantable, prefix = ''): Grant {
    return grantReadResults(grantee, this.outputBucket, prefix);
  }

  /** Allows `grantee` to call the API with IAM authorization, which requires no access to the buckets. */
  grantCallApi(grantee: IGrantable): Grant {
    return Grant.addToPrincipal({
      grantee,
      actions: ['execute-api:Invoke'],
      resourceArns: [this.api.arnForExecuteApi()],
    });
  }

  /** Returns one of the count metrics that the workers publish. */
  metric(
    metricName: 'JobsDone' | 'JobsIncomplete' | 'JobsFailed' | 'Pages' | 'Retries',
    options?: MetricOptions,
  ): Metric {
    const dimensionsMap = { service: getServiceName(this) };
    return new Metric({ namespace: METRICS_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum', ...options });
  }
}
