import { expect, it } from 'vitest';
import { toLogicalLineOrder, toLogicalWordOrder } from '../../../lib/core/text/direction.ts';

const [ALEF, BET, GIMEL, LAM_ALEF, MEEM] = ['\u05d0', '\u05d1', '\u05d2', '\u0644\u0627', '\u0645'];

it.each([
  ['letters', [GIMEL, BET, ALEF], [ALEF, BET, GIMEL]],
  ['letters, but not the digits of a percentage', [...'4.5%', BET, ALEF], [ALEF, BET, '4.5%']],
  ['glyphs, but not the letters of a ligature', [MEEM, LAM_ALEF], [LAM_ALEF, MEEM]],
])('reverses the %s of a word', (_, glyphs, expected) => {
  expect(toLogicalWordOrder(glyphs)).toBe(expected.join(''));
});

it.each([
  ['a number', [BET, '47', ALEF], [ALEF, '47', BET]],
  ['an English name', [GIMEL, 'Acme', 'Ltd', BET, ALEF], [ALEF, BET, 'Acme', 'Ltd', GIMEL]],
  ['mostly English words', ['see', 'the', BET, '3', ALEF, 'page'], ['see', 'the', ALEF, '3', BET, 'page']],
])('orders a line with %s', (_, words, expected) => {
  expect(toLogicalLineOrder(words)).toBe(expected.join(' '));
});
