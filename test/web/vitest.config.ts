import { defineConfig } from 'vitest/config';

/** Runs one browser at a time, with timeouts that allow for a loaded machine. */
export default defineConfig({
  test: {
    include: ['test/web/*.browser.ts'],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
