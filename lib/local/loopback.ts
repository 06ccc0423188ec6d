import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type ApiResponse, createErrorResponse } from '../jobs/api/http.ts';

const HOST_NAMES = ['127.0.0.1', 'localhost'];

export function sendResponse(response: ServerResponse, { status, headers, body }: ApiResponse): void {
  response.writeHead(status, headers).end(body);
}

export interface LoopbackServer {
  readonly url: string;
  /** The origins of a page that this server serves. */
  readonly origins: readonly string[];
  /**
   * Starts passing requests to `listener`. Rejects a request whose `Host` is not this server, or that comes from a web
   * page outside `allowedOrigins`.
   */
  serve(allowedOrigins: readonly string[], listener: RequestListener): void;
  close(): Promise<void>;
}

/**
 * The local stack requires no credentials, so it must reject requests from websites that are open in the user's
 * browser. The `Origin` check blocks cross-origin requests, and the `Host` check blocks DNS rebinding.
 */
export async function openLoopbackServer(requestedPort: number): Promise<LoopbackServer> {
  // A client that reuses a connection just as the server closes it gets a reset, so the server never closes idle
  // connections.
  const server = createServer({ keepAliveTimeout: 0 }).listen(requestedPort, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const ownOrigins = HOST_NAMES.map((name) => new URL(`http://${name}:${port}`).origin);
  return {
    url: `http://127.0.0.1:${port}`,
    origins: ownOrigins,
    serve: (allowedOrigins, listener) => {
      server.on('request', (request, response) => {
        if (isTrustedRequest(request, ownOrigins, allowedOrigins)) listener(request, response);
        else
          sendResponse(
            response,
            createErrorResponse('forbidden', 'The local stack answers only its own page and local programs.'),
          );
      });
    },
    close: async () => {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function isTrustedRequest(
  { headers }: IncomingMessage,
  ownOrigins: readonly string[],
  allowedOrigins: readonly string[],
): boolean {
  if (!ownOrigins.includes(`http://${headers.host?.toLowerCase()}`)) return false;
  if (headers.origin !== undefined) return allowedOrigins.includes(headers.origin);
  // A page that embeds a resource as a script or an image sends no `Origin` header. A navigation to the stack is
  // harmless.
  return headers['sec-fetch-site'] !== 'cross-site' || headers['sec-fetch-mode'] === 'navigate';
}
