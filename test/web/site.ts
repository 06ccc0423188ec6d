import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type BrowserContextOptions, chromium } from 'playwright-core';
import { startLocalStack } from '../../lib/local/local-stack.ts';

const DIST = join(import.meta.dirname, '../../dist');
const CHROMIUM_EXECUTABLES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromiumPath(): string {
  const candidatePaths = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => CHROMIUM_EXECUTABLES.map((name) => join(directory, name)));
  const executablePath = process.env.CHROMIUM ?? candidatePaths.find(existsSync);
  if (!executablePath)
    throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM to the path of its executable.');
  return executablePath;
}

/** Starts a local stack that serves the built web page, and launches a browser. */
export async function openSite() {
  const executablePath = findChromiumPath();
  const stack = await startLocalStack({ distDirectory: DIST, port: 0 });
  stack.startConsumers();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const { url, s3Endpoint } = stack.address;

  return {
    /**
     * Opens the site in a new browser context. `errors` collects uncaught errors, content security policy violations
     * and requests to other hosts.
     */
    async openPage(options: BrowserContextOptions = {}) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US', ...options });
      const errors: string[] = [];
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => errors.push(String(error)));
      page.on('dialog', (dialog) => errors.push(`dialog: ${dialog.type()}`) && dialog.dismiss());
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('request', (request) => {
        const isLocalOrigin = [url, s3Endpoint].includes(new URL(request.url()).origin);
        if (!isLocalOrigin && !request.url().startsWith('data:')) errors.push(request.url());
      });
      await page.goto(url);
      return { page, errors };
    },
    async close() {
      await browser.close();
      await stack.stop();
    },
  };
}
