import type { Keywords } from '../../../language/keywords.ts';

/** Returns a regular expression source that matches any of `keywords`. */
export const buildAlternation = (...keywords: readonly (Keywords | string)[]): string =>
  `(?:${keywords.flatMap((item) => (typeof item === 'string' ? item : Object.values(item))).join('|')})`;

/** Returns a regular expression that matches `keywords` as whole words in the key of a row. */
export const buildWordRegex = (keywords: Keywords | string, flags = ''): RegExp =>
  new RegExp(`(?<![a-z])${buildAlternation(keywords)}(?![a-z])`, flags);

/** Finds the keywords of several topics in one pass. Where two start at the same offset, the earlier topic wins. */
export class KeywordMatcher<Topic extends string> {
  readonly #topics: Topic[];
  readonly #pattern: RegExp;

  constructor(keywordsByTopic: Readonly<Record<Topic, Keywords | string>>) {
    this.#topics = Object.keys(keywordsByTopic) as Topic[];
    const groups = this.#topics.map((topic) => `(${buildAlternation(keywordsByTopic[topic])})`);
    this.#pattern = buildWordRegex(groups.join('|'), 'g');
  }

  /** Returns the keywords in `key`, from left to right. */
  findAll(key: string): { topic: Topic; start: number; end: number }[] {
    const matches = [];
    // `matchAll` would copy the pattern on each call.
    for (let match = this.#pattern.exec(key); match; match = this.#pattern.exec(key)) {
      const topic = this.#topics[match.findLastIndex((group) => group !== undefined) - 1] as Topic;
      matches.push({ topic, start: match.index, end: match.index + match[0].length });
    }
    return matches;
  }

  findTopics(key: string): Set<Topic> {
    return new Set(this.findAll(key).map(({ topic }) => topic));
  }
}

/** Returns `text` in lower case and without accents, with its length unchanged. */
export const toKey = (text: string): string =>
  text
    .replace(/[^\t -~]/g, (character) => (character === '’' ? "'" : character.normalize('NFD').charAt(0)))
    .toLowerCase();
