import { describe, expect, it } from 'vitest';
import { createStream, getPageText, getRoundedEdges, getWarningCodes, readRawPage, showString } from './raw-pdf.ts';

const toUtf16Hex = (text) => Buffer.from(text, 'utf16le').swap16().toString('hex');
const createSimpleFont = (name, entries = '') => `<< /Subtype /Type1 /BaseFont /${name} ${entries} >>`;
const createCompositeFont = (encoding, entries, name = 'Song') =>
  `<< /Subtype /Type0 /Encoding /${encoding} /DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /${name} ${entries} >>] >>`;
const createSystemInfo = (ordering) => `/CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) >>`;
const showHexCodes = (codes) => `BT /F 10 Tf 20 100 Td <${codes}> Tj ET`;

/** Reads a page with one glyph per item of `texts`, in a font whose ToUnicode CMap maps each glyph to that item. */
function readMappedTexts(texts, name = 'Serif', wrapContent = (content) => content) {
  const codes = texts.map((_, index) => (65 + index).toString(16));
  const map = createStream(
    `${texts.length} beginbfchar ${texts.map((text, index) => `<${codes[index]}> <${toUtf16Hex(text)}>`).join(' ')} endbfchar`,
  );
  const font = createSimpleFont(
    name,
    `/ToUnicode 5 0 R /Encoding << /Differences [65 ${codes.map((code) => `/g${code}`).join(' ')}] >>`,
  );
  return readRawPage(wrapContent(showHexCodes(codes.join(''))), { font, objects: [map] });
}

const toUint16Hex = (...numbers) => numbers.map((number) => number.toString(16).padStart(4, '0')).join('');

/** Builds a TrueType font stream from `tables`, which maps each tag to hexadecimal data. */
function buildTrueTypeFont(tables) {
  const entries = Object.entries(tables);
  let offset = 12 + 16 * entries.length;
  const directory = entries.map(([tag, data]) => {
    offset += data.length / 2;
    return Buffer.from(tag).toString('hex') + toUint16Hex(0, 0, 0, offset - data.length / 2, 0, data.length / 2);
  });
  return createStream(
    Buffer.from(
      toUint16Hex(1, 0, entries.length, 0, 0, 0) + directory.join('') + Object.values(tables).join(''),
      'hex',
    ),
  );
}

