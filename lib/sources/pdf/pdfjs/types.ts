// Types for the parts of the pdf.js core that sheetlift uses, since it ships none. pdf.js represents PDF strings as
// byte strings.

export interface Name {
  readonly name: string;
}

export interface Ref {
  readonly num: number;
}

export interface Dict extends Iterable<[string, unknown]> {
  readonly xref: XRef | null;
  has(key: string): boolean;
  /** Resolves a reference. A dangling reference yields null. */
  get(key: string): unknown;
  getRaw(key: string): unknown;
  getKeys(): Iterable<string>;
}

export interface Stream {
  readonly dict: Dict;
  /** The input stream of a filter. */
  readonly stream?: Stream;
  getBytes(): Uint8Array;
}

export interface DecodeStream extends Stream {
  buffer: Uint8Array;
  bufferLength: number;
  eof: boolean;
  readBlock(): void;
}

export interface XRef {
  readonly root: Dict;
  setStartXRef(offset: number): void;
  parse(recoveryMode: boolean): void;
  fetchIfRef(value: unknown): unknown;
}

export interface Parser {
  /** The next token. */
  readonly buf1: unknown;
  readonly lexer: { readonly stream: Stream };
  getObj(cipher?: unknown): unknown;
  makeFilter(stream: Stream, name: string, length: number | null, params: unknown, cipher: unknown): Stream;
}

export interface CMap {
  readonly vertical: boolean;
  /** One array per code length of one to four bytes, with the lowest and highest code of each range alternating. */
  readonly codespaceRanges: readonly (readonly number[])[];
  /** Returns a CID, or text as UTF-16 bytes. */
  lookup(code: number): number | string | undefined;
  /** Maps the codes from `low` to `high` to consecutive texts, starting at `first`. */
  mapBfRange(low: number, high: number, first: string): void;
}

export interface ColourSpace {
  readonly name: string;
  readonly numComps: number;
  getRgb(components: ArrayLike<number>, offset: number, rgb: Uint8ClampedArray): void;
}

/** Glyph names by code. */
export type Encoding = Readonly<Record<number, string | undefined>>;

type LookupTable<Value> = Readonly<Record<string, Value | undefined>>;

export interface Core {
  readonly Name: (new () => Name) & { get(name: string): Name };
  /** A keyword. */
  readonly Cmd: new () => { readonly cmd: string };
  readonly Ref: new () => Ref;
  readonly Dict: (new () => Dict) & { readonly empty: Dict };
  readonly BaseStream: new () => Stream;
  readonly Stream: new (bytes: Uint8Array) => Stream;
  readonly DecodeStream: new () => DecodeStream;
  readonly FlateStream: new (stream: Stream) => DecodeStream;
  readonly PredictorStream: new (stream: Stream, length: number | null, params: unknown) => Stream;
  readonly Lexer: new (stream: Stream) => object;
  readonly Parser: (new (options: { lexer: object }) => Parser) & { prototype: Parser };
  readonly XRef: new (stream: Stream, manager: { password: string | undefined }) => XRef;
  clearPrimitiveCaches(): void;
  setVerbosityLevel(level: number): void;
  /** Replaces the function through which pdf.js logs recoverable errors. */
  setInfoListener(listener: (message: string) => void): void;
  stringToPDFString(bytes: string): string;

  readonly CMap: { prototype: CMap };
  readonly CMapFactory: {
    create(source: {
      encoding: unknown;
      fetchBuiltInCMap(name: string): { cMapData: Uint8Array; isCompressed: boolean };
    }): Promise<CMap>;
  };
  readonly CFFParser: new (
    file: Stream,
    properties: object,
  ) => { parse(): { charset: { charset: string[] }; encoding: { encoding: LookupTable<number> } | null } };
  readonly Type1Parser: new (
    file: Stream,
  ) => { extractFontHeader(properties: { builtInEncoding?: Encoding | null }): void };
  getEncoding(name: string): Encoding | null;
  getGlyphsUnicode(): LookupTable<number>;
  getDingbatsGlyphsUnicode(): LookupTable<number>;
  getGlyphMapForStandardFonts(): LookupTable<number>;
  /** Maps font aliases to the names of the standard fonts. */
  getStdFontMap(): LookupTable<string>;
  /** For each standard font, its fixed width or its widths by glyph name. */
  getMetrics(): LookupTable<number | (() => LookupTable<number>)>;

  readonly ColorSpaceUtils: {
    readonly gray: ColourSpace;
    readonly rgb: ColourSpace;
    readonly cmyk: ColourSpace;
    parse(source: {
      cs: unknown;
      xref: XRef;
      pdfFunctionFactory: object;
      globalColorSpaceCache: object;
      localColorSpaceCache: object;
    }): ColourSpace;
  };
  readonly GlobalColorSpaceCache: new () => object;
  readonly LocalColorSpaceCache: new () => object;
  readonly PDFFunctionFactory: (new (options: {
    xref: XRef;
  }) => object) & {
    setOptions(options: { useWasm: boolean }): void;
  };
}
