/**
 * Job items, queue messages and run plans outlive a deployment and cannot be recomputed, so each release must read those
 * of all earlier ones.
 */
import * as z from 'zod';

/** Increment this, and migrate the earlier versions in `parseStored`, for a change other than a new optional property. */
const FORMAT_VERSION = 1;

/** Release 0.1.0 stored version 1 without a `version` property. */
const versionSchema = z.looseObject({ version: z.literal(FORMAT_VERSION).optional() });

export const addVersion = <T extends object>(value: T): T & { version: number } => ({
  ...value,
  version: FORMAT_VERSION,
});

/**
 * Validates the stored `value`, and returns it without its version. Properties that `schema` does not list are kept.
 * `label` names the value in the error.
 */
export function parseStored<T>(value: unknown, schema: z.ZodType<T>, label: string): T {
  const error = versionSchema.safeParse(value).error ?? schema.safeParse(value).error;
  if (error) throw new Error(`${label} does not have format version ${FORMAT_VERSION}: ${z.prettifyError(error)}`);
  const { version: _, ...properties } = value as z.infer<typeof versionSchema>;
  return properties as T;
}
