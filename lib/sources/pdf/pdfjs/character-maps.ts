import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { core } from './core.ts';
import { CMAP_DIRECTORY } from './load-core.ts';
import { toName } from './objects.ts';
import type { CMap } from './types.ts';
import './wide-ranges.ts';

/** Predefined CMaps are few and large, so all documents share this cache. */
const predefinedCMaps = new Map<string, CMap>();

/** pdf.js only passes a `name` from its own list of built-in CMaps. */
const fetchBuiltInCMap = (name: string): { cMapData: Uint8Array; isCompressed: boolean } => ({
  cMapData: new Uint8Array(readFileSync(join(CMAP_DIRECTORY, `${name}.bcmap`))),
  isCompressed: true,
});

/** `encoding` is the name of a predefined CMap, or a CMap stream. */
export async function loadCharacterMap(encoding: unknown): Promise<CMap> {
  const name = toName(encoding);
  const map = predefinedCMaps.get(name ?? '') ?? (await core.CMapFactory.create({ encoding, fetchBuiltInCMap }));
  if (name) predefinedCMaps.set(name, map);
  return map;
}

/** Returns the text that the ToUnicode CMap `map` assigns to `code`. */
export function lookupText(map: CMap | undefined, code: number): string | undefined {
  const entry = map?.lookup(code);
  if (typeof entry === 'number') return entry <= 0x10ffff ? String.fromCodePoint(entry) : undefined;
  if (!entry) return undefined;
  return Buffer.from(entry.length % 2 === 0 ? entry : `\0${entry}`, 'latin1')
    .swap16()
    .toString('utf16le');
}
