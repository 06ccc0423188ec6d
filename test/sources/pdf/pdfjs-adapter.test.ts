// Contract tests: each states what lib/sources/pdf/pdfjs assumes of pdf.js's private parts.
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { loadCharacterMap, lookupText } from '../../../lib/sources/pdf/pdfjs/character-maps.ts';
import { getDeviceColourSpace, parseColourSpace } from '../../../lib/sources/pdf/pdfjs/colour-spaces.ts';
import * as fontData from '../../../lib/sources/pdf/pdfjs/font-data.ts';
import { createName, getItems, getName, parseObject, toText } from '../../../lib/sources/pdf/pdfjs/objects.ts';
import { isDamaged } from '../../../lib/sources/pdf/pdfjs/streams.ts';
import { getEncryptionKind, parseXref } from '../../../lib/sources/pdf/pdfjs/xref.ts';
import { buildPdfWithSetup, createPage } from '../../pdf-builder/index.ts';
import { buildRawPdf, createStream } from './raw-pdf.ts';

/** Parses a file whose catalog has the entry `/X value`. `objects` are numbered from `5 0 R`. */
const parseCatalog = (value, ...objects) =>
  parseXref(new Uint8Array(buildRawPdf('', { catalog: `/X ${value}`, objects })), undefined, 'xref').root;
const parseStream = (data, entries = '') => parseCatalog('5 0 R', createStream(data, entries)).get('X');

describe('objects', () => {
  it('have their PDF types', () => {
    const dict = parseObject(new Uint8Array(Buffer.from('<< /N /A#20B /T <feff00e4> /I [1.5 true (x)] >>')));
    expect([getName(dict, 'N'), toText(dict.get('T')), getItems(dict, 'I')]).toEqual(['A B', 'ä', [1.5, true, 'x']]);
  });

  it('are identical each time that a reference is resolved, and null if it dangles', () => {
    const [first, second, dangling] = getItems(parseCatalog('[5 0 R 5 0 R 9 0 R]', '<< /A 1 >>'), 'X');
    expect(first).toBe(second);
    expect([[...first.getKeys()], dangling]).toEqual([['A'], null]);
  });

  it('are located by scanning if the xref table is missing', () => {
    const file = buildRawPdf('')
      .toString('latin1')
      .replace(/xref\n0.*trailer/s, 'trailer');
    expect(getName(parseXref(new Uint8Array(Buffer.from(file)), undefined, 'scan').root, 'Type')).toBe('Catalog');
  });

  it('of an encrypted file cause an error that names the kind of encryption', async () => {
    const bytes = new Uint8Array(await buildPdfWithSetup({ password: 'secret' }, [createPage()]));
    const error = await Promise.try(() => parseXref(bytes, undefined, 'xref')).catch((cause) => cause);
    expect([getEncryptionKind(error), getEncryptionKind(new Error())]).toEqual(['password', undefined]);
  });
});

describe('streams', () => {
  it('are decompressed by our filter, which detects a wrong checksum below a predictor', () => {
    const compressed = deflateSync(Uint8Array.of(2, 1, 2, 2, 1, 1));
    const entries = '/Filter /FlateDecode /DecodeParms << /Predictor 12 /Columns 2 >>';
    const decode = (stream) => [[...stream.getBytes()], isDamaged(stream)];
    expect(decode(parseStream(compressed, entries))).toEqual([[1, 2, 2, 3], false]);
    compressed[compressed.length - 1] ^= 1;
    expect(decode(parseStream(compressed, entries))).toEqual([[1, 2, 2, 3], true]);
  });

  it('with an image filter are not decoded', () => {
    expect(toText(parseStream('raw', '/Filter /DCTDecode'))).toBe('raw');
  });
});

describe('character maps', () => {
  it('are loaded by name', async () => {
    const map = await loadCharacterMap(createName('GBK-EUC-V'));
    const collection = await loadCharacterMap(createName('Adobe-GB1-UCS2'));
    expect([map.vertical, map.codespaceRanges[0], lookupText(collection, map.lookup(0xd6d0))]).toEqual([
      true,
      [0, 128],
      '中',
    ]);
  });

  it('keep a range of any width, which pdf.js alone would refuse', async () => {
    const map = await loadCharacterMap(parseStream('1 beginbfrange <00000000> <7fffffff> <0041> endbfrange'));
    expect(lookupText(map, 2)).toBe('C');
  });
});

describe('font data', () => {
  it('has the standard encodings, glyph names and widths', () => {
    expect([
      fontData.getNamedEncoding('WinAnsiEncoding')[0x80],
      fontData.getNamedEncoding('Unknown'),
      fontData.getListedCodePoint('Euro'),
      fontData.getDingbatCodePoint('a20'),
      fontData.getStandardOrderCodePoint(36),
      fontData.getStandardWidthLookup('Arial,Bold')('A'),
      fontData.getStandardWidthLookup('Courier')('i'),
    ]).toEqual(['Euro', undefined, 0x20ac, 0x2714, 0x41, 722, 600]);
  });

  it('has the built-in encoding of a Type 1 program', () => {
    const clearText = Buffer.from('/Encoding 256 array dup 1 /seven put readonly def');
    expect(fontData.parseType1Encoding(new Uint8Array(clearText))[1]).toBe('seven');
  });

  it('has the built-in encoding of a CFF program', () => {
    const [header, names, topDict, stringsAndSubroutines] = [
      '01000401',
      '000101010241',
      '0001010107a60fa910ac11',
      '00000000',
    ];
    const [padding, charset, encoding, charStrings] = ['0000', '000018', '000101', '0002010102030e0e'];
    const program = [header, names, topDict, stringsAndSubroutines, padding, charset, encoding, charStrings].join('');
    expect(fontData.parseCffEncoding(parseStream(Buffer.from(program, 'hex')))).toEqual({ 1: 'seven' });
  });
});

it('converts colours to RGB, through a PostScript tint transform too', () => {
  const convert = (space, components) => {
    const rgb = new Uint8ClampedArray(3);
    space.getRgb(components, 0, rgb);
    return [...rgb];
  };
  const transform = createStream('{ 0 0 }', '/FunctionType 4 /Domain [0 1] /Range [0 1 0 1 0 1]');
  const catalog = parseCatalog('[/Separation /Red /DeviceRGB 5 0 R]', transform);
  expect(convert(parseColourSpace(catalog.get('X'), catalog.xref), [1])).toEqual([255, 0, 0]);
  expect(convert(getDeviceColourSpace('cmyk'), [0, 0, 0, 0])).toEqual([255, 255, 255]);
});
