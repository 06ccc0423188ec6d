import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Core } from './types.ts';

/** The pdf.js modules that parse objects and provide encodings. None of them renders or decodes images. */
const MODULES = [
  'shared/util shared/math_clamp primitives string_utils core_utils parser xref',
  'base_stream stream decode_stream ascii_85_stream ascii_hex_stream flate_stream lzw_stream predictor_stream',
  'run_length_stream decrypt_stream crypto sasl_prep calculate_md5 calculate_sha256 calculate_sha_other',
  'cmap binary_cmap char_code_map encodings glyphlist charsets metrics standard_fonts cff_parser type1_parser',
  'colorspace colorspace_utils icc_colorspace image_utils function postscript/lexer postscript/ast postscript/js_evaluator',
].flatMap((line) => line.split(' '));

const EXPORTS = [
  ...['BaseStream', 'Cmd', 'DecodeStream', 'Dict', 'FlateStream', 'Lexer', 'Name', 'Parser'],
  ...['PredictorStream', 'Ref', 'Stream', 'XRef', 'clearPrimitiveCaches', 'setVerbosityLevel', 'stringToPDFString'],
  ...['CFFParser', 'CMap', 'CMapFactory', 'Type1Parser', 'getEncoding', 'getMetrics', 'getStdFontMap'],
  ...['getDingbatsGlyphsUnicode', 'getGlyphMapForStandardFonts', 'getGlyphsUnicode'],
  ...['ColorSpaceUtils', 'GlobalColorSpaceCache', 'LocalColorSpaceCache', 'PDFFunctionFactory'],
  'setInfoListener',
] as const;

/** Prevents pdf.js from adding a method to the global `Iterator`. None of `MODULES` calls that method. */
const PRELUDE = 'const Iterator = { prototype: {} };';

const EPILOGUE = 'const setInfoListener = (listener) => { info = listener; };';

export const PDFJS_DIRECTORY: string = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/**
 * Returns a script that declares `core`. pdfjs-dist ships its core only inside the worker, a single file in which a
 * comment precedes each module, and exports none of it. The modules are therefore extracted from that file, and the
 * package version is pinned.
 */
export function buildCoreSource(): string {
  const sections = readFileSync(join(PDFJS_DIRECTORY, 'build/pdf.worker.mjs'), 'utf8').split(/^;\/\/ \.\/(.+)\.js$/m);
  const paths = new Set(MODULES.map((name) => (name.startsWith('shared/') ? `src/${name}` : `src/core/${name}`)));
  const modules = sections.filter((_, index) => paths.has(sections[index - 1] ?? ''));
  if (modules.length !== paths.size) throw new Error('This version of pdfjs-dist lacks a module that sheetlift needs.');
  const names: readonly (keyof Core)[] = EXPORTS;
  return `${PRELUDE}${modules.join('')}\n${EPILOGUE}\nconst core = { ${names.join(', ')} };\n`;
}
