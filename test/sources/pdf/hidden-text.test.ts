import { describe, expect, it } from 'vitest';
import { createStream, getPageText, getWarningCodes, INLINE_IMAGE, readRawPage, showString } from './raw-pdf.ts';

const RESOURCES = `/ExtGState << /None << /ca 0 >> /Half << /ca 0.5 >> /Multiply << /BM /Multiply >> >>
  /ColorSpace << /Spot [/Separation /Ink /DeviceCMYK << /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [0 0 0 1] >>]
                 /Nothing [/Separation /None /DeviceGray << >>] /Broken [/ICCBased] >>`;
const readText = async (content) => getPageText(await readRawPage(content, { resources: RESOURCES }));

const BACKGROUND_RECTANGLE = '10 90 100 30 re';
const SCAN = `q 200 0 0 200 0 0 cm ${INLINE_IMAGE} Q`;
const stripes = Array.from({ length: 30 }, (_, row) => `${row / 60} g 10 ${90 + row} 100 1 re f`).join(' ');

describe('text is hidden', () => {
  it.each([
    ['in white on the page background', `1 g ${showString('a')}`],
    ['in white of any colour space', `0 0 0 0 k ${showString('a')} /Spot cs 0 scn ${showString('b', 40)}`],
    ['in the colour of its background', `0 0 1 rg ${BACKGROUND_RECTANGLE} f ${showString('a')}`],
    [
      'in white on a white fill over a dark one',
      `${BACKGROUND_RECTANGLE} f 1 g ${BACKGROUND_RECTANGLE} f ${showString('a')}`,
    ],
    ['when not painted', `3 Tr ${showString('a')}`],
    ['when fully transparent', `/None gs ${showString('a')}`],
    ['under a later fill', `${showString('a')} 1 g ${BACKGROUND_RECTANGLE} f`],
    ['outside the clip', `0 0 10 10 re W n ${showString('a')}`],
    ['outside the page', showString('a', 250) + showString('b', 20, -30)],
  ])('%s', async (_, content) => {
    expect(await readText(content)).toBe('');
  });

  it('where it overflows the clip of its cell', async () => {
    expect(await readText(`q 0 0 31 200 re W n ${showString('1234')} Q ${showString('5', 50)}`)).toBe('125');
  });

  it('outside the bounding box of its form XObject', async () => {
    const form = createStream(showString('a') + showString('b', 80), '/Subtype /Form /BBox [0 0 50 200]');
    expect(getPageText(await readRawPage('/X Do', { resources: '/XObject << /X 5 0 R >>', objects: [form] }))).toBe(
      'a',
    );
  });

  it('on a layer that is off', async () => {
    const layers = {
      On: '5 0 R',
      Off: '6 0 R',
      Both: '<< /OCGs [5 0 R 6 0 R] /P /AllOn >>',
      Not: '<< /VE [/Not 6 0 R] >>',
    };
    const markedContents = Object.keys(layers).map(
      (name, row) => `/OC /${name} BDC /P BMC EMC ${showString(name, 20, 20 + 20 * row)} EMC`,
    );
    const pageContent = await readRawPage(`${markedContents.join(' ')} /X Do`, {
      catalog: '/OCProperties << /OCGs [5 0 R 6 0 R] /D << /OFF [6 0 R] >> >>',
      resources: `/XObject << /X 7 0 R >> /Properties << ${Object.entries(layers)
        .map(([name, layer]) => `/${name} ${layer}`)
        .join(' ')} >>`,
      objects: [
        '<< /Type /OCG >>',
        '<< /Type /OCG >>',
        createStream(showString('Form', 99), '/Subtype /Form /OC 6 0 R'),
      ],
    });
    expect(getPageText(pageContent)).toBe('OnNot');
  });

  it('when not painted on a background image that has more visible text', async () => {
    expect(await readText(`${SCAN} ${showString('Dear')} 3 Tr ${showString('x', 99)}`)).toBe('Dear');
  });
});

