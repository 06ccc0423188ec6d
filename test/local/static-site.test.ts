import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openLoopbackServer } from '../../lib/local/loopback.ts';
import { createStaticSiteListener } from '../../lib/local/static-site.ts';
import { createTempDirectory } from '../temp-directory.ts';

async function startSiteServer(): Promise<string> {
  const directory = createTempDirectory({
    'web/index.html': '<p>Hello',
    'web/main.js': '',
    'web-notes.txt': 'private',
  });
  const server = await openLoopbackServer(0);
  onTestFinished(server.close);
  server.serve(server.origins, createStaticSiteListener(join(directory, 'web'), 'http://127.0.0.1:9'));
  return server.url;
}

it('serves the page with a content security policy that allows no inline code and no external host except S3', async () => {
  const response = await fetch(`${await startSiteServer()}/?from=terminal`);
  const policy = response.headers.get('content-security-policy');

  expect(await response.text()).toBe('<p>Hello');
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).not.toMatch(/'unsafe-|\*/);
  expect(policy.match(/https?:[^;]*/g)).toEqual(['http://127.0.0.1:9']);
});

it('serves scripts with the JavaScript media type, which browsers require', async () => {
  const { headers } = await fetch(`${await startSiteServer()}/main.js`);
  expect(headers.get('content-type')).toMatch(/^text\/javascript/);
});

it.each(['/missing.js', '/..%2fweb-notes.txt', '/index.html%00', '/%'])('returns 404 for %s', async (path) => {
  const response = await fetch((await startSiteServer()) + path);
  expect([response.status, (await response.json()).error.code]).toEqual([404, 'not-found']);
});
