/** After this many receives, SQS moves a message to the dead-letter queue. A throttled invocation counts as a receive. */
export const MAX_RECEIVE_COUNT = 5;

/**
 * Ends the job of a task that no worker can start, after about 30 hours. It is below the 16 invocations at which Lambda
 * stops a recursive loop.
 */
export const MAX_REQUEUE_COUNT = 12;
