import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildPdf, createPage, drawText } from '../../pdf-builder/index.ts';
import { createStream, getPageText, getRoundedEdges, readFirstPage, readRawPage, showString } from './raw-pdf.ts';

const COURIER = { font: '<< /Subtype /Type1 /BaseFont /Courier >>' };
const getLeftEdges = ({ glyphs }) => glyphs.map((glyph) => getRoundedEdges(glyph)[0]);
const readTextOperators = (operators, options = {}) =>
  readRawPage(`BT /F 10 Tf 20 100 Td ${operators} ET`, { ...COURIER, ...options });

describe('the box of a glyph', () => {
  it('is as wide as its advance and one em high, relative to the top left corner', async () => {
    const [glyph] = (await readRawPage(`1 0 0 rg ${showString('H')}`)).glyphs;
    expect(getRoundedEdges(glyph)).toEqual([20, 92, 27.22, 102]);
    expect(glyph).toMatchObject({ text: 'H', size: 10, angle: 0, colour: 0xff0000, font: { name: 'Helvetica' } });
  });

  it.each([
    ['character spacing', '2 Tc (ab) Tj', [20, 28]],
    ['word spacing', '5 Tw (a b) Tj', [20, 26, 37]],
    ['horizontal scaling', '50 Tz 2 Tc (ab) Tj (c) Tj', [20, 24, 28]],
    ['kerning', '[(a) -1000 (b) 100 (c)] TJ', [20, 36, 41]],
    ['spacing given with the string', '12 TL 4 1 (a b) "', [20, 27, 38]],
  ])('reflects %s', async (_, operators, expectedLeftEdges) => {
    expect(getLeftEdges(await readTextOperators(operators))).toEqual(expectedLeftEdges);
  });

  it('reflects leading and rise', async () => {
    const { glyphs } = await readTextOperators("(a) Tj 0 -12 TD (b) Tj T* (c) Tj (d) ' 4 Ts (e) Tj");
    expect(glyphs.map(({ bottom }) => bottom)).toEqual([102, 114, 126, 138, 134]);
  });

  it('is the same on a page that is rotated and cropped', () => {
    const setups = fc.record({ rotate: fc.constantFrom(0, 90, 180, 270), crop: fc.nat(40) });
    const positions = fc.record({ x: fc.integer({ min: 0, max: 500 }), y: fc.integer({ min: 20, max: 800 }) });
    const property = fc.property(setups, positions, async (setup, position) => {
      const [unrotated, rotated] = await Promise.all(
        [{}, setup].map(async (pageSetup) =>
          readFirstPage(await buildPdf(createPage(pageSetup, drawText('Ab', position)))),
        ),
      );
      expect(rotated).toMatchObject({ width: 595, height: 842 });
      expect(rotated.glyphs.map((glyph) => [getRoundedEdges(glyph), glyph.angle])).toEqual(
        unrotated.glyphs.map((glyph) => [getRoundedEdges(glyph), 0]),
      );
    });
    return fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('scales with /UserUnit', async () => {
    expect(await readRawPage(showString('H'), { page: '/UserUnit 2' })).toMatchObject({
      width: 400,
      glyphs: [{ left: 40, size: 20 }],
    });
  });

  it('rotates with the text matrix', async () => {
    const [glyph] = (await readTextOperators('0 1 -1 0 50 50 Tm (a) Tj')).glyphs;
    expect([glyph.angle, getRoundedEdges(glyph)]).toEqual([270, [42, 144, 52, 150]]);
  });

  it('is not skewed for slanted text, which counts as italic', async () => {
    const [glyph] = (await readTextOperators('1 0 0.25 1 20 100 Tm (a) Tj')).glyphs;
    expect([glyph.font.italic, getRoundedEdges(glyph)]).toEqual([true, [20, 92, 26, 102]]);
  });

  it('reflects the matrix of a form XObject, which leaves the graphics state unchanged', async () => {
    const form = createStream(
      `3 0 0 3 0 0 cm ${showString('a', 1, 1)} Q Q`,
      '/Subtype /Form /BBox [0 0 99 99] /Matrix [1 0 0 1 50 0]',
    );
    const pageContent = await readRawPage(`/X Do ${showString('b')}`, {
      resources: '/XObject << /X 5 0 R >>',
      objects: [form],
    });
    expect(pageContent.glyphs).toMatchObject([
      { left: 53, size: 30 },
      { left: 20, size: 10 },
    ]);
  });
});

describe('content stream syntax', () => {
  it.each([
    ['escapes', '(a\\(\\051\\\\\\\nb(c)) Tj', 'a()\\b(c)'],
    ['hexadecimal strings', '<61 6 27> Tj', 'abp'],
    ['comments', '% (no) Tj\n(a%) Tj', 'a%'],
    ['operators without separating whitespace', 'qq(a)TjQQ', 'a'],
    ['dictionaries', '/P << /MCID 1 /Alt (no) /On true >> BDC (a) Tj EMC', 'a'],
    ['unknown operators in a compatibility section', 'BX 1 zz EX (a) Tj', 'a'],
    ['an inline image whose data contains "EI"', 'ET BI /W 9 /H 1 ID x EI \x80(\x90 EI BT 20 100 Td (a) Tj', 'a'],
  ])('supports %s', async (_, operators, expected) => {
    const pageContent = await readTextOperators(operators);
    expect([getPageText(pageContent), pageContent.complete]).toEqual([expected, true]);
  });

  it('supports non-standard number formats', async () => {
    expect(getLeftEdges(await readTextOperators('+.5 0 Td (a) Tj --10. 0 Td (b) Tj'))).toEqual([20.5, 10.5]);
  });

  it('supports content that is split into streams between any two tokens', async () => {
    const contentStreams = [createStream('BT /F 10 Tf 20 100'), createStream('Td (a) Tj ET')];
    expect(getPageText(await readRawPage('', { page: '/Contents [5 0 R 6 0 R]', objects: contentStreams }))).toBe('a');
  });
});

describe('overprinted text', () => {
  it('is merged into one bold copy', async () => {
    const pageContent = await readRawPage(
      showString('fill') + showString('fill', 20.3) + showString('fill', 20, 100.3) + showString('fill', 20.3, 100.3),
    );
    expect(getPageText(pageContent)).toBe('fill');
    expect(pageContent.glyphs.every(({ font }) => font.bold)).toBe(true);
  });

  it('is not bold if printed twice at the same position', async () => {
    expect((await readRawPage(showString('a') + showString('a'))).glyphs).toMatchObject([{ font: { bold: false } }]);
  });

  it('is not detected in narrow, tightly spaced letters', async () => {
    expect(getPageText(await readRawPage(`50 Tz -0.4 Tc ${showString('ill...')}`))).toBe('ill...');
  });

  it('is bold if it is filled and stroked', async () => {
    expect((await readRawPage(`2 Tr 0.3 w ${showString('a')}`)).glyphs).toMatchObject([{ font: { bold: true } }]);
  });
});

describe('an accent drawn as a separate glyph', () => {
  const WIN_ANSI = {
    font: '<< /Subtype /Type1 /BaseFont /Courier /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /dotlessi] >> >>',
  };

  it.each([
    ['is merged with the following letter', '[(M\xa8) 600 (uller)] TJ', 'Müller'],
    ['is merged with the preceding letter', '[(c) 600 (\xb8a)] TJ', 'ça'],
    ['is merged with a dotless i', '[(\xb4) 600 (\x01a)] TJ', 'ía'],
    ['stays separate if it overlaps no letter', '(d\xb4a~b) Tj', 'd´a~b'],
  ])('%s', async (_, operators, expected) => {
    expect(getPageText(await readTextOperators(operators, WIN_ANSI))).toBe(expected);
  });

  it('is merged if it is a combining mark with zero advance', async () => {
    const font =
      '<< /Subtype /Type1 /BaseFont /X /FirstChar 97 /Widths [500 0] /Encoding << /Differences [98 /acutecomb] >> >>';
    expect(getPageText(await readTextOperators('(aba) Tj', { font }))).toBe('áa');
  });
});
