import { REGION } from './manifest.ts';

/**
 * Settings for clients of the emulators. They override every user AWS setting that could direct a request to another
 * endpoint.
 */
export const LOCAL_CLIENT_SETTINGS = {
  region: REGION,
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  defaultsMode: 'standard',
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
} as const;
