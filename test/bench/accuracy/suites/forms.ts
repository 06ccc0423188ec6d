import {
  computeMean,
  type Metrics,
  type Report,
  type Sample,
  type Suite,
  subtractMultiset,
  toAlphanumeric,
} from '../metrics.ts';

/** Minimum Dice coefficient at which two texts match. */
const MIN_SIMILARITY = 0.75;

/** The labels contain only this number of leading characters of a long caption. */
const CAPTION_PREFIX_LENGTH = 40;
/** The labels contain only this number of leading characters of a hint. */
const HINT_PREFIX_LENGTH = 30;
/** A field's hint must contain this number of leading characters of the labelled hint. */
const OWNED_HINT_PREFIX_LENGTH = 20;

function scoreForms(samples: readonly Sample[], report: Report): Metrics {
  const forms = samples.map(({ name, labels, result }) => {
    const filterLabelledPages = (items) => items.filter((item) => labels.pages.includes(item.page));
    const reportMismatch = (message: string): void => report(`${name}: ${message}`);
    const hints = filterLabelledPages(result.lines).filter((line) => line.class === 'hint');
    const hintLetters = toAlphanumeric(hints.map((line) => line.text).join(''));
    const captions = new Set([...labels.fields, ...labels.sections].map((item) => toAlphanumeric(getName(item))));
    const fields = matchItems(labels.fields, filterLabelledPages(result.fields), reportMismatch);
    return {
      fillable: labels.fillable,
      sections: matchItems(labels.sections, filterLabelledPages(result.sections), reportMismatch),
      fields,
      hintsOnField: labels.hints.flatMap((hint) =>
        fields.pairs
          .filter(({ expected }) => expected === labels.fields[hint.field])
          .map(({ actual }) =>
            toAlphanumeric(actual.hint).includes(toAlphanumeric(hint.text).slice(0, OWNED_HINT_PREFIX_LENGTH)),
          ),
      ),
      hintsFound: labels.hints
        .filter((hint) => !hint.optional)
        .map((hint) => hintLetters.includes(toAlphanumeric(hint.text).slice(0, HINT_PREFIX_LENGTH))),
      captionsAsHints: hints.map((line) => captions.has(toAlphanumeric(line.content ?? line.text))),
    };
  });
  const computeFieldF1 = (subset: typeof forms): number => computeMean(subset.map((form) => form.fields.f1));
  const pairs = forms.flatMap((form) => form.fields.pairs);
  const hasOption = (field, option: string): boolean =>
    field.options?.some((other) => computeSimilarity(option, other) >= MIN_SIMILARITY) ?? false;
  return {
    forms: forms.length,
    sectionF1: computeMean(forms.map((form) => form.sections.f1)),
    fieldF1: computeFieldF1(forms),
    fieldF1Fillable: computeFieldF1(forms.filter((form) => form.fillable)),
    fieldF1Flat: computeFieldF1(forms.filter((form) => !form.fillable)),
    formsBelowHalf: forms.filter((form) => form.fields.f1 < 0.5).length,
    typeAccuracy: computeMean(pairs.map(({ expected, actual }) => expected.type === actual.type)),
    numberAccuracy: computeMean(
      pairs.filter(({ expected }) => expected.number).map(({ expected, actual }) => hasSameNumber(expected, actual)),
    ),
    optionRecall: computeMean(
      pairs.flatMap(({ expected, actual }) => expected.options?.map((option) => hasOption(actual, option)) ?? []),
    ),
    hintRecall: computeMean(forms.flatMap((form) => form.hintsFound)),
    hintOnField: computeMean(forms.flatMap((form) => form.hintsOnField)),
    captionsAmongHints: computeMean(forms.flatMap((form) => form.captionsAsHints)),
  };
}

const getName = (item): string => item.label ?? item.title;
const hasSameNumber = (a, b): boolean => toAlphanumeric(a.number) === toAlphanumeric(b.number);

/** Matches each of `expectedItems` with at most one of `actualItems` on the same page, greedily by similarity. */
export function matchItems(expectedItems, actualItems, report: Report) {
  const candidates = expectedItems
    .flatMap((expected) =>
      actualItems
        .filter((actual) => actual.page === expected.page)
        .map((actual) => ({ expected, actual, score: computeSimilarity(getName(expected), getName(actual)) })),
    )
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .map((candidate) => ({
      ...candidate,
      score: candidate.score + (hasSameNumber(candidate.expected, candidate.actual) ? 0.01 : 0),
    }));
  const [missing, surplus] = [new Set<{ writeIn?: boolean; optional?: boolean }>(expectedItems), new Set(actualItems)];
  const pairs = [];
  for (const candidate of candidates.sort((a, b) => b.score - a.score)) {
    if (!missing.has(candidate.expected) || !surplus.has(candidate.actual)) continue;
    missing.delete(candidate.expected);
    surplus.delete(candidate.actual);
    pairs.push(candidate);
  }
  // A write-in input inside an option, and an item labelled as optional, need not be in the result.
  const mismatches = [
    ...[...missing].filter((item) => !item.writeIn && !item.optional).map((item) => `missed ${getName(item)}`),
    ...[...surplus].map((item) => `extra ${getName(item)}`),
  ];
  for (const message of mismatches) report(message);
  return { pairs, f1: mismatches.length === 0 ? 1 : pairs.length / (pairs.length + mismatches.length / 2) };
}

/** Returns the higher of the similarities with and without parenthesized text. */
function computeSimilarity(expected: string, actual: string): number {
  const removeParentheticals = (text: string): string => text.replace(/[(（][^)）]*[)）]/gu, '');
  return Math.max(
    computeDiceCoefficient(toAlphanumeric(expected), toAlphanumeric(actual)),
    computeDiceCoefficient(
      toAlphanumeric(removeParentheticals(expected)),
      toAlphanumeric(removeParentheticals(actual)),
    ),
  );
}

function computeDiceCoefficient(expected: string, actual: string): number {
  if (expected === '' || actual === '') return 0;
  const getBigrams = (text: string): string[] =>
    text.length === 1
      ? [text]
      : text
          .split('')
          .slice(1)
          .map((letter, i) => text[i] + letter);
  const [a, b] = [
    getBigrams(expected),
    getBigrams(expected.length < CAPTION_PREFIX_LENGTH ? actual : actual.slice(0, expected.length)),
  ];
  return (2 * (a.length - subtractMultiset(a, b).length)) / (a.length + b.length);
}

export const suite: Suite = {
  directories: ['forms'],
  score: scoreForms,
  development: {
    floors: {
      sectionF1: 0.78,
      fieldF1: 0.91,
      fieldF1Flat: 0.88,
      typeAccuracy: 0.94,
      numberAccuracy: 0.91,
      optionRecall: 0.86,
      hintRecall: 0.82,
      hintOnField: 0.6,
    },
    ceilings: { captionsAmongHints: 0.05, formsBelowHalf: 0 },
  },
  validation: {
    floors: {
      sectionF1: 0.73,
      fieldF1: 0.82,
      fieldF1Flat: 0.75,
      typeAccuracy: 0.91,
      numberAccuracy: 0.96,
      optionRecall: 0.68,
      hintRecall: 0.62,
      hintOnField: 0.3,
    },
    ceilings: { captionsAmongHints: 0.07, formsBelowHalf: 0 },
  },
};