describe('text is visible', () => {
  it.each([
    ['in white on a dark fill', `${BACKGROUND_RECTANGLE} f 1 g ${showString('a')}`],
    ['in white on a round shape', `0 100 m 0 150 60 150 60 100 c 60 50 0 50 0 100 c f 1 g ${showString('a')}`],
    ['in white on a thick line', `20 w 0 103 m 99 103 l S 1 g ${showString('a')}`],
    ['in white on a gradient', `/Any sh 1 g ${showString('a')}`],
    ['in white on a gradient of stripes', `${stripes} 1 g ${showString('a')}`],
    ['in white on an image', `${SCAN} 1 g ${showString('a')}`],
    ['in white with a dark outline', `1 g 2 Tr ${showString('a')}`],
    ['in a spot colour', `/Spot cs 1 scn ${showString('a')}`],
    ['in an invalid colour space', `/Broken cs 1 scn ${showString('a')}`],
    ['under a translucent fill', `${showString('a')} /Half gs 1 1 0 rg ${BACKGROUND_RECTANGLE} f`],
    ['under a fill with the Multiply blend mode', `${showString('a')} /Multiply gs 1 1 0 rg ${BACKGROUND_RECTANGLE} f`],
    ['inside a frame that is filled around it later', `${showString('a')} ${BACKGROUND_RECTANGLE} 11 91 98 28 re f*`],
    ['when a later fill covers only its bottom edge', `${showString('a')} 0.9 g 0 80 99 20 re f`],
  ])('%s', async (_, content) => {
    expect(await readText(content)).toBe('a');
  });

  it('as the mask through which a gradient is painted', async () => {
    const mask = createStream(`1 g ${showString('a')}`, '/Subtype /Form /Group << /S /Transparency >>');
    const resources = '/ExtGState << /Mask << /SMask << /S /Luminosity /G 5 0 R >> >> >>';
    expect(getPageText(await readRawPage('/Mask gs /Any sh', { resources, objects: [mask] }))).toBe('a');
  });

  it('under a fill in a translucent group', async () => {
    const group = createStream(`1 g ${BACKGROUND_RECTANGLE} f`, '/Subtype /Form /Group << /S /Transparency >>');
    expect(
      getPageText(
        await readRawPage(`${showString('a')} /Half gs /X Do`, {
          resources: `${RESOURCES} /XObject << /X 5 0 R >>`,
          objects: [group],
        }),
      ),
    ).toBe('a');
  });
});

