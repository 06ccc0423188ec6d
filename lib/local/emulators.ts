import type { RequestListener, Server } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { REGION } from './manifest.ts';

/** Above the service's file size limit, so that the service, not the emulator, rejects an oversized PDF. */
const MAX_OBJECT_BYTES = 2 ** 30;

/** Loads modules at run time: dynalite requires its own modules by computed paths, which a bundler cannot resolve. */
const requireModule = createRequire(import.meta.url);

export interface Emulator {
  readonly listener: RequestListener;
  close(): Promise<void>;
}

/** Creates an in-memory emulator of S3 and SQS. */
export async function createS3AndSqsEmulator(distDirectory: string): Promise<Emulator> {
  const { buildApp }: typeof import('fauxqs') = requireModule(join(distDirectory, 'local', 'fauxqs.cjs'));
  const app = buildApp({ logger: false, defaultRegion: REGION });
  app.addContentTypeParser(/^.*$/, { parseAs: 'buffer', bodyLimit: MAX_OBJECT_BYTES }, (_, body, done) =>
    done(null, body),
  );
  app.addHook('onRequest', (request, _, done) => {
    // curl's default content type is a URL-encoded form. S3 stores such a body unchanged, but fauxqs would parse it.
    if (request.method === 'PUT' && request.headers['content-type']?.includes('x-www-form-urlencoded')) {
      request.raw.headers['content-type'] = 'application/octet-stream';
    }
    done();
  });
  await app.ready();
  return { listener: app.routing, close: () => app.close() };
}

export function createDynamoDbEmulator(): RequestListener {
  const server: Server = requireModule('dynalite')({ createTableMs: 0 });
  return (request, response) => {
    // dynalite's error listener would throw, and terminate the process, if a client disconnects during a request.
    server.emit('request', request, response);
    request.removeAllListeners('error');
  };
}
