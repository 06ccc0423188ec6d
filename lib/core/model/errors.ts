export const ERROR_CODES = [
  'not-a-pdf',
  'damaged',
  'password-required',
  'password-wrong',
  'certificate-required',
  'too-large',
  'too-many-pages',
  'resource-limit',
  'xfa-form',
  'no-text-layer',
  'bad-options',
  'internal',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/**
 * An error in the document or the options, which a retry cannot fix. The message names the file, the cause and the
 * remedy.
 */
export class SheetliftError extends Error {
  override readonly name = 'SheetliftError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The first fault in JSON input, as data from which a message in another language can be built. */
export interface InputIssue {
  /** The name of jsonc-parser's error code, or zod's issue code. */
  readonly code: string;
  /** The key path of an invalid value, such as `fields.day.labels`. */
  readonly path?: string;
  /** 1-based position of a syntax error. */
  readonly position?: { readonly line: number; readonly column: number };
}

/** An error in the syntax or the structure of options. */
export class InputError extends SheetliftError {
  readonly issue: InputIssue;

  constructor(message: string, issue: InputIssue) {
    super('bad-options', message);
    this.issue = issue;
  }
}
