import { groupAdjacent } from '../../../core/collections/arrays.ts';
import { getMode, minBy } from '../../../core/collections/statistics.ts';
import { isIdeographic } from '../../../core/text/line-text.ts';
import type { Candidate, Step } from '../network/network.ts';

/** A character as the network read it. */
export interface Prediction {
  readonly text: string;
  readonly probability: number;
  /** Its approximate centre in the image. */
  readonly x: number;
  /** The other candidates of the step at which it is most probable. */
  readonly alternatives: readonly Candidate[];
}

type GetX = (step: number) => number;

/** The evidence that is needed to add an accent, to replace a certain digit or ideograph, and otherwise. */
const MIN_EVIDENCE = { accent: 0.5, contested: 1.7, other: 1 };
const MIN_CERTAIN_PROBABILITY = 0.95;
/** What the network reads at an extra character is at most this far from that character's steps. */
const MAX_OFFSET_STEPS = { baseLetter: 1.6, ideograph: 3, other: 0.6 };

/** Returns the characters of `steps`. `getX` gives the centre of a step in the image. */
export function decodeSteps(steps: readonly Step[], getX: GetX): Prediction[] {
  const predictions = new Set(decodeGreedily(steps, getX));
  const accepted: Prediction[] = [];
  for (const extra of findExtraCharacters(steps)) {
    const { text, probability, evidence, firstStep, lastStep } = extra;
    const x = getX((firstStep + lastStep) / 2);
    const findNear = (offset: number): Prediction[] =>
      [...predictions].filter(
        (other) => other.text !== ' ' && other.x >= getX(firstStep - offset) && other.x <= getX(lastStep + offset),
      );
    const baseLetter = minBy(
      findNear(MAX_OFFSET_STEPS.baseLetter).filter((other) => getBaseLetter(other.text) === getBaseLetter(text)),
      (other) => Math.abs(other.x - x),
    );
    // The network may read the second stem and dot of ü as an i.
    const replaced = baseLetter
      ? [baseLetter, ...findNear(0).filter((other) => other.text === 'i' && text === 'ü')]
      : findNear(MAX_OFFSET_STEPS.other);
    // The classifier has seen few ideographs, and takes some for accented letters.
    if (/\p{L}/u.test(text) && findNear(MAX_OFFSET_STEPS.ideograph).some((other) => isIdeographic(other.text)))
      continue;
    const otherKind = replaced.some(isCertainNonLetter) ? 'contested' : 'other';
    if (evidence < MIN_EVIDENCE[baseLetter ? 'accent' : otherKind]) continue;
    for (const other of replaced) predictions.delete(other);
    accepted.push({ text, probability, x, alternatives: [] });
  }
  return [...predictions, ...accepted].sort((a, b) => a.x - b.x);
}

interface ExtraCharacter extends Candidate {
  /** The sum of its probabilities over its steps. */
  readonly evidence: number;
  readonly firstStep: number;
  readonly lastStep: number;
}

function findExtraCharacters(steps: readonly Step[]): ExtraCharacter[] {
  const getBest = (step: number): Candidate => steps[step]!.extraCandidates[0]!;
  return groupAdjacent(steps.keys(), (a, b) => getBaseLetter(getBest(a).text) === getBaseLetter(getBest(b).text))
    .filter(([step]) => getBest(step).text !== '')
    .map((run) => {
      const probabilities = run.map((step) => getBest(step).probability);
      return {
        text: getMode(
          run,
          (step) => getBest(step).text,
          (step) => getBest(step).probability,
        )!,
        probability: Math.max(...probabilities),
        evidence: probabilities.reduce((sum, probability) => sum + probability),
        firstStep: run[0],
        lastStep: run.at(-1)!,
      };
    });
}

const isCertainNonLetter = ({ text, probability }: Prediction): boolean =>
  probability >= MIN_CERTAIN_PROBABILITY && (/\d/.test(text) || isIdeographic(text));

const getBaseLetter = (text: string): string => text.normalize('NFD').charAt(0).toLowerCase();

/** Greedy CTC decoding: consecutive steps with the same best candidate are one character. */
function decodeGreedily(steps: readonly Step[], getX: GetX): Prediction[] {
  const getBest = (step: number): Candidate => steps[step]!.candidates[0]!;
  return groupAdjacent(steps.keys(), (a, b) => getBest(a).text === getBest(b).text)
    .filter(([step]) => getBest(step).text !== '')
    .map((group) => {
      const [best, ...alternatives] = steps[minBy(group, (step) => -getBest(step).probability)!]!.candidates;
      return { ...best!, alternatives, x: getX(group[0] + (group.length - 1) / 2) };
    });
}
