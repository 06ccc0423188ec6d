import type { Bucket } from './ports.ts';

/** Reads a JSON object that the service itself wrote, without validation. Returns undefined if `key` does not exist. */
export async function readTrustedJson<T>(bucket: Bucket, key: string): Promise<T | undefined> {
  const bytes = await bucket.read(key);
  return bytes && (JSON.parse(new TextDecoder().decode(bytes)) as T);
}