describe('paint over text', () => {
  const TEXT = showString('ab') + showString('c', 20, 20);
  const IMAGE = 'q 100 0 0 30 10 90 cm /I Do Q';
  const createImage = (data, entries = '') =>
    createStream(data, `/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8 ${entries}`);
  const readCoveredText = async (paint, { image = '', alphas = '\0\0', annotation = '', appearance = '' } = {}) =>
    getPageText(
      await readRawPage(`${TEXT} ${paint}`, {
        resources: `${RESOURCES} /XObject << /I 5 0 R >>`,
        page: annotation && `/Annots [<< /Rect [10 90 110 120] ${annotation} >>]`,
        objects: [createImage('\0\0', image), createImage(alphas), createStream(appearance, '/BBox [0 0 9 9]')],
      }),
    );
  const fillAppearance = (subtype, paint) => ({
    annotation: `/Subtype /${subtype} /AP << /N 7 0 R >>`,
    appearance: `${paint} 0 0 9 9 re f`,
  });

  it.each([
    ['an image', IMAGE],
    ['a high-resolution image', IMAGE, { image: '/Width 400 /Height 120' }],
    ['the opaque part of a masked image', IMAGE, { image: '/SMask 6 0 R', alphas: '\xff\0' }],
    ['two adjacent fills', '10 90 100 13 re f 10 103 100 13 re f'],
    ['a polygon', '0 80 m 90 85 l 80 130 l 5 120 l f'],
    ['a black fill with the Multiply blend mode', `/Multiply gs ${BACKGROUND_RECTANGLE} f`],
    ['a white square annotation', '', fillAppearance('Square', '1 g')],
    ['a square annotation without an appearance', '', { annotation: '/Subtype /Square /IC [1 1 1]' }],
    ['a black highlight', '', { annotation: '/Subtype /Highlight /C [0] /QuadPoints [10 120 99 120 10 90 99 90]' }],
    ['the background of free text', '', { annotation: '/Subtype /FreeText /C [1]' }],
    ['the background of a filled widget', '', fillAppearance('Widget /FT /Tx /V (new)', '1 g')],
  ])('hides it if it is %s', async (_, paint, options = {}) => {
    expect(await readCoveredText(paint, options)).toBe('c');
  });

  it.each([
    ['the transparent part of a masked image', IMAGE, { image: '/SMask 6 0 R', alphas: '\0\xff' }],
    ['a stencil', IMAGE, { image: '/ImageMask true' }],
    ['a translucent image', `/Half gs ${IMAGE}`],
    ['a rotated image whose bounding box alone covers it', 'q 90 90 -9 9 19 40 cm /I Do Q'],
    ['a triangle whose bounding box alone covers it', '0 80 m 190 80 l 190 130 l f'],
    ['a fill in the None separation', `/Nothing cs 1 scn ${BACKGROUND_RECTANGLE} f`],
    ['a yellow highlight', '', { annotation: '/Subtype /Highlight /C [1 1 0]' }],
    ['a translucent square annotation', '', { annotation: '/Subtype /Square /IC [0] /CA 0.3' }],
    ['a hidden square annotation', '', { annotation: '/Subtype /Square /IC [0] /F 2' }],
  ])('leaves it visible if it is %s', async (_, paint, options = {}) => {
    expect(await readCoveredText(paint, options)).toBe('abc');
  });
});

describe('a scan', () => {
  it.each([
    ['a fill', `${SCAN} 3 Tr ${showString('x')} ${showString('Read', 20, 20)} ${BACKGROUND_RECTANGLE} f`],
    ['an image', `${showString('x')} ${showString('Read', 20, 20)} ${SCAN} 100 0 0 30 10 90 cm ${INLINE_IMAGE}`],
  ])('loses the OCR text of a part that %s covers', async (_, content) => {
    expect(await readText(content)).toBe('Read');
  });

  it('has the pixel size of all its strips', async () => {
    const strips = [100, 0].map((y) => `q 200 0 0 100 0 ${y} cm ${INLINE_IMAGE} Q`);
    expect((await readRawPage(strips.join(' '))).images).toEqual([
      { left: 0, top: 0, right: 200, bottom: 200, pixelWidth: 2, pixelHeight: 4 },
    ]);
  });

  it.each([
    ['over', `${SCAN} 3 Tr ${showString('Read')}`],
    ['under', `${showString('Read')} ${SCAN}`],
  ])('is read from the OCR text %s it', async (_, content) => {
    const pageContent = await readRawPage(content);
    expect([getPageText(pageContent), getWarningCodes(pageContent)]).toEqual(['Read', []]);
  });

  it('is read from its OCR text if it also has a visible stamp', async () => {
    expect(await readText(`${SCAN} ${showString('7', 99, 9)} 3 Tr ${showString('Read')}`)).toBe('7Read');
  });

  it.each([
    ['no text', SCAN],
    ['only a page number', `${SCAN} ${showString('7', 99, 9)}`],
  ])('with %s produces a warning', async (_, content) => {
    expect(await readRawPage(content)).toMatchObject({
      complete: true,
      warnings: [{ code: 'no-text-layer', page: 1 }],
    });
  });

  it('is not reported for a page without images or text', async () => {
    expect(getWarningCodes(await readRawPage('10 10 m 99 10 l S'))).toEqual([]);
  });
});
