/** The routes of the HTTP API, each as "METHOD path". */
export const ROUTES = {
  createJob: 'POST /jobs',
  getJob: 'GET /jobs/{id}',
  convert: 'POST /convert',
  combine: 'POST /combine',
} as const;

export type Route = (typeof ROUTES)[keyof typeof ROUTES];

export const splitRoute = (route: string): [method: string, path: string] => route.split(' ') as [string, string];

/** The password is sent in a header, because proxy logs and shell histories record URLs. */
export const PASSWORD_HEADER = 'x-sheetlift-password';

/** Response header of `POST /convert`: `false` if any page could not be read completely. */
export const COMPLETE_HEADER = 'x-sheetlift-complete';

/** Lambda limits request and response payloads to 6 MB, and base64 enlarges a binary body by a third. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** The number of pages that `POST /convert` reads well within the HTTP API's timeout of 30 seconds. */
export const MAX_SYNC_PAGE_COUNT = 50;

/** The number of files that `POST /combine` reads, one after another, within the same timeout. */
export const MAX_COMBINED_FILE_COUNT = 500;

/** The total size of the JSON results that `POST /combine` reads. */
export const MAX_COMBINED_RESULT_BYTES = 64 * 1024 * 1024;

/** The number of pages that `POST /convert` reads by OCR within that timeout. */
export const MAX_SYNC_OCR_PAGE_COUNT = 1;