describe('characters', () => {
  it.each([
    ['ligatures are decomposed', ['ﬁ', 'ﬄ'], 'fiffl'],
    ['Arabic presentation forms are normalized to letters', ['\ufee3', '\ufefb'], 'ملا'],
    ['radicals are normalized to the ideographs that they resemble', ['⼀', '⻓', '⻋'], '一长车'],
    ['superscripts, fractions and full-width forms are preserved', ['²', '½', '（'], '²½（'],
    [
      'whitespace is normalized to spaces, and invisible characters are removed',
      ['a', '\u00a0', '\t', '\u200b', '\u00ad'],
      'a  -',
    ],
  ])('%s', async (_, texts, expected) => {
    expect(getPageText(await readMappedTexts(texts))).toBe(expected);
  });

  it('are decoded from a CMap range of any width', async () => {
    const map = createStream('1 beginbfrange <0100> <ffffff> <4d00> endbfrange');
    const font = createCompositeFont('Identity-H /ToUnicode 5 0 R', '');
    expect(getPageText(await readRawPage(showHexCodes('022d'), { font, objects: [map] }))).toBe('中');
  });

  it('are decoded from glyph names', async () => {
    const font = createSimpleFont('Serif', '/Encoding << /Differences [1 /f_f_i /one.tnum /uni20AC /adieresis] >>');
    expect(getPageText(await readRawPage(showHexCodes('0102030441'), { font }))).toBe('ffi1€äA');
  });

  const createNamedFont = (names, entries = '') =>
    createSimpleFont('Custom', `/Encoding << /Differences [${names}] >> ${entries}`);
  const EMBEDDED = '/FontDescriptor << /Flags 4 /FontFile3 9 0 R >>';
  const createToUnicode = (texts) =>
    createStream(
      `1 beginbfchar ${Object.entries(texts)
        .map(([code, text]) => `<${toUtf16Hex(code).slice(2)}> <${toUtf16Hex(text)}>`)
        .join(' ')} endbfchar`,
    );

  it.each([
    ['hexadecimal generated names', '0123', createNamedFont('48 /G39 /G37 /G35 /G38'), '9758'],
    ['decimal generated names', '0123', createNamedFont('48 /C57 /C55 /C53 /C101'), '975e'],
    [
      'no code of a subset with arbitrary names',
      '0123a',
      createNamedFont('48 /x1 /x2 /x3 /x4'),
      '\ufffd\ufffd\ufffd\ufffda',
    ],
    [
      'the standard encoding in a nonsymbolic TrueType font',
      '\\361',
      '<< /Subtype /TrueType /FontDescriptor << /Flags 32 >> >>',
      'æ',
    ],
    ['the widths of a maths font', '12', createSimpleFont('Pi', `/FirstChar 49 /Widths [833 833] ${EMBEDDED}`), '+−'],
    [
      'their codes in a font of wide digits',
      '01',
      createSimpleFont('Wide', `/FirstChar 48 /Widths [833 833] ${EMBEDDED}`),
      '01',
    ],
  ])('are decoded from %s', async (_, codes, font, expected) => {
    expect(getPageText(await readRawPage(showString(codes), { font }))).toBe(expected);
  });

  it('are decoded from their codes if generated names have the widths of ASCII letters', async () => {
    const names = Array.from({ length: 13 }, (_, index) => `/x${index}`).join(' ');
    const font = createNamedFont(
      `97 ${names}`,
      '/ToUnicode 5 0 R /FirstChar 97 /Widths [500 556 444 556 444 306 500 556 278 306 528 278 833]',
    );
    expect(getPageText(await readRawPage(showString('black'), { font, objects: [createToUnicode({ c: '\r' })] }))).toBe(
      'black',
    );
  });

  it.each([
    ['is unreadable', '/seven /A', EMBEDDED, '\ufffdA'],
    ['is the sign that the name states', '/minus /A', EMBEDDED, '−A'],
    ['follows the name in a font that is not embedded', '/seven /A', '', '7A'],
    ['follows the map if the names of letters are wrong too', '/seven /B', EMBEDDED, '2A'],
  ])('include a digit whose name contradicts the ToUnicode map, which %s', async (_, names, descriptor, expected) => {
    const font = createNamedFont(`65 ${names}`, `/ToUnicode 5 0 R ${descriptor}`);
    const objects = [createToUnicode({ A: '2', B: 'A' })];
    expect(getPageText(await readRawPage(showString('AB'), { font, objects }))).toBe(expected);
  });

  it('of an icon font are pictograms, not unreadable text', async () => {
    expect(getPageText(await readMappedTexts(['\uf096', '\uf095', '\uf1ac'], 'FontAwesome'))).toBe('☐••');
  });

  it('lose a space that the ToUnicode map adds to them', async () => {
    expect(getPageText(await readMappedTexts(['7', ' .', '9']))).toBe('7.9');
  });

  it('are spaced by a .notdef glyph as by a space', async () => {
    const font = createSimpleFont('Times-Roman', '/Encoding << /Differences [32 /.notdef] >>');
    expect((await readRawPage(showString(' a'), { font })).glyphs[0].left).toBe(22.5);
  });

  it('are not taken for overprinted copies in a font without widths', async () => {
    const font = createSimpleFont('Serif', '/FirstChar 0 /Widths [0]');
    expect(getPageText(await readRawPage(showString('116,716'), { font }))).toBe('116,716');
  });

  it('are kept before an operator inside a text array', async () => {
    const { glyphs } = await readRawPage('BT /F 10 Tf 20 100 Td [(1) 0 Tc (,2) -100 /F 8 Tf (3) 1 0 0 rg (4)] TJ ET');
    expect(glyphs.map(({ text, size, colour }) => [text, size, colour])).toEqual([
      ['1', 10, 0],
      [',', 10, 0],
      ['2', 10, 0],
      ['3', 8, 0],
      ['4', 8, 0xff0000],
    ]);
  });

  it('are decoded from the built-in encoding of an embedded Type 1 font', async () => {
    const program = createStream('%!PS-AdobeFont\n/Encoding 256 array dup 65 /Gamma put readonly def');
    const font = createSimpleFont('CMR10', '/FontDescriptor << /FontFile 5 0 R >>');
    expect(getPageText(await readRawPage(showString('A'), { font, objects: [program] }))).toBe('Γ');
  });

  it('are decoded from the cmap table of an embedded TrueType font', async () => {
    const cmap = toUint16Hex(
      0,
      1,
      3,
      1,
      0,
      12,
      4,
      32,
      0,
      4,
      0,
      0,
      0,
      0x62,
      0xffff,
      0,
      0x61,
      0xffff,
      0x10000 + 7 - 0x61,
      1,
      0,
      0,
    );
    const font = createCompositeFont('Identity-H', '/FontDescriptor << /FontFile2 5 0 R >>');
    expect(
      getPageText(await readRawPage(showHexCodes('00080007'), { font, objects: [buildTrueTypeFont({ cmap })] })),
    ).toBe('ba');
  });

  it('are decoded from the glyph order of Arial if the widths match', async () => {
    const readText = async (widths) =>
      getPageText(
        await readRawPage(showHexCodes('00240025'), {
          font: createCompositeFont('Identity-H', `/W [36 [${widths}]]`, 'ArialMT'),
        }),
      );
    expect([await readText('667 667 722 722'), await readText('667 500 722 722')]).toEqual(['AB', '']);
  });

  it.each([
    ['a predefined CMap', createCompositeFont('GBK-EUC-H', createSystemInfo('GB1')), 'd6d0cec441'],
    ['a predefined Unicode CMap', createCompositeFont('UniGB-UCS2-H', createSystemInfo('GB1')), toUtf16Hex('中文A')],
    [
      'a GBK system font declared with a Western encoding',
      createSimpleFont('#CB#CE#CC#E5', '/Encoding /WinAnsiEncoding'),
      'd6d0cec441',
    ],
  ])('are decoded as Chinese with %s', async (_, font, codes) => {
    expect(getPageText(await readRawPage(showHexCodes(codes), { font }))).toBe('中文A');
  });
});

