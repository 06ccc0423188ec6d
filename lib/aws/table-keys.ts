/** The table stores jobs, fingerprints and delivery counts. A job's partition key is its output key; its sort key is 0. */
export const PARTITION_KEY = 'partition';
export const SORT_KEY = 'page';

/**
 * The expiry time, in Unix seconds. DynamoDB may delete an item days after it expires, so readers also check this
 * attribute.
 */
export const TTL_ATTRIBUTE = 'expiresAt';

/** Returns the current time plus `offsetSeconds`, in Unix seconds. */
export const getEpochSeconds = (offsetSeconds: number): number => Math.floor(Date.now() / 1000) + offsetSeconds;
