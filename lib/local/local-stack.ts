import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createDynamoDbEmulator, createS3AndSqsEmulator } from './emulators.ts';
import { createGatewayListener } from './gateway.ts';
import { type HostOptions, LocalFunction } from './local-function.ts';
import { type LoopbackServer, openLoopbackServer } from './loopback.ts';
import type { LocalStackManifest } from './manifest.ts';
import { type Clients, createLocalClients, provisionResources } from './provision.ts';
import { createStaticSiteListener } from './static-site.ts';
import { Subscription } from './subscription.ts';

export interface LocalStackOptions extends Partial<HostOptions> {
  readonly distDirectory: string;
  /**
   * The port of the web page and the API. The emulators use the next two ports. With 0, all three are ephemeral ports.
   */
  readonly port: number;
  /** Overrides the manifest that the build wrote. */
  readonly manifest?: LocalStackManifest;
}

export interface LocalStackAddress {
  readonly url: string;
  /** The endpoint of both S3 and SQS. */
  readonly s3Endpoint: string;
  readonly dynamodbEndpoint: string;
  readonly inputBucket: string;
  readonly outputBucket: string;
  readonly table: string;
}

export interface LocalStack {
  readonly address: LocalStackAddress;
  readonly clients: Clients;
  getFunction(name: string): LocalFunction;
  /** Starts delivering queue messages to the functions, until `stop` is called. */
  startConsumers(): void;
  stop(): Promise<void>;
}

/** Each worker process uses about 200 MB. */
const MAX_WORKER_COUNT = 8;

/** Runs the deployment bundles locally, against emulators that are provisioned from the stack's template. */
export async function startLocalStack(options: LocalStackOptions): Promise<LocalStack> {
  const { distDirectory, concurrency = Math.min(availableParallelism(), MAX_WORKER_COUNT), onLog = () => {} } = options;
  const manifest: LocalStackManifest =
    options.manifest ?? JSON.parse(await readFile(join(distDirectory, 'local', 'manifest.json'), 'utf8'));
  const ports = await openPorts(options.port);
  const [web, s3, dynamodb] = ports;

  const environment = { AWS_ENDPOINT_URL: s3.url, AWS_ENDPOINT_URL_DYNAMODB: dynamodb.url, ...options.environment };
  const hostOptions = { distDirectory, environment, concurrency, onLog };
  const functions = new Map(manifest.functions.map((entry) => [entry.name, new LocalFunction(entry, hostOptions)]));
  const getFunction = (name: string): LocalFunction => functions.get(name) as LocalFunction;

  const storageEmulator = await createS3AndSqsEmulator(distDirectory);
  s3.serve(web.origins, storageEmulator.listener);
  dynamodb.serve([], createDynamoDbEmulator());
  const clients = createLocalClients(s3.url, dynamodb.url);
  await provisionResources(clients, manifest);
  const routes = manifest.routes.map(({ route, functionName }) => ({ route, target: getFunction(functionName) }));
  web.serve(web.origins, createGatewayListener(routes, createStaticSiteListener(join(distDirectory, 'web'), s3.url)));

  const stopController = new AbortController();
  setMaxListeners(0, stopController.signal);
  const { inputBucket, outputBucket, table } = manifest;
  return {
    address: {
      url: web.url,
      s3Endpoint: s3.url,
      dynamodbEndpoint: dynamodb.url,
      inputBucket,
      outputBucket,
      table: table.TableName,
    },
    clients,
    getFunction,
    startConsumers: () => {
      for (const { queue, functionName } of manifest.subscriptions) {
        const subscription = new Subscription(clients.sqs, queue, getFunction(functionName));
        for (let pollerIndex = 0; pollerIndex < concurrency; pollerIndex++) {
          void subscription.poll(stopController.signal, (error) => onLog(functionName, String(error)));
        }
      }
    },
    stop: async () => {
      stopController.abort();
      await Promise.all([...functions.values()].map((localFunction) => localFunction.close()));
      await Promise.all([storageEmulator.close(), ...ports.map((port) => port.close())]);
      for (const client of Object.values(clients)) client.destroy();
    },
  };
}

/** Opens three ports, starting at `firstPort`. If one is in use, closes the others and throws. */
async function openPorts(
  firstPort: number,
): Promise<[web: LoopbackServer, s3: LoopbackServer, dynamodb: LoopbackServer]> {
  const ports: LoopbackServer[] = [];
  try {
    for (const offset of [0, 1, 2]) ports.push(await openLoopbackServer(firstPort && firstPort + offset));
    return ports as [LoopbackServer, LoopbackServer, LoopbackServer];
  } catch (error) {
    await Promise.all(ports.map((port) => port.close()));
    throw error;
  }
}