describe('symbols', () => {
  it.each([
    ['Wingdings', 'a8fefdfca76f', '☐☑☒✓▪☐'],
    ['Wingdings#202', 'a3525450', '☐☑☒✓'],
    ['ZapfDingbats', '34386f6c', '✔✘☐●'],
    ['Symbol', 'b7b32d31', '•≥−1'],
  ])('of %s are decoded from their codes', async (name, codes, expected) => {
    expect(
      getPageText(
        await readRawPage(showHexCodes(codes), { font: createSimpleFont(name, '/Encoding /WinAnsiEncoding') }),
      ),
    ).toBe(expected);
  });

  it.each([
    ['ABCDEF+Wingdings2', ['\uf052', '\uf0a3', 'R'], '☑☐☑'],
    ['SymbolMT', ['\uf0b7', '\uf06d', '5'], '•µ5'],
    ['Unnamed', ['\uf0b7', '\uf0fe'], '•☑'],
    ['SegoeUISymbol', ['☐', 'R'], '☐R'],
  ])('of %s are decoded with its ToUnicode CMap', async (name, texts, expected) => {
    expect(getPageText(await readMappedTexts(texts, name))).toBe(expected);
  });

  it('are decoded from their glyph IDs in a font without codes', async () => {
    expect(
      getPageText(
        await readRawPage(showHexCodes('00350085'), { font: createCompositeFont('Identity-H', '', 'Wingdings2') }),
      ),
    ).toBe('☑☐');
  });
});

