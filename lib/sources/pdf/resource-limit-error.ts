/** Thrown when a page requires more time or memory than any real page does. */
export class ResourceLimitError extends Error {}
