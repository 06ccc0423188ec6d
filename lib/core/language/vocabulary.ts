import { ADDITIONAL_FORM_WORDS } from './additional-form-words.ts';
import { GERMAN } from './de.ts';
import { ENGLISH } from './en.ts';
import { SPANISH } from './es.ts';
import { FRENCH } from './fr.ts';
import type { LanguageVocabulary } from './topics.ts';
import { CHINESE } from './zh.ts';

export const LANGUAGES = ['de', 'en', 'fr', 'es', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Topic = keyof LanguageVocabulary;

const VOCABULARY: Readonly<Record<Language, LanguageVocabulary>> = {
  de: GERMAN,
  en: ENGLISH,
  fr: FRENCH,
  es: SPANISH,
  zh: CHINESE,
};

/** Returns the lower-case regular expression sources of `language` for `topic`. */
export function getWordPatterns(language: Language, topic: Topic): readonly string[] {
  return VOCABULARY[language][topic];
}

/** Returns a regular expression source that matches a word for `topic` in any language. */
export function buildTopicPattern(topic: Topic): string {
  const vocabularies: Partial<LanguageVocabulary>[] = [VOCABULARY, ADDITIONAL_FORM_WORDS].flatMap(Object.values);
  return `(?:${vocabularies.flatMap((vocabulary) => vocabulary[topic] ?? []).join('|')})`;
}
