import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join, sep } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { lookup as getMediaType } from 'mrmime';
import { type ApiResponse, createErrorResponse } from '../jobs/api/http.ts';
import { sendResponse } from './loopback.ts';

/**
 * The page may load only its own files, and connect only to the API and to `s3Endpoint`, which presigned URLs point to.
 * Inline scripts and styles are forbidden. WebAssembly is allowed because pdf.js uses it to decode some image formats.
 */
const buildContentSecurityPolicy = (s3Endpoint: string): string =>
  [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    `connect-src 'self' ${s3Endpoint}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Serves the files of the web page from `rootDirectory`. */
export function createStaticSiteListener(rootDirectory: string, s3Endpoint: string): RequestListener {
  const headers = {
    'content-security-policy': buildContentSecurityPolicy(s3Endpoint),
    'x-content-type-options': 'nosniff',
    'cross-origin-opener-policy': 'same-origin',
    'referrer-policy': 'same-origin',
    'cache-control': 'no-cache',
  };
  return async (request, response) => {
    const fileResponse = await readStaticFile(rootDirectory, request);
    sendResponse(response, { ...fileResponse, headers: { ...fileResponse.headers, ...headers } });
  };
}

async function readStaticFile(rootDirectory: string, { method, url = '/' }: IncomingMessage): Promise<ApiResponse> {
  const path = join(rootDirectory, percentDecode(url.replace(/\?.*/, '')).replace(/\/$/, '/index.html'));
  const isAllowed = (method === 'GET' || method === 'HEAD') && path.startsWith(rootDirectory + sep);
  const body = isAllowed && (await readFile(path).catch(() => undefined));
  if (!body) return createErrorResponse('not-found', 'There is no such page or route.');
  return { status: 200, headers: { 'content-type': getMediaType(path) ?? 'application/octet-stream' }, body };
}
