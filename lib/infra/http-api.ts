import { Duration } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  CorsHttpMethod,
  type CorsPreflightOptions,
  HttpApi,
  type HttpMethod,
  HttpStage,
  LogGroupLogDestination,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpIamAuthorizer, HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { COMPLETE_HEADER, PASSWORD_HEADER, ROUTES, type Route, splitRoute } from '../jobs/api/routes.ts';
import { createLogGroup } from './bundled-function.ts';
import type { SheetliftProps } from './props.ts';

/** Logs the route instead of the URL, whose query string may contain a file name. */
const ACCESS_LOG_FIELDS = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  ip: '$context.identity.sourceIp',
  route: '$context.routeKey',
  status: '$context.status',
  bytes: '$context.responseLength',
  milliseconds: '$context.responseLatency',
  error: '$context.error.message',
};

const SIGNATURE_HEADERS = ['authorization', 'x-amz-date', 'x-amz-security-token', 'x-amz-content-sha256'];

export function createHttpApi(
  scope: Construct,
  functions: Readonly<Record<'jobs' | 'convert' | 'combine', IFunction>>,
  props: SheetliftProps,
): HttpApi {
  const { jwt, allowedOrigins = [], throttle = { rateLimit: 50, burstLimit: 100 } } = props;
  const api = new HttpApi(scope, 'Api', {
    apiName: scope.node.path.replaceAll('/', '-'),
    description: 'Turns PDFs into Excel workbooks.',
    createDefaultStage: false,
    defaultAuthorizer: jwt
      ? new HttpJwtAuthorizer('Jwt', jwt.issuer, { jwtAudience: [...jwt.audience] })
      : new HttpIamAuthorizer(),
    defaultAuthorizationScopes: jwt?.scopes && [...jwt.scopes],
    corsPreflight: allowedOrigins.length > 0 ? createCorsOptions(allowedOrigins) : undefined,
  });

  const caller = jwt ? '$context.authorizer.claims.sub' : '$context.identity.userArn';
  new HttpStage(scope, 'ApiStage', {
    httpApi: api,
    autoDeploy: true,
    throttle,
    accessLogSettings: {
      destination: new LogGroupLogDestination(createLogGroup(scope, 'Api', props)),
      format: AccessLogFormat.custom(JSON.stringify({ ...ACCESS_LOG_FIELDS, caller })),
    },
  });

  const jobs = new HttpLambdaIntegration('Jobs', functions.jobs);
  const integrations: Record<Route, HttpLambdaIntegration> = {
    [ROUTES.createJob]: jobs,
    [ROUTES.getJob]: jobs,
    [ROUTES.convert]: new HttpLambdaIntegration('Convert', functions.convert),
    [ROUTES.combine]: new HttpLambdaIntegration('Combine', functions.combine),
  };
  for (const [route, integration] of Object.entries(integrations)) {
    const [method, path] = splitRoute(route);
    api.addRoutes({ path, methods: [method as HttpMethod], integration });
  }
  return api;
}

const createCorsOptions = (origins: readonly string[]): CorsPreflightOptions => ({
  allowOrigins: [...origins],
  allowMethods: [CorsHttpMethod.GET, CorsHttpMethod.POST],
  allowHeaders: ['content-type', PASSWORD_HEADER, ...SIGNATURE_HEADERS],
  exposeHeaders: ['content-disposition', COMPLETE_HEADER],
  maxAge: Duration.hours(1),
});
