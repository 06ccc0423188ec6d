import { type ErrorCode, SheetliftError } from '../../core/model/errors.ts';
import type { PageContent } from '../../core/model/page-content.ts';
import { getPasswordEncodings } from '../../core/text/password-encodings.ts';
import { drawPage, isDamagedPage } from './draw-page.ts';
import { type FileSource, type PdfFile, parsePdfFile } from './file.ts';
import { memoizeOnce } from './memoize-once.ts';
import { toBuffer } from './pdfjs/objects.ts';
import { clearObjectCaches, getEncryptionKind } from './pdfjs/xref.ts';
import { ResourceLimitError } from './resource-limit-error.ts';

export interface Pdf extends Disposable {
  readonly pageCount: number;
  /**
   * `pageNumber` is 1-based. An error in the page does not throw: the content is marked incomplete, and its warnings
   * give the cause.
   */
  draw(pageNumber: number): Promise<PageContent>;
}

export interface OpenOptions {
  /** The file name used in error messages. */
  readonly name: string;
  readonly password?: string | undefined;
}

/** Mail and web servers may prepend lines to the header, so PDF readers search this many bytes for it. */
const HEADER_SEARCH_BYTES = 1024;

const OPEN_ERRORS = {
  empty: ['not-a-pdf', 'is empty. Download or export it again.'],
  notPdf: ['not-a-pdf', 'is not a PDF. Open it in the program that made it, and export it as a PDF.'],
  truncated: ['damaged', 'is cut short: its end is missing. Download or copy it again.'],
  damaged: ['damaged', 'is damaged: its pages cannot be found. Get a fresh copy, or export it again.'],
  locked: ['password-required', 'is locked by a password. Give the password, or use an unlocked copy.'],
  wrongPassword: ['password-wrong', 'is locked, and the password given does not open it. Check the password.'],
  certificate: ['certificate-required', 'is locked by a certificate or a rights server. Use an unlocked copy.'],
  decompressionLimit: [
    'resource-limit',
    'unpacks to more data than is safe to read. Print it to a new PDF, and convert that.',
  ],
  xfa: ['xfa-form', 'is an XFA form, which only Adobe Reader can show. Print it to a PDF there, and convert that.'],
} as const satisfies Record<string, readonly [ErrorCode, string]>;

type OpenErrorKind = keyof typeof OPEN_ERRORS;

/** Throws a `SheetliftError` if the file cannot be read at all. `data` is neither modified nor transferred. */
export async function openPdf(data: Uint8Array, { name, password }: OpenOptions): Promise<Pdf> {
  const throwOpenError = (errorKind: OpenErrorKind, cause?: unknown): never => {
    const [code, reason] = OPEN_ERRORS[errorKind];
    throw new SheetliftError(code, `${name} ${reason}`, { cause });
  };
  const headerOffset = toBuffer(data).subarray(0, HEADER_SEARCH_BYTES).indexOf('%PDF-');
  if (headerOffset < 0) throwOpenError(data.length === 0 ? 'empty' : 'notPdf');
  if (isTruncated(toBuffer(data))) throwOpenError('truncated');

  const bytes = ensureOwnBuffer(data.subarray(headerOffset));
  let file: PdfFile;
  try {
    file = parseWithPasswords(bytes, password ? getPasswordEncodings(password) : []);
  } catch (error) {
    return throwOpenError(classifyOpenError(error, password), error);
  }
  if (file.isXfaOnly) throwOpenError('xfa');
  return createPdf(file);
}

/** A complete file ends with a trailer that no further object follows. */
function isTruncated(file: Buffer): boolean {
  const startxrefOffset = file.lastIndexOf('startxref');
  const trailerOffset = startxrefOffset >= 0 ? startxrefOffset : file.lastIndexOf('trailer');
  return (
    trailerOffset < 0 ||
    /\d\s+\d+\s+obj\b/.test(file.toString('latin1', trailerOffset, trailerOffset + 2 * HEADER_SEARCH_BYTES))
  );
}

/** Returns a view that spans its entire buffer, copying `bytes` if necessary. pdf.js assumes this of every view. */
function ensureOwnBuffer(bytes: Uint8Array): Uint8Array {
  return bytes.length === bytes.buffer.byteLength ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);
}

/**
 * Tries each of `passwords`, and then none: one password applies to a whole directory, in which other files may be
 * encrypted with an empty password.
 */
function parseWithPasswords(bytes: Uint8Array, [password, ...otherPasswords]: readonly string[]): PdfFile {
  try {
    return parseWithRecovery({ bytes, password });
  } catch (error) {
    if (classifyOpenError(error, password) === 'wrongPassword') return parseWithPasswords(bytes, otherPasswords);
    throw error;
  }
}

function parseWithRecovery(source: FileSource): PdfFile {
  try {
    return parsePdfFile(source, 'xref');
  } catch (error) {
    if (classifyOpenError(error, source.password) === 'damaged') return parsePdfFile(source, 'scan');
    throw error;
  }
}

function classifyOpenError(error: unknown, password: string | undefined): OpenErrorKind {
  if (error instanceof ResourceLimitError) return 'decompressionLimit';
  const encryptionKind = getEncryptionKind(error);
  if (encryptionKind === 'password') return password ? 'wrongPassword' : 'locked';
  return encryptionKind ?? 'damaged';
}

function createPdf(file: PdfFile): Pdf {
  const getRecoveredFile = memoizeOnce(() => {
    try {
      return parsePdfFile(file.source, 'scan');
    } catch {
      return undefined;
    }
  });
  return {
    pageCount: file.pages.length,
    async draw(pageNumber) {
      const content = await drawPage(file, pageNumber);
      if (!isDamagedPage(content)) return content;
      // Often only the xref table is invalid. Every damaged page gets both attempts, so that the result does not depend
      // on which pages were drawn earlier.
      const recoveredFile = getRecoveredFile();
      if (recoveredFile?.pages.length !== file.pages.length) return content;
      const recoveredContent = await drawPage(recoveredFile, pageNumber);
      return recoveredContent.complete || recoveredContent.glyphs.length > content.glyphs.length
        ? recoveredContent
        : content;
    },
    [Symbol.dispose]: clearObjectCaches,
  };
}
