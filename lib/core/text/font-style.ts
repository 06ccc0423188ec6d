import type { Phrase } from '../model/layout.ts';

export const isAllBold = ({ bold, words }: Phrase): boolean =>
  bold && words.every((word) => word.font.bold || !/\p{L}{2}/u.test(word.text));
