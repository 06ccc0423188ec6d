import { getCentreY } from '../geometry/box.ts';
import { indexBoxes } from '../geometry/box-index.ts';
import { hasRuleBetween } from '../geometry/rules.ts';
import type { Phrase } from '../model/layout.ts';
import type { Rule } from '../model/page-content.ts';
import { toSuperscript } from '../text/superscripts.ts';
import { createPhrase } from './phrases.ts';

const FOOTNOTE_MARK_PATTERN = /^(?:\(\w{1,2}\)|[*†‡,]|\b[a-z\d]\b ?)+$/;

/**
 * In ems of the marked text, like all distances here. Reports use a narrow column for marks, so that the numbers stay
 * aligned.
 */
const MAX_MARK_GAP_EM = 2.2;

/** A letter in brackets is unambiguously a mark, so it may be farther away and lower than other marks. */
const BRACKETED_MARK_LIMITS = { maxGapEm: MAX_MARK_GAP_EM, minRiseEm: -0.15 };
const BARE_MARK_LIMITS = { maxGapEm: 0.9, minRiseEm: 0.15 };

/** Text that is raised more belongs to the line above. */
const MAX_RISE_EM = 0.75;
/** Text that overlaps more is overprinted. */
const MAX_OVERLAP_EM = 0.3;

/** Maximum font size of a mark, relative to the marked text. */
const MAX_MARK_SIZE_RATIO = 0.88;
/** A list of marks is shorter than this. */
const MAX_MARK_CHARS = 12;

/** Appends each small, raised footnote mark that is a separate phrase to the phrase that it marks. */
export function attachFootnoteMarks(phrases: readonly Phrase[], verticalRules: readonly Rule[], em: number): Phrase[] {
  const marks = phrases.filter(
    (phrase) =>
      phrase.rotation === 0 &&
      phrase.size < em &&
      phrase.text.length < MAX_MARK_CHARS &&
      FOOTNOTE_MARK_PATTERN.test(phrase.text),
  );
  if (marks.length === 0) return [...phrases];
  const queryPhrases = indexBoxes(phrases);
  const currentByOriginal = new Map(phrases.map((phrase) => [phrase, phrase]));
  for (const mark of marks) {
    const isTarget = (other: Phrase): boolean => {
      const rise = (other.baseline - mark.baseline) / other.size;
      const gap = (mark.left - other.right) / other.size;
      const isBracketed = mark.text.startsWith('(') && /\p{L}/u.test(mark.text);
      const { maxGapEm, minRiseEm } = isBracketed ? BRACKETED_MARK_LIMITS : BARE_MARK_LIMITS;
      const isInRange = gap > -MAX_OVERLAP_EM && gap < maxGapEm && rise > minRiseEm && rise < MAX_RISE_EM;
      return (
        isInRange &&
        mark.size < MAX_MARK_SIZE_RATIO * other.size &&
        other.rotation === 0 &&
        currentByOriginal.has(other) &&
        !hasRuleBetween(verticalRules, other, { ...mark, top: other.top, bottom: other.bottom })
      );
    };
    const [target] = queryPhrases({
      ...mark,
      left: mark.left - 2 * MAX_MARK_GAP_EM * mark.size,
      bottom: mark.bottom + mark.size,
    })
      .filter(isTarget)
      .sort((a, b) => Math.abs(getCentreY(a) - mark.baseline) - Math.abs(getCentreY(b) - mark.baseline));
    const currentMark = currentByOriginal.get(mark);
    if (!target || currentMark !== mark) continue;
    const words = mark.words.map((word) => ({
      ...word,
      text: [...word.text].map(toSuperscript).join(''),
      baseline: target.baseline,
      spaced: false,
    }));
    currentByOriginal.set(target, createPhrase([...(currentByOriginal.get(target) as Phrase).words, ...words]));
    currentByOriginal.delete(mark);
  }
  return [...currentByOriginal.values()];
}
