import { defineConfig } from 'vitest/config';

/** The timeouts only terminate a hung test: they are far above what a loaded machine needs. */
export default defineConfig({
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
