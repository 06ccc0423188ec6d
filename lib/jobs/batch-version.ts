import { hash } from 'node:crypto';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { fingerprintSchema } from '../core/model/fingerprint.ts';
import { pageSchema } from '../core/model/page.ts';

const VERSION_DIGIT_COUNT = 12;

/** Returns a digest that changes with `release` and with any property of `schemas`. */
export function computeBatchVersion(release: string, schemas: readonly z.ZodType[]): string {
  const jsonSchemas = schemas.map((schema) => z.toJSONSchema(schema));
  return hash('sha256', JSON.stringify([release, jsonSchemas])).slice(0, VERSION_DIGIT_COUNT);
}

/**
 * The version of the pages and fingerprints in a batch. They are never migrated: a batch of another version is read
 * again from its PDF.
 */
export const BATCH_VERSION = computeBatchVersion(manifest.version, [pageSchema, fingerprintSchema]);
