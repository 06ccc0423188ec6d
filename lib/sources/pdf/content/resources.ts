import type { Box } from '../../../core/geometry/box.ts';
import { isCorruptStream } from '../corruption.ts';
import { FontCache } from '../fonts/font-cache.ts';
import { parseColourSpace } from '../pdfjs/colour-spaces.ts';
import { createName, getDict, getName, toBuffer, toStream } from '../pdfjs/objects.ts';
import type { ColourSpace, Dict, Stream, XRef } from '../pdfjs/types.ts';
import { getMatrix, type Matrix, parseRectangle } from './matrix.ts';

/** Content that is drawn as a unit: a form XObject, or an annotation's appearance stream. */
export interface FormXObject {
  readonly dict: Dict;
  readonly content: Buffer;
  readonly damaged: boolean;
  readonly matrix: Matrix;
  readonly bounds: Box | undefined;
}

export interface ImageXObject {
  readonly dict: Dict;
  readonly content?: undefined;
}

export function parseFormXObject(stream: Stream): FormXObject {
  const { dict } = stream;
  const content = toBuffer(stream.getBytes());
  const bounds = parseRectangle(dict.get('BBox'), dict);
  return { dict, content, damaged: isCorruptStream(stream), matrix: getMatrix(dict, 'Matrix'), bounds };
}

/** Enough for recurring logos and frames, while a document with one form XObject per page cannot exhaust memory. */
const MAX_CACHED_FORM_BYTES = 8 * 2 ** 20;

/** Caches the parsed resources that the pages of a document share. */
export class ResourceCache {
  readonly fonts = new FontCache();
  readonly #xref: XRef;
  readonly #colourSpaces = new Map<unknown, ColourSpace>();
  readonly #xObjects = new Map<unknown, FormXObject | ImageXObject>();
  #cachedBytes = 0;

  constructor(xref: XRef) {
    this.#xref = xref;
  }

  resolve(entry: unknown): unknown {
    return this.#xref.fetchIfRef(entry);
  }

  getColourSpace(entry: unknown): ColourSpace {
    return this.#colourSpaces.getOrInsertComputed(entry, () => this.#parseColourSpace(entry));
  }

  /** Falls back to the Pattern colour space, whose colours are unknown, so that an invalid `cs` loses no text. */
  #parseColourSpace(cs: unknown): ColourSpace {
    try {
      return parseColourSpace(cs, this.#xref);
    } catch {
      return this.#parseColourSpace(createName('Pattern'));
    }
  }

  getXObject(entry: unknown): FormXObject | ImageXObject | undefined {
    const cached = this.#xObjects.get(entry);
    if (cached) return cached;
    const stream = toStream(this.resolve(entry));
    if (!stream) return undefined;
    const xObject: FormXObject | ImageXObject =
      getName(stream.dict, 'Subtype') === 'Image' ? { dict: stream.dict } : parseFormXObject(stream);
    if (this.#cachedBytes > MAX_CACHED_FORM_BYTES) {
      this.#xObjects.clear();
      this.#cachedBytes = 0;
    }
    this.#cachedBytes += xObject.content?.length ?? 0;
    this.#xObjects.set(entry, xObject);
    return xObject;
  }
}

type ResourceCategory = 'Font' | 'XObject' | 'ExtGState' | 'ColorSpace' | 'Properties';

/**
 * Returns the entry `name` of `category` from the first dictionary in `resources` that has it. A reference is not
 * resolved.
 */
export function findResourceEntry(resources: readonly Dict[], category: ResourceCategory, name: string): unknown {
  const key = name.includes('#')
    ? name.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : name;
  for (const dict of resources) {
    const entry = getDict(dict, category).getRaw(key);
    if (entry !== undefined) return entry;
  }
  return undefined;
}