describe('unreadable text', () => {
  it('produces a warning and no glyphs', async () => {
    const pageContent = await readRawPage(showHexCodes('00410042'), { font: createCompositeFont('Identity-H', '') });
    expect([getPageText(pageContent), getWarningCodes(pageContent)]).toEqual(['', ['unreadable-text']]);
  });

  it('is kept as replacement characters among readable text', async () => {
    const pageContent = await readMappedTexts(['1', '\0', '5', '\ue123']);
    expect([getPageText(pageContent), getWarningCodes(pageContent)]).toEqual(['1\ufffd5\ufffd', ['unreadable-text']]);
  });

  it('is replaced by /ActualText, while readable text is not', async () => {
    const wrapInActualText = (content) => `/Span << /ActualText <feff${toUtf16Hex('ft')}> >> BDC ${content} EMC`;
    const [unreadable, readable] = await Promise.all(
      ['\0', 'A'].map((text) => readMappedTexts([text], 'Serif', wrapInActualText)),
    );
    expect([getPageText(unreadable), getWarningCodes(unreadable), getPageText(readable)]).toEqual(['ft', [], 'A']);
  });
});

describe('metrics', () => {
  it('are read from lists and ranges of widths', async () => {
    const font = createCompositeFont('Identity-H', `${createSystemInfo('GB1')} /DW 900 /W [34 [300 400] 36 37 500]`);
    const { glyphs } = await readRawPage(showHexCodes('0022002300250026'), { font });
    expect(glyphs.map(({ left, right }) => Math.round(right - left))).toEqual([3, 4, 5, 9]);
  });

  it('advance downwards in vertical writing', async () => {
    const { glyphs } = await readRawPage(showHexCodes(toUtf16Hex('中文')), {
      font: createCompositeFont('UniGB-UCS2-V', createSystemInfo('GB1')),
    });
    expect(glyphs.map((glyph) => [glyph.angle, getRoundedEdges(glyph)])).toEqual([
      [90, [15, 100, 25, 110]],
      [90, [15, 110, 25, 120]],
    ]);
  });

  it.each([
    ['in ems', '0.001 0 0 0.001', 520, '10 Tf 1 0 0 1'],
    ['in printer dots, flipped vertically', '1 0 0 -1', 52, '1 Tf 0.1 0 0 -0.1'],
  ])('of a Type 3 font defined %s yield its effective size', async (_, matrix, width, textOperators) => {
    const font = `<< /Subtype /Type3 /FontMatrix [${matrix} 0 0] /FirstChar 97 /Widths [${width}] /Encoding << /Differences [97 /a97] >> >>`;
    const [glyph] = (await readRawPage(`BT /F ${textOperators} 20 100 Tm (a) Tj ET`, { font })).glyphs;
    expect([glyph.text, getRoundedEdges(glyph)]).toEqual(['a', [20, 92, 25.2, 102]]);
  });
});

describe('style', () => {
  it.each([
    ['ABCDEF+Arial,BoldItalic', '', true, true],
    ['MyriadPro-SemiboldIt', '', true, true],
    ['HelveticaNeueLTStd-Bd', '', true, false],
    ['CMBX10', '', true, false],
    ['NotoSansCJK-DemiLight', '', false, false],
    ['Serif', '/FontWeight 700', true, false],
    ['Serif', '/Flags 64', false, true],
  ])('of %s %s', async (name, entries, bold, italic) => {
    const { glyphs } = await readRawPage(showString('a'), {
      font: createSimpleFont(name, `/FontDescriptor << ${entries} >>`),
    });
    expect(glyphs[0].font).toEqual({ name: name.replace('ABCDEF+', ''), bold, italic });
  });

  it('of a font with a generated name is read from the embedded font', async () => {
    const program = buildTrueTypeFont({
      head: toUint16Hex(...Array(22).fill(0), 1),
      name: toUint16Hex(0, 1, 18, 3, 1, 0, 6, 10, 0) + toUtf16Hex('Arial'),
    });
    const font = createSimpleFont('CIDFont+F1', '/FontDescriptor << /FontFile2 5 0 R >>');
    expect((await readRawPage(showString('a'), { font, objects: [program] })).glyphs[0].font).toEqual({
      name: 'Arial',
      bold: true,
      italic: false,
    });
  });
});
