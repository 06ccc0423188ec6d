import { core } from './core.ts';
import { toBuffer } from './objects.ts';
import './malformed.ts';
import './streams.ts';
import type { XRef } from './types.ts';

/** How objects are located: by the xref table or, if that is invalid, by scanning the whole file. */
export type XrefStrategy = 'xref' | 'scan';

/** Enough for a line break, padding and the digits of any offset. */
const MAX_STARTXREF_VALUE_BYTES = 32;

/** Locates the objects of the file `bytes`, which must span its entire `ArrayBuffer`. Objects are parsed on demand. */
export function parseXref(bytes: Uint8Array, password: string | undefined, strategy: XrefStrategy): XRef {
  const xref = new core.XRef(new core.Stream(bytes), { password });
  xref.setStartXRef(findXrefOffset(toBuffer(bytes)));
  xref.parse(strategy === 'scan');
  return xref;
}

function findXrefOffset(file: Buffer): number {
  const start = file.lastIndexOf('startxref') + 'startxref'.length;
  return Number.parseInt(file.toString('latin1', start, start + MAX_STARTXREF_VALUE_BYTES), 10) || 0;
}

/** Returns the kind of encryption that made `parseXref` throw `error`, or undefined if the cause is another. */
export function getEncryptionKind(error: unknown): 'password' | 'certificate' | undefined {
  const { name, message } = error as Error;
  if (name === 'PasswordException') return 'password';
  return message === 'unknown encryption method' ? 'certificate' : undefined;
}

/** Frees the names and references that pdf.js interns for all files. */
export const clearObjectCaches = (): void => core.clearPrimitiveCaches();
