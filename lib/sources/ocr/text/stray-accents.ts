import { getRatio } from '../../../core/collections/statistics.ts';
import type { Character } from './characters.ts';
import { mapCharacters, type TextLine } from './read-line.ts';

/** German, French and Spanish have accents on more than this fraction of their letters. */
const MIN_ACCENTED_RATIO = 0.006;
const MIN_CERTAIN_PROBABILITY = 0.97;

const isAccented = ({ text }: Character): boolean => /\p{Script=Latin}\p{M}/u.test(text.normalize('NFD'));

/** On a page whose language has no accents, removes those that are not certain. They are specks. */
export function removeStrayAccents(lines: readonly TextLine[]): readonly TextLine[] {
  const letters = lines.flatMap(({ words }) => words.flat()).filter(({ text }) => /\p{Script=Latin}/u.test(text));
  if (getRatio(letters, isAccented) >= MIN_ACCENTED_RATIO) return lines;
  return mapCharacters(lines, (character) =>
    isAccented(character) && character.probability < MIN_CERTAIN_PROBABILITY
      ? { ...character, text: character.text.normalize('NFD').charAt(0) }
      : character,
  );
}
