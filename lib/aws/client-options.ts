/** Timeouts in milliseconds. By default, the SDK waits indefinitely on an unresponsive connection. */
export const CLIENT_OPTIONS = { requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 } } as const;
