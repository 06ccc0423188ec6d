import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { type ApiResponse, createErrorResponse } from '../jobs/api/http.ts';
import { splitRoute } from '../jobs/api/routes.ts';
import type { LocalFunction } from './local-function.ts';
import { sendResponse } from './loopback.ts';
import { ACCOUNT_ID } from './manifest.ts';

/** API Gateway's payload limit. */
const MAX_PAYLOAD_BYTES = 10 * 1024 * 1024;

export interface LocalRoute {
  /** The route key, such as `GET /jobs/{id}`. */
  readonly route: string;
  readonly target: LocalFunction;
}

/** Emulates the HTTP API. A request that matches none of `routes` is passed to `fallback`. */
export function createGatewayListener(routes: readonly LocalRoute[], fallback: RequestListener): RequestListener {
  const matchers = routes.map((entry) => {
    const [method, path] = splitRoute(entry.route);
    return { ...entry, pattern: new RegExp(`^${method} ${path.replace(/\{(\w+)\}/g, '(?<$1>[^/?]+)')}(?:\\?|$)`) };
  });
  return (request, response) => {
    const requestLine = `${request.method} ${request.url}`;
    const match = matchers.find(({ pattern }) => pattern.test(requestLine));
    if (!match) return fallback(request, response);
    void invokeRoute(request, match, match.pattern.exec(requestLine)?.groups ?? {})
      .catch((error: Error) => createErrorResponse('internal', error.message))
      .then((apiResponse) => sendResponse(response, apiResponse));
  };
}

async function invokeRoute(
  request: IncomingMessage,
  { route, target }: LocalRoute,
  pathParameters: Record<string, string>,
): Promise<ApiResponse> {
  const body = await readRequestBody(request);
  if (!body)
    return createErrorResponse('too-large', 'The request is larger than 10 MiB. Create a job with POST /jobs.');
  const url = new URL(request.url ?? '/', 'http://localhost');
  const result = await target.invoke<APIGatewayProxyStructuredResultV2>({
    version: '2.0',
    routeKey: route,
    rawPath: url.pathname,
    rawQueryString: url.search.slice(1),
    headers: request.headers,
    queryStringParameters: Object.fromEntries(url.searchParams),
    pathParameters: Object.fromEntries(
      Object.entries(pathParameters).map(([name, value]) => [name, percentDecode(value)]),
    ),
    requestContext: { requestId: randomUUID(), authorizer: { iam: { userArn: getUserArn(request) } } },
    body: body.toString('base64'),
    isBase64Encoded: true,
  });
  return {
    status: result.statusCode ?? 200,
    headers: result.headers as Record<string, string>,
    body: Buffer.from(result.body ?? '', result.isBase64Encoded ? 'base64' : 'utf8'),
  };
}

/**
 * Derives the caller's ARN from the access key of a signed request, so that callers can be distinguished. The signature
 * is not verified.
 */
function getUserArn({ headers }: IncomingMessage): string {
  const [, accessKey = 'local'] = /Credential=([^/]+)/.exec(headers.authorization ?? '') ?? [];
  return `arn:aws:iam::${ACCOUNT_ID}:user/${accessKey}`;
}

/**
 * Returns undefined if the body exceeds `MAX_PAYLOAD_BYTES`. The body is still drained, because the client could
 * otherwise not read the response.
 */
async function readRequestBody(request: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let totalBytes = 0;
  for await (const chunk of request) {
    totalBytes += chunk.length;
    if (totalBytes <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
  }
  return totalBytes <= MAX_PAYLOAD_BYTES ? Buffer.concat(chunks) : undefined;
}
