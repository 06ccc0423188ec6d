import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** An AWS request from a function, or from a client that uses one of the function's presigned URLs. */
export interface AwsCall {
  /** The name of the function whose credentials signed the request. */
  caller: string;
  /** Such as `s3:HeadObject`. */
  operation: string;
  bucket?: string;
  key?: string;
  headers: Record<string, string | string[] | undefined>;
  /** The parsed body of a DynamoDB or SQS request. */
  input?: Record<string, unknown>;
}

export interface StubResponse {
  status: number;
  body: string;
}

/**
 * May delay `call`, return a stub response instead of forwarding it, or return 'drop-response' to forward it and
 * discard the response.
 */
export type Interceptor = (call: AwsCall) => InterceptResult | Promise<InterceptResult>;

type InterceptResult = StubResponse | 'drop-response' | undefined;

const S3_OPERATIONS = {
  GET: 'GetObject',
  HEAD: 'HeadObject',
  PUT: 'PutObject',
  POST: 'PutObject',
  DELETE: 'DeleteObject',
};

/** Starts a proxy between the functions and the emulators that records every call. */
export async function startRecordingProxy() {
  const proxy = {
    url: '',
    targets: { s3Endpoint: '', dynamodbEndpoint: '' },
    calls: [] as AwsCall[],
    intercept: undefined as Interceptor | undefined,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const call = parseAwsCall(request, body);
    proxy.calls.push(call);
    const interceptResult = await proxy.intercept?.(call);
    if (interceptResult && interceptResult !== 'drop-response')
      return void response.writeHead(interceptResult.status).end(interceptResult.body);

    const { host, expect, ...headers } = request.headers;
    const target = call.operation.startsWith('dynamodb') ? proxy.targets.dynamodbEndpoint : proxy.targets.s3Endpoint;
    forward(target, { path: request.url, method: request.method, headers }, (upstreamResponse) => {
      if (interceptResult === 'drop-response') upstreamResponse.resume().on('end', () => response.destroy());
      else upstreamResponse.pipe(response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers));
    })
      .on('error', () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  proxy.url = `http://127.0.0.1:${server.address().port}`;
  return proxy;
}

function parseAwsCall({ method, url, headers }, body: Buffer): AwsCall {
  const form = method === 'POST' ? body.toString('latin1', 0, 4000) : '';
  const signature = `${headers.authorization} ${decodeURIComponent(url)} ${form}`;
  const [, caller] = /Credential(?:=|"\s+)([^/]+)/.exec(signature) ?? [];
  const target = headers['x-amz-target'];
  if (target) {
    const service = target.startsWith('DynamoDB') ? 'dynamodb' : 'sqs';
    return { caller, operation: `${service}:${target.split('.')[1]}`, headers, input: JSON.parse(body.toString()) };
  }
  const [, bucket, path] = /^\/([^/?]+)\/?([^?]*)/.exec(url);
  const key = path ? decodeURIComponent(path) : /name="key"\s+(\S+)/.exec(form)?.[1];
  return { caller, operation: `s3:${S3_OPERATIONS[method]}`, bucket, key, headers };
}
