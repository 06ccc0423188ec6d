import { Duration, Stack, Validations } from 'aws-cdk-lib';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { AccountRootPrincipal, Role } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { AwsSolutionsChecks } from 'cdk-nag';
import { describe, expect, it } from 'vitest';
import { Sheetlift } from '../../lib/infra/index.ts';
import { getResources } from '../../lib/local/read-template.ts';
import { synthesizeTemplate } from '../../scripts/build/synthesize.ts';
import { findDeniedCalls, getPolicyStatements } from '../local/roles.ts';

/**
 * Synthesizes a stack, which applies CloudFormation's validation rules. Returns the template and cdk-nag's findings.
 */
function synthesizeAndValidate(addService) {
  const findings: string[] = [];
  const pack = new AwsSolutionsChecks();
  const validate = (context) => {
    findings.push(...pack.validate(context).violations.map(({ ruleName }) => ruleName));
    return { success: true, violations: [] };
  };
  const json = synthesizeTemplate((stack) => {
    Validations.of(stack.node.root).addPlugins({ name: pack.name, validate });
    addService(stack);
  });
  return {
    json,
    findings,
    template: Template.fromJSON(json),
    getAllResources: (type: string) => getResources(json, type),
  };
}

describe('by default', () => {
  const { json, findings, template, getAllResources } = synthesizeAndValidate(
    (stack) => new Sheetlift(stack, 'Service'),
  );

  it("passes cdk-nag's AwsSolutions pack", () => {
    expect(findings).toEqual([]);
  });

  it('has three private, encrypted buckets that require TLS and are retained on deletion', () => {
    template.resourceCountIs('AWS::S3::Bucket', 3);
    template.allResources('AWS::S3::Bucket', {
      DeletionPolicy: 'Retain',
      Properties: {
        BucketEncryption: Match.anyValue(),
        CorsConfiguration: Match.absent(),
        PublicAccessBlockConfiguration: { BlockPublicAcls: true, BlockPublicPolicy: true, RestrictPublicBuckets: true },
      },
    });
    const denyWithoutTls = Match.objectLike({
      Effect: 'Deny',
      Condition: { Bool: { 'aws:SecureTransport': 'false' } },
    });
    const policy = { PolicyDocument: { Statement: Match.arrayWith([denyWithoutTls]) } };
    template.resourcePropertiesCountIs('AWS::S3::BucketPolicy', policy, 3);
    template.resourcePropertiesCountIs('AWS::SQS::QueuePolicy', policy, 2);
  });

  it('expires all work files, and only the outputs of API jobs', () => {
    const expirationRules = getAllResources('AWS::S3::Bucket').map(({ name, LifecycleConfiguration: { Rules } }) => [
      name,
      Rules.filter((rule) => rule.ExpirationInDays),
    ]);
    expect(Object.fromEntries(expirationRules)).toEqual({
      'sheetlift-input': [],
      'sheetlift-work': [{ Status: 'Enabled', ExpirationInDays: 3 }],
      'sheetlift-output': [
        {
          Status: 'Enabled',
          ExpirationInDays: 7,
          Prefix: 'jobs/',
          NoncurrentVersionExpiration: { NoncurrentDays: 1 },
          TagFilters: [{ Key: 'sheetlift', Value: 'expires' }],
        },
      ],
    });
  });

  it('keeps replaced and deleted results for 30 days', () => {
    const output = getAllResources('AWS::S3::Bucket').find(({ name }) => name === 'sheetlift-output');
    expect(output.VersioningConfiguration).toEqual({ Status: 'Enabled' });
    expect(output.LifecycleConfiguration.Rules).toContainEqual({
      Status: 'Enabled',
      NoncurrentVersionExpiration: { NoncurrentDays: 30 },
      ExpiredObjectDeleteMarker: true,
    });
  });

  it('sends the events of the output bucket to EventBridge', () => {
    expect(getAllResources('Custom::S3BucketNotifications')).toContainEqual(
      expect.objectContaining({
        BucketName: 'sheetlift-output',
        NotificationConfiguration: { EventBridgeConfiguration: {} },
      }),
    );
  });

  it('allows only the input and work buckets to send to the queue', () => {
    const allowStatements = getAllResources('AWS::SQS::QueuePolicy').flatMap(({ PolicyDocument }) =>
      PolicyDocument.Statement.filter(({ Effect }) => Effect === 'Allow'),
    );
    expect(
      allowStatements.map(({ Action, Principal, Condition }) => [
        Action,
        Principal.Service,
        Condition.ArnLike['aws:SourceArn'],
      ]),
    ).toEqual([
      ['sqs:SendMessage', 's3.amazonaws.com', 'arn:aws:s3:::sheetlift-input'],
      ['sqs:SendMessage', 's3.amazonaws.com', 'arn:aws:s3:::sheetlift-work'],
    ]);
    for (const { Properties, DependsOn } of Object.values(template.findResources('Custom::S3BucketNotifications'))) {
      if (Properties.NotificationConfiguration.QueueConfigurations) expect(DependsOn.join()).toContain('TasksPolicy');
    }
  });

  it('invokes the worker with a batch size of 1 and a maximum receive count of 5', () => {
    template.hasResourceProperties('AWS::Lambda::Function', {
      Runtime: 'nodejs26.x',
      Architectures: ['arm64'],
      MemorySize: 2048,
      Timeout: 300,
      EphemeralStorage: { Size: 4096 },
    });
    template.hasResourceProperties('AWS::SQS::Queue', {
      VisibilityTimeout: 1800,
      RedrivePolicy: { maxReceiveCount: 5 },
    });
    template.allResourcesProperties('AWS::Lambda::EventSourceMapping', {
      BatchSize: 1,
      FunctionResponseTypes: ['ReportBatchItemFailures'],
      ScalingConfig: { MaximumConcurrency: Match.anyValue() },
    });
    template.hasResourceProperties('AWS::DynamoDB::Table', {
      TimeToLiveSpecification: { AttributeName: 'expiresAt', Enabled: true },
    });
  });

  it('applies IAM authorization, throttling and access logging to every route', () => {
    expect(
      getAllResources('AWS::ApiGatewayV2::Route').map((route) => [route.RouteKey, route.AuthorizationType]),
    ).toEqual([
      ['POST /jobs', 'AWS_IAM'],
      ['GET /jobs/{id}', 'AWS_IAM'],
      ['POST /convert', 'AWS_IAM'],
      ['POST /combine', 'AWS_IAM'],
    ]);
    template.hasResourceProperties('AWS::ApiGatewayV2::Stage', {
      StageName: '$default',
      AccessLogSettings: Match.anyValue(),
      DefaultRouteSettings: { ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100 },
    });
    template.allResourcesProperties('AWS::Logs::LogGroup', { RetentionInDays: 30 });
  });

  it('grants no wildcard action and no action on all resources', () => {
    const statements = ['worker', 'dead-letter', 'api', 'convert', 'combine'].flatMap((name) =>
      getPolicyStatements(json, name),
    );
    expect(statements.flatMap(({ Action }) => Action).filter((action) => action.includes('*'))).toEqual([]);
    expect(statements.flatMap(({ Resource }) => Resource)).not.toContain('*');
  });

  it.each([
    ['worker', 's3:PutObject', 'input', 'a.pdf'],
    ['worker', 's3:DeleteObject', 'input', 'a.pdf'],
    ['api', 's3:GetObject', 'input', 'a.pdf'],
    ['api', 's3:GetObject', 'output', 'a.pdf.xlsx'],
    ['api', 's3:GetObject', 'work', 'options/1.json'],
    ['convert', 's3:GetObject', 'work', 'uploads/1'],
    ['combine', 's3:GetObject', 'output', 'a.pdf.json'],
    ['dead-letter', 's3:GetObject', 'work', 'options/1.json'],
  ])('does not allow %s to call %s on %s/%s', (caller, operation, bucket, key) => {
    expect(
      findDeniedCalls(json, [{ caller, operation, bucket: `sheetlift-${bucket}`, key, headers: {} }]),
    ).toHaveLength(1);
  });

  it('outputs the bucket names and the API URL', () => {
    expect(Object.keys(json.Outputs).join()).toMatch(/InputBucket.*OutputBucket.*ApiUrl/);
  });
});

