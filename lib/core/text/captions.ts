import { buildTopicPattern } from '../language/vocabulary.ts';
import { buildWholeWordPattern, containsOnlyWords } from './keywords.ts';
import { countWords, extractUnit, isTableCaption } from './patterns.ts';

/** An organization's name has no more words, including its legal form. A longer text is a title that mentions one. */
const MAX_ORGANIZATION_WORD_COUNT = 6;

const TABLE_WORD = buildTopicPattern('tableLabel');
const CAPTION_LABEL = new RegExp(
  `^\\P{L}*${TABLE_WORD}\\s*(\\p{L}{0,2}[-.]?\\d+(?:[-.–]\\d+)*[a-z]?\\b|[ivx]+\\b|[a-z]\\b)\\s*[-–—.:：]?\\s*`,
  'iu',
);

const PERIOD = new RegExp(`\\d+|${buildWholeWordPattern(buildTopicPattern('monthNames'))}`, 'giu');
const PERIOD_WORD = new RegExp(buildWholeWordPattern(buildTopicPattern('periodWord')), 'giu');
const BRACKETED = /[(（[][^()（）[\]]*[)）\]]/g;
const SUBSIDIARIES = new RegExp(`,? *${buildTopicPattern('subsidiaries')}$`, 'iu');
const LEGAL_FORM = new RegExp(`(?:[ ,]|(?=\\p{Lo}))${buildTopicPattern('legalForm')}\\.?$`, 'iu');

const TABLE_REFERENCE = new RegExp(
  buildWholeWordPattern(`${TABLE_WORD}s?|${buildTopicPattern('tableReference')}`),
  'iu',
);
const LEAD_IN = new RegExp(`^${buildTopicPattern('tableLeadIn')}\\s*`, 'iu');
const LEAD_OUT = new RegExp(`\\s*${buildTopicPattern('tableReference')}?(?:\\s*\\([^()]*\\))?[.:：。]$`, 'iu');

/** Returns the number in the label of `caption`, in lower case: "3a" of "Table 3A: Yields". */
export const parseTableNumber = (caption: string): string | undefined =>
  CAPTION_LABEL.exec(caption)?.[1]?.toLowerCase();

function isOrganization(text: string): boolean {
  const name = text.replace(SUBSIDIARIES, '');
  if (countWords(name.replace(/\p{Lo}/gu, '')) > MAX_ORGANIZATION_WORD_COUNT || /[:–—]| - /.test(name)) return false;
  return name !== text || LEGAL_FORM.test(name);
}

/** Returns true if `text` qualifies a title: it states only the organization, the period, the unit or a remark. */
export function isTitleQualifier(text: string): boolean {
  if (isTableCaption(text)) return false;
  const unbracketed = text.replace(BRACKETED, '').trim();
  const unit = extractUnit(unbracketed);
  const remainder = (unit ? unbracketed.replace(unit, '') : unbracketed).trim();
  return !/\p{L}/u.test(remainder) || containsOnlyWords(remainder, PERIOD, PERIOD_WORD) || isOrganization(remainder);
}

/** Returns the sentence of `paragraph` that introduces a table: it refers to one, or ends in a colon. */
export function findIntroduction(paragraph: string): string | undefined {
  const sentences = paragraph.split(/(?<=[\p{Ll}\d)]{3}\.) (?=\p{Lu})|(?<=。)(?=.)/u);
  return sentences.findLast((sentence) => /[:：]$/.test(sentence) || TABLE_REFERENCE.test(sentence));
}

/** Returns the subject of a table's `name`, without a label such as "Table 7:" or the words that announce the table. */
export function extractTableSubject(name: string): string {
  const unlabelled = name.replace(CAPTION_LABEL, '');
  const subject = unlabelled.replace(LEAD_IN, '');
  return (subject === unlabelled ? subject : subject.charAt(0).toUpperCase() + subject.slice(1)).replace(LEAD_OUT, '');
}
