import { buildTopicPattern, type Topic } from '../language/vocabulary.ts';
import { buildWholeWordPattern } from './keywords.ts';

const buildWordsPattern = (...topics: Topic[]): string =>
  buildWholeWordPattern(topics.map(buildTopicPattern).join('|'));

/** Dashes, bullets and brackets before the first word. */
const LABEL_START = '^[^\\p{L}\\d]*';

const TOTAL = new RegExp(buildWordsPattern('totalRow', 'subtotal', 'grandTotal'), 'u');
const ANNOTATION = new RegExp(LABEL_START + buildWordsPattern('annotationLabel'), 'u');
const DEDUCTION = new RegExp(LABEL_START + buildWordsPattern('deductionLabel'), 'u');
const RATE = new RegExp(`[%％]|${buildWordsPattern('rateLabel')}`, 'u');
const COUNT = new RegExp(buildWordsPattern('countLabel'), 'u');
const AVERAGE = new RegExp(buildWordsPattern('averageLabel'), 'u');

// Each predicate takes the label of a row or the header of a column.

export const isTotalLabel = (label: string): boolean => TOTAL.test(label.toLowerCase());

/** Returns true for a label such as "of which exports", whose amount is already included in the row above. */
export const isAnnotationLabel = (label: string): boolean => ANNOTATION.test(label.toLowerCase());

/** Returns true for a label such as "less discount". */
export const isDeductionLabel = (label: string): boolean => DEDUCTION.test(label.toLowerCase());

/** Returns true for a label such as "Gross margin" or "% of sales". */
export const isRateLabel = (label: string): boolean => RATE.test(label.toLowerCase());

/** Returns true for a label such as "Expected life (years)", which states a unit other than percent. */
export const isCountLabel = (label: string): boolean => COUNT.test(label.toLowerCase()) && !/[%％]/.test(label);

/** Returns true for the label of an average, a price or a rate, whose values have no meaningful sum. */
export const isAverageLabel = (label: string): boolean => AVERAGE.test(label.toLowerCase()) || isRateLabel(label);

/** Returns true if two headers differ only in their digits, as "Q1 2024" and "Q2 2024" do. */
export const areParallelHeaders = (a: string, b: string): boolean =>
  /\d/.test(a) && /\d/.test(b) && a.replace(/[^\p{Ll}\p{Lu}\p{Lo}]/gu, '') === b.replace(/[^\p{Ll}\p{Lu}\p{Lo}]/gu, '');
