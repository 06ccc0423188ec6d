import type { ErrorCode } from '../../core/model/errors.ts';
import { MEDIA_TYPES } from '../formats.ts';

export interface ApiRequest {
  /** The caller's identity, from the authorizer. */
  readonly caller: string;
  /** The path parameters. */
  readonly path: Readonly<Record<string, string | undefined>>;
  readonly query: Readonly<Record<string, string | undefined>>;
  /** Keyed by lower-case header name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: Uint8Array;
}

export interface ApiResponse {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
  /** The id of the job that the request created, for logging. */
  readonly jobId?: string;
}

export const HTTP_STATUS_BY_ERROR_CODE = {
  'bad-options': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
  'too-many-pages': 413,
  'not-a-pdf': 422,
  damaged: 422,
  'password-required': 422,
  'password-wrong': 422,
  'certificate-required': 422,
  'resource-limit': 422,
  'xfa-form': 422,
  'no-text-layer': 422,
  internal: 500,
} as const satisfies Record<ErrorCode | 'unauthorized' | 'forbidden' | 'not-found', number>;

export type ApiErrorCode = keyof typeof HTTP_STATUS_BY_ERROR_CODE;

export const createJsonResponse = (status: number, value: unknown): ApiResponse => ({
  status,
  headers: { 'content-type': MEDIA_TYPES.json },
  body: JSON.stringify(value),
});

export const createErrorResponse = (code: ApiErrorCode, message: string): ApiResponse =>
  createJsonResponse(HTTP_STATUS_BY_ERROR_CODE[code], { error: { code, message } });
