import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, Context } from 'aws-lambda';
import { SheetliftError } from '../core/model/errors.ts';
import { type ApiRequest, type ApiResponse, createErrorResponse } from '../jobs/api/http.ts';
import type { Route } from '../jobs/api/routes.ts';
import { logger } from './telemetry.ts';

/** The fields that API Gateway's IAM and JWT authorizers add to a request. */
interface AuthorizerContext {
  readonly iam?: { readonly userArn: string; readonly cognitoIdentity?: { readonly identityId: string } | null };
  readonly jwt?: { readonly claims: Readonly<Record<string, unknown>> };
}

export type HttpEvent = APIGatewayProxyEventV2 & {
  readonly requestContext: { readonly authorizer?: AuthorizerContext };
};

type RouteHandlers = { readonly [route in Route]?: (request: ApiRequest, context: Context) => Promise<ApiResponse> };

/**
 * Prefers the Cognito identity id to the ARN: all users of an identity pool share one role and session name, and
 * therefore one ARN.
 */
function getCallerId({ iam, jwt }: AuthorizerContext = {}): string | undefined {
  if (jwt?.claims.sub) return `${jwt.claims.iss} ${jwt.claims.sub}`;
  return iam?.cognitoIdentity?.identityId ?? iam?.userArn;
}

export function createHttpHandler(
  routes: RouteHandlers,
): (event: HttpEvent, context: Context) => Promise<APIGatewayProxyStructuredResultV2> {
  return async (event, context) => {
    logger.addContext(context);
    logger.appendKeys({
      route: event.routeKey,
      requestId: event.requestContext.requestId,
      jobId: event.pathParameters?.id,
    });
    const { status, headers, body, jobId } = await dispatchRequest(routes, event, context);
    logger.info('Request answered', { status, ...(jobId && { jobId }) });
    logger.resetKeys();
    return {
      statusCode: status,
      headers: { ...headers, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' },
      ...(Buffer.isBuffer(body) ? { body: body.toString('base64'), isBase64Encoded: true } : { body }),
    };
  };
}

async function dispatchRequest(routes: RouteHandlers, event: HttpEvent, context: Context): Promise<ApiResponse> {
  const caller = getCallerId(event.requestContext.authorizer);
  if (!caller)
    return createErrorResponse(
      'unauthorized',
      'The request has no caller identity. Sign it, or send a token with a "sub" claim.',
    );
  const handleRoute = routes[event.routeKey as Route];
  if (!handleRoute) return createErrorResponse('not-found', `The API has no route ${event.routeKey}.`);
  const request = {
    caller,
    path: event.pathParameters ?? {},
    query: event.queryStringParameters ?? {},
    headers: event.headers,
    body: Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8'),
  };
  try {
    return await handleRoute(request, context);
  } catch (error) {
    if (error instanceof SheetliftError) return createErrorResponse(error.code, error.message);
    logger.error('Request failed', error as Error);
    return createErrorResponse(
      'internal',
      `The service failed on request ${event.requestContext.requestId}. Try again.`,
    );
  }
}
