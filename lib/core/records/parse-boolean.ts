import { buildTopicPattern } from '../language/vocabulary.ts';

const buildAnswerRegex = (words: string): RegExp =>
  new RegExp(`^(?:${words})(?:[,，(（/]|\\s[/\\p{sc=Han}]|\\.?$)`, 'iu');
const YES = buildAnswerRegex(`${buildTopicPattern('yesWord')}|${buildTopicPattern('trueWord')}`);
const NO = buildAnswerRegex(`${buildTopicPattern('noWord')}|${buildTopicPattern('falseWord')}`);

const NOT_APPLICABLE = /^n\s?\/\s?a\b/i;
const ANSWER_SEPARATOR = /\s?\/\s?|\s(?=\p{sc=Han})/u;

export const isNotApplicable = (text: string): boolean => NOT_APPLICABLE.test(text);

const parseAnswer = (text: string): boolean | undefined => (YES.test(text) ? true : NO.test(text) ? false : undefined);

/** Parses a yes or no. "Ja / Yes" is one answer in two languages; "Yes / No" is unanswered and gives undefined. */
export function parseBoolean(text: string): boolean | undefined {
  const value = isNotApplicable(text) ? undefined : parseAnswer(text);
  return text.split(ANSWER_SEPARATOR).some((part) => parseAnswer(part) === !value) ? undefined : value;
}
