import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { getArea } from '../../../lib/core/geometry/box.ts';
import { getRoundedEdges, INLINE_IMAGE, readRawPage } from './raw-pdf.ts';

/** Reads a page of `content` whose y axis points downwards, as in `PageContent`. */
const readFlippedPage = (content) => readRawPage(`1 0 0 -1 0 200 cm ${content}`);
const readRuleEdges = async (content) => (await readFlippedPage(content)).rules.map(getRoundedEdges);
const generateOperators = (count, createOperators) =>
  Array.from({ length: count }, (_, index) => createOperators(index)).join(' ');

const ROUNDED_RECTANGLE =
  '14 10 m 86 10 l 88 10 90 12 90 14 c 90 46 l 90 48 88 50 86 50 c 14 50 l 12 50 10 48 10 46 c 10 14 l 10 12 12 10 14 10 c h';

describe('a rule', () => {
  it.each([
    ['a stroke', '10 20 m 90 20 l S'],
    ['a scaled stroke', '10 0 0 10 0 0 cm 0.1 w 1 2 m 9 2 l S'],
    ['a dashed stroke', '[3 2] 0 d 10 20 m 90 20 l S'],
    ['a flat curve', '10 20 m 30 20 60 20 90 20 c S'],
    ['a thin fill', '10 19.5 80 1 re f'],
    ['a mitred border', '10 19.5 m 90 19.5 l 89 20.5 l 11 20.5 l f'],
    ['dashes', generateOperators(14, (index) => `${10 + 6 * index} 19.5 ${index < 13 ? 3 : 2} 1 re f`)],
    ['dots', generateOperators(41, (index) => `${Math.min(10 + 2 * index, 89)} 19.5 1 1 re f`)],
    ['a thin image', `80 0 0 1 10 19.5 cm ${INLINE_IMAGE}`],
    ['a single-pixel image mask', '80 0 0 1 10 19.5 cm BI /IM true /W 1 /H 1 ID \0 EI'],
    ['a fill with a thin clip', '10 19.5 80 1 re W n 0 0 200 200 re f'],
  ])('is detected in %s', async (_, content) => {
    const pageContent = await readFlippedPage(content);
    expect(pageContent.rules.map(getRoundedEdges)).toEqual([[10, 19.5, 90, 20.5]]);
    expect(pageContent).toMatchObject({ rules: [{ horizontal: true }], fills: [], shapes: [], images: [] });
  });

  it.each([
    ['a stroked rectangle', '10 10 80 40 re S'],
    ['a rounded rectangle', `${ROUNDED_RECTANGLE} S`],
    ['a frame filled by the even-odd rule', '9.5 9.5 81 41 re 10.5 10.5 79 39 re f*'],
    ['a frame whose hole has the opposite winding direction', '9.5 9.5 81 41 re 89.5 10.5 -79 39 re f'],
    ['a fill clipped to a frame', '9.5 9.5 81 41 re 10.5 10.5 79 39 re W* n 0 0 200 200 re f'],
  ])('is detected for each side of %s', async (_, content) => {
    const { rules, fills, shapes } = await readFlippedPage(content);
    const centreLines = rules.map((rule) =>
      rule.horizontal ? `y${(rule.top + rule.bottom) / 2}` : `x${(rule.left + rule.right) / 2}`,
    );
    expect([centreLines.sort(), fills, shapes]).toEqual([['x10', 'x90', 'y10', 'y50'], [], []]);
  });

  it('is clipped', async () => {
    expect(await readRuleEdges('0 0 50 50 re W n 10 20 m 90 20 l 90 90 l S')).toEqual([[9.5, 19.5, 50, 20.5]]);
  });

  it('is split where a later fill covers it, but not where a fill is only adjacent', async () => {
    const segments = await readRuleEdges('10 20 m 90 20 l S 1 g 30 10 20 20 re f 60 20 20 20 re f');
    expect(segments).toEqual([
      [10, 19.5, 30, 20.5],
      [50, 19.5, 90, 20.5],
    ]);
  });

  it('is not formed by merging comb dividers, or from an isolated dot', async () => {
    const { rules } = await readFlippedPage(
      `${generateOperators(5, (index) => `${10 + 4 * index} 10 0.5 6 re f`)} 99 99 1 1 re f`,
    );
    expect(rules.map(({ horizontal }) => horizontal)).toEqual(Array(5).fill(false));
  });

  it('is not detected in the strip that shades cell padding', async () => {
    expect(await readFlippedPage('0.85 g 10 10 80 2 re f 10 12 80 20 re f')).toMatchObject({
      rules: [],
      fills: [{}, {}],
    });
  });

  it('is kept next to shading of the same colour if other rules have that colour', async () => {
    expect(await readRuleEdges('0.85 g 10 10 80 1 re f 10 11 80 20 re f 10 50 80 1 re f')).toHaveLength(2);
  });

  it('may be white, between shaded cells on a white page', async () => {
    const { rules } = await readFlippedPage('1 g 0 0 200 200 re f 0.85 g 10 10 180 40 re f 1 g 10 30 180 1 re f');
    expect(rules).toMatchObject([{ colour: 0xffffff }]);
  });
});

describe('an area', () => {
  it('is a clipped fill if it is a box', async () => {
    const { fills } = await readFlippedPage(`0 0 50 200 re W n 0 0 1 rg ${ROUNDED_RECTANGLE} f`);
    expect(fills).toEqual([{ left: 10, top: 10, right: 50, bottom: 50, colour: 0x0000ff }]);
  });

  it('is a shape if it has curved or slanted edges', async () => {
    const { shapes, rules } = await readFlippedPage('10 10 m 20 30 l 40 5 l S 50 50 m 50 70 80 70 80 50 c f');
    expect(shapes).toMatchObject([
      { filled: false, curved: false },
      { filled: true, curved: true, left: 50, bottom: 65 },
    ]);
    expect(rules).toEqual([]);
  });

  it('is one image if it is drawn in adjacent strips', async () => {
    const { images, rules } = await readFlippedPage(
      generateOperators(20, (row) => `q 80 0 0 2 10 ${10 + 2 * row} cm ${INLINE_IMAGE} Q`),
    );
    expect([images.map(getRoundedEdges), rules]).toEqual([[[10, 10, 90, 50]], []]);
  });

  it('is preserved when a rectilinear outline is split into boxes', () => {
    const heights = fc.array(fc.integer({ min: 1, max: 15 }), { minLength: 1, maxLength: 12 });
    const property = fc.property(heights, async (steps) => {
      const outline = steps.map(
        (height, index) => `${10 * index} ${10 * height} l ${10 * index + 10} ${10 * height} l`,
      );
      const { fills } = await readFlippedPage(`0 0 m ${outline.join(' ')} ${10 * steps.length} 0 l f`);
      expect(fills.reduce((sum, fill) => sum + getArea(fill), 0)).toBe(
        steps.reduce((sum, height) => sum + 100 * height, 0),
      );
    });
    return fc.assert(property, { seed: 2, numRuns: 50 });
  });
});
