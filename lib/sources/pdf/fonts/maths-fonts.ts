// Publishers' maths fonts put operators at the codes of ordinary characters, and name and map the glyphs as those
// characters, so that −14.2% reads as 214.2%. Only their widths, which no text font has, identify them.

interface MathsLayout {
  /** Pairs of a character and the operator that its code shows. */
  readonly symbolPairs: readonly string[];
  /** The font has at least one of these characters. */
  readonly identifyingCharacters: string;
  /** Each of these characters that the font has is in the range of advances, in ems. */
  readonly advanceRanges: readonly (readonly [characters: string, min: number, max: number])[];
}

const MATHS_LAYOUTS: readonly MathsLayout[] = [
  // Mathematical Pi 1, and Universal Greek with Math Pi.
  {
    symbolPairs: ['1+', '2−', '3×', '4÷', '5=', '6±', '7∓', '8°', '9′', '0″', ',<', '.>', '#≤', '$≥'],
    identifyingCharacters: '123456',
    advanceRanges: [
      ['1234567,.', 0.8315, 0.8345],
      ['890', 0, 0.6],
    ],
  },
  // TeX's symbol font, as typesetting systems re-encode it.
  {
    symbolPairs: ['þ+', '¼=', 'ð(', 'Þ)'],
    identifyingCharacters: 'þðÞ',
    advanceRanges: [
      ['þ¼', 0.74, 0.8],
      ['ðÞ', 0.3, 0.4],
    ],
  },
];

/** Returns the operators by code if `getAdvance`, which gives 0 for an absent code, fits a maths font. */
export function findMathsSymbols(getAdvance: (code: number) => number): ReadonlyMap<number, string> | undefined {
  const getAdvances = (characters: string): number[] =>
    [...characters].map((character) => getAdvance(character.charCodeAt(0))).filter(Boolean);
  const layout = MATHS_LAYOUTS.find(
    ({ identifyingCharacters, advanceRanges }) =>
      getAdvances(identifyingCharacters).length > 0 &&
      advanceRanges.every(([characters, min, max]) =>
        getAdvances(characters).every((advance) => advance >= min && advance <= max),
      ),
  );
  return layout && new Map(layout.symbolPairs.map((pair) => [pair.charCodeAt(0), pair.charAt(1)]));
}