describe('with props', () => {
  const { json, findings, template, getAllResources } = synthesizeAndValidate((stack) => {
    const service = new Sheetlift(stack, 'Service', {
      inputBucket: Bucket.fromBucketName(stack, 'Scans', 'scans'),
      accessLogBucket: Bucket.fromBucketName(stack, 'Logs', 'logs'),
      encryptionKey: new Key(stack, 'Key', { enableKeyRotation: true }),
      jwt: { issuer: 'https://login.example.com', audience: ['app'], scopes: ['convert'] },
      allowedOrigins: ['https://app.example.com'],
      openPrefixes: ['shared/'],
      throttle: { rateLimit: 5, burstLimit: 6 },
      memorySize: 3008,
      maxConcurrency: 7,
      jobRetention: Duration.days(2),
      outputRetention: Duration.days(90),
      logRetention: RetentionDays.ONE_YEAR,
      alarmTopic: Topic.fromTopicArn(stack, 'Pager', 'arn:aws:sns:us-east-1:000000000000:pager'),
    });
    const client = new Role(stack, 'Client', { assumedBy: new AccountRootPrincipal() });
    Validations.of(client).acknowledge({ id: 'AwsSolutions-IAM5', reason: 'It belongs to the test.' });
    service.grantUpload(client, 'in/');
    service.grantDownload(client, 'in/');
    service.grantCallApi(client);
    service.metric('JobsFailed').createAlarm(stack, 'Failures', { threshold: 1, evaluationPeriods: 1 });
  });

  it("passes cdk-nag's AwsSolutions pack", () => {
    expect(findings).toEqual([]);
  });

  it('subscribes to an existing bucket, and preserves its other notifications', () => {
    template.resourceCountIs('AWS::S3::Bucket', 2);
    template.hasResourceProperties('Custom::S3BucketNotifications', { BucketName: 'scans', Managed: false });
    expect(getPolicyStatements(json, 'api').flatMap(({ Resource }) => Resource)).toContain(
      'arn:aws:s3:::scans/shared/*',
    );
  });

  it('encrypts with encryptionKey, and grants its use to every function and to S3', () => {
    const kmsEncryption = [
      Match.objectLike({ BucketKeyEnabled: true, ServerSideEncryptionByDefault: { SSEAlgorithm: 'aws:kms' } }),
    ];
    template.allResourcesProperties('AWS::S3::Bucket', {
      BucketEncryption: { ServerSideEncryptionConfiguration: kmsEncryption },
    });
    template.allResourcesProperties('AWS::SQS::Queue', { KmsMasterKeyId: Match.anyValue() });
    template.allResourcesProperties('AWS::DynamoDB::Table', { SSESpecification: { SSEType: 'KMS' } });
    for (const name of ['worker', 'dead-letter', 'api', 'convert', 'combine']) {
      const actions = getPolicyStatements(json, name).flatMap(({ Action }) => Action);
      expect(actions).toEqual(expect.arrayContaining(['kms:Decrypt', 'kms:GenerateDataKey']));
    }
    expect(JSON.stringify(getAllResources('AWS::KMS::Key')[0].KeyPolicy)).toContain('s3.amazonaws.com');
  });

  it('uses JWT authorization, and allows CORS requests from allowedOrigins', () => {
    template.allResourcesProperties('AWS::ApiGatewayV2::Route', {
      AuthorizationType: 'JWT',
      AuthorizationScopes: ['convert'],
    });
    template.hasResourceProperties('AWS::ApiGatewayV2::Api', {
      CorsConfiguration: { AllowOrigins: ['https://app.example.com'] },
    });
    template.allResourcesProperties('AWS::S3::Bucket', {
      CorsConfiguration: { CorsRules: [Match.objectLike({ AllowedOrigins: ['https://app.example.com'] })] },
    });
  });

  it('applies the memory, concurrency, throttling and retention props', () => {
    template.resourcePropertiesCountIs('AWS::Lambda::Function', { MemorySize: 3008 }, 2);
    template.hasResourceProperties('AWS::Lambda::EventSourceMapping', { ScalingConfig: { MaximumConcurrency: 7 } });
    template.hasResourceProperties('AWS::Lambda::Function', { Environment: { Variables: { JOB_SECONDS: '172800' } } });
    template.hasResourceProperties('AWS::ApiGatewayV2::Stage', { DefaultRouteSettings: { ThrottlingRateLimit: 5 } });
    template.allResourcesProperties('AWS::Logs::LogGroup', { RetentionInDays: 365 });
    expect(JSON.stringify(getAllResources('AWS::S3::Bucket'))).toContain('"ExpirationInDays":90');
  });

  it('notifies alarmTopic of dead letters and of old queue messages', () => {
    const notifyingAlarms = getAllResources('AWS::CloudWatch::Alarm').filter(({ AlarmActions }) =>
      AlarmActions?.[0].endsWith(':pager'),
    );
    expect(notifyingAlarms.map(({ MetricName }) => MetricName)).toEqual(
      expect.arrayContaining(['NumberOfMessagesReceived', 'ApproximateAgeOfOldestMessage']),
    );
    template.hasResourceProperties('AWS::CloudWatch::Alarm', { Namespace: 'sheetlift', MetricName: 'JobsFailed' });
  });

  it('grants a client upload, download and API permissions', () => {
    const clientPolicy = JSON.stringify(
      getAllResources('AWS::IAM::Policy').find(({ name }) => name.includes('client')),
    );
    for (const expected of ['scans/in/*', 'sheetlift-output/in/*', 'execute-api:Invoke'])
      expect(clientPolicy).toContain(expected);
  });
});

