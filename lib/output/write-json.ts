import type { Document } from '../core/model/document.ts';
import { streamResult } from './to-result.ts';
import { writeText } from './write-text.ts';

/** Streams the result to `path` without holding it in memory. Each cell, line, field and record is on its own line. */
export function writeJson(document: Document, path: string): Promise<void> {
  return writeText(path, serializeObject(streamResult(document)));
}

const isIterable = (value: unknown): value is Iterable<object> =>
  typeof value === 'object' && value !== null && Symbol.iterator in value;

/** Keys of short lists, which are written on one line. */
const INLINE_LIST_KEYS = new Set(['pages', 'ocrPages', 'notes']);

function* serializeObject(object: object, indent = ''): Iterable<string> {
  let delimiter = '{';
  for (const [key, value] of Object.entries(object)) {
    if (value === undefined) continue;
    yield `${delimiter}\n${indent}  "${key}": `;
    if (isIterable(value) && !INLINE_LIST_KEYS.has(key)) yield* serializeList(value, `${indent}  `, key === 'tables');
    else yield JSON.stringify(value);
    delimiter = ',';
  }
  yield indent ? `\n${indent}}` : '\n}\n';
}

function* serializeList(items: Iterable<object>, indent: string, nested: boolean): Iterable<string> {
  let delimiter = '[';
  for (const item of items) {
    yield `${delimiter}\n${indent}  ${nested ? '' : JSON.stringify(item)}`;
    if (nested) yield* serializeObject(item, `${indent}  `);
    delimiter = ',';
  }
  yield delimiter === '[' ? '[]' : `\n${indent}]`;
}
