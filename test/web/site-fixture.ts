import axe from 'axe-core';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { openSite } from './site.ts';

/**
 * Starts the site for one test file and returns a function that opens a page. A test fails on any page error, content
 * security policy violation or request to another host that `ignoredErrorPattern` does not match.
 */
export function useSite() {
  let site: Awaited<ReturnType<typeof openSite>>;
  beforeAll(async () => {
    site = await openSite();
  });
  afterAll(() => site?.close());

  return async function openPage(options?: BrowserContextOptions, ignoredErrorPattern?: RegExp): Promise<Page> {
    const { page, errors } = await site.openPage(options);
    onTestFinished(async () => {
      await page.close();
      expect(errors.filter((error) => !ignoredErrorPattern?.test(error))).toEqual([]);
    });
    return page;
  };
}

/** Returns the axe violations of `page`, of any severity. */
export async function findAxeViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  return violations.flatMap(({ id, impact, nodes }) => nodes.map(({ html }) => `${id} (${impact}): ${html}`));
}