it('can be instantiated twice in one stack, also with one bucket for input and output', () => {
  const { template, findings } = synthesizeAndValidate((stack) => {
    const bucket = new Bucket(stack, 'Documents');
    new Sheetlift(stack, 'First', { inputBucket: bucket, outputBucket: bucket });
    new Sheetlift(stack, 'Second');
  });
  template.resourceCountIs('AWS::DynamoDB::Table', 2);
  // Both findings concern the test's own bucket, which has default settings.
  expect(findings.sort()).toEqual(['AwsSolutions-S1', 'AwsSolutions-S10']);
});

it('uses a bucket of another stack for input and output, without a cyclic reference', () => {
  const { template } = synthesizeAndValidate((stack) => {
    const storageStack = new Stack(stack.node.root, 'Storage');
    const bucket = new Bucket(storageStack, 'Documents', { encryptionKey: new Key(storageStack, 'Key') });
    new Sheetlift(stack, 'Service', { inputBucket: bucket, outputBucket: bucket });
  });
  template.hasResourceProperties('Custom::S3BucketNotifications', {
    Managed: false,
    NotificationConfiguration: { EventBridgeConfiguration: {}, QueueConfigurations: Match.anyValue() },
  });
});

describe('grantDownload', () => {
  const { getAllResources } = synthesizeAndValidate((stack) => {
    const service = new Sheetlift(stack, 'Service');
    for (const [id, prefix] of Object.entries({ Unscoped: undefined, Scoped: 'in/', Auditor: 'jobs/' }))
      service.grantDownload(new Role(stack, id, { assumedBy: new AccountRootPrincipal() }), prefix);
  });
  const getConditions = (role: string, action: string) =>
    getAllResources('AWS::IAM::Policy')
      .find(({ name }) => name.includes(role))
      .PolicyDocument.Statement.filter(({ Action }) => [Action].flat().includes(action))
      .map(({ Condition }) => Condition);

  it('excludes the results of API jobs, unless the prefix names them', () => {
    expect(getConditions('-unscoped', 's3:GetObject')).toEqual([
      { StringNotEquals: { 's3:ExistingObjectTag/sheetlift': 'expires' } },
    ]);
    expect(getConditions('-auditor', 's3:GetObject')).toEqual([undefined]);
  });

  it('allows listing only the prefix', () => {
    expect(getConditions('-scoped', 's3:ListBucket')).toEqual([{ StringLike: { 's3:prefix': 'in/*' } }]);
  });
});
