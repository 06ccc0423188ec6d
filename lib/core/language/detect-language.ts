import { getWordPatterns, LANGUAGES, type Language } from './vocabulary.ts';

/** Fewer matches may be coincidental: "die" and "du" occur in several languages. */
const MIN_COMMON_WORD_COUNT = 2;

/**
 * German authorities add English translations, but not the reverse. A mostly English text needs this many common German
 * words to be classified as German.
 */
const MIN_BILINGUAL_GERMAN_WORD_COUNT = 10;
/** Minimum ratio of common German words to common English words in such a bilingual text. */
const MIN_BILINGUAL_GERMAN_RATIO = 0.6;

/** Returns the language with the most common-word matches in `text`, or undefined if there are too few. */
export function detectLanguage(text: string): Language | undefined {
  const words = text.toLowerCase().split(/\P{L}+/u);
  const counts = LANGUAGES.map((language) => {
    const commonWordPattern = new RegExp(`^(?:${getWordPatterns(language, 'common').join('|')})$`, 'u');
    return words.filter((word) => commonWordPattern.test(word)).length;
  });
  const maxCount = Math.max(...counts);
  if (maxCount < MIN_COMMON_WORD_COUNT) return undefined;
  const language = LANGUAGES[counts.indexOf(maxCount)];
  const germanCount = counts[LANGUAGES.indexOf('de')] as number;
  return language === 'en' &&
    germanCount >= Math.max(MIN_BILINGUAL_GERMAN_WORD_COUNT, MIN_BILINGUAL_GERMAN_RATIO * maxCount)
    ? 'de'
    : language;
}
