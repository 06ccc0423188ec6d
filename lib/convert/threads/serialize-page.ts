import type { ErrorCode } from '../../core/model/errors.ts';
import type { Page } from '../../core/model/page.ts';
import { buildFingerprint } from '../../core/page/fingerprint/fingerprint.ts';
import type { SerializedPage } from './protocol.ts';

export function serializePage(page: Page): SerializedPage {
  return { number: page.number, json: JSON.stringify(page), fingerprint: buildFingerprint(page) };
}

/** Returns a placeholder for an unreadable page, so that the result reports it and no table is joined across it. */
export function createFailedPage(number: number, code: ErrorCode, cause: string): SerializedPage {
  return serializePage({
    number,
    width: 0,
    height: 0,
    rotation: 0,
    lines: [],
    tables: [],
    sections: [],
    fields: [],
    warnings: [{ code, page: number, message: `Page ${number} is missing from the result: ${cause}.` }],
    complete: false,
  });
}
