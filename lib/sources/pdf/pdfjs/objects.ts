// Any PDF object may have any type. These accessors return the value if it has the expected type, otherwise undefined.
import { core } from './core.ts';
import type { Dict, Stream } from './types.ts';

export const toDict = (value: unknown): Dict | undefined => (value instanceof core.Dict ? value : undefined);
export const toName = (value: unknown): string | undefined => (value instanceof core.Name ? value.name : undefined);
export const toNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
export const toStream = (value: unknown): Stream | undefined => (value instanceof core.BaseStream ? value : undefined);

export function toText(value: unknown): string | undefined {
  const stream = toStream(value);
  const bytes = stream ? toBuffer(stream.getBytes()).toString('latin1') : value;
  return typeof bytes === 'string' ? core.stringToPDFString(bytes) : undefined;
}

export const toBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export const EMPTY_DICT: Dict = core.Dict.empty;
export const createName = (name: string): unknown => core.Name.get(name);

/** Returns an empty dictionary if `key` is missing. */
export const getDict = (dict: Dict, key: string): Dict => toDict(dict.get(key)) ?? EMPTY_DICT;
export const getName = (dict: Dict, key: string): string | undefined => toName(dict.get(key));
export const getNumber = (dict: Dict, key: string): number | undefined => toNumber(dict.get(key));

/**
 * Returns the items of the array `value`, resolving references through `owner`. A non-array value counts as a
 * one-element array.
 */
export function resolveItems(value: unknown, owner: Dict): unknown[] {
  if (!Array.isArray(value)) return value === undefined || value === null ? [] : [value];
  return value.map((item) => (item instanceof core.Ref ? owner.xref?.fetchIfRef(item) : item));
}

export const getItems = (dict: Dict, key: string): unknown[] => resolveItems(dict.get(key), dict);

export function resolveNumbers(value: unknown, owner: Dict, count: number): number[] | undefined {
  const items = resolveItems(value, owner).slice(0, count);
  return items.length === count && items.every((item) => typeof item === 'number') ? items : undefined;
}

/** Returns `dict` (a page or a field) followed by its `/Parent` chain. */
export function getAncestors(dict: Dict): Dict[] {
  const ancestors: Dict[] = [];
  for (let next: Dict | undefined = dict; next && !ancestors.includes(next); next = toDict(next.get('Parent'))) {
    ancestors.push(next);
  }
  return ancestors;
}

export const getInherited = (ancestors: readonly Dict[], key: string): unknown =>
  ancestors.find((dict) => dict.has(key))?.get(key);

export const parseObject = (bytes: Uint8Array): unknown =>
  new core.Parser({ lexer: new core.Lexer(new core.Stream(bytes)) }).getObj();
