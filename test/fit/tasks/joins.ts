import { readFileSync } from 'node:fs';
import { JOIN_MODEL } from '../../../lib/core/document/join/join-model.ts';
import { assemblePages, readPdfPages } from '../../pdf-builder/results.ts';
import { listTrainingDocuments } from '../corpus.ts';
import { type FitOptions, fitModel, observeDecisions } from '../fit-model.ts';
import { generateBreak } from '../joins/generate-break.ts';
import type { Example } from '../regression.ts';

const GENERATED_BREAK_COUNT = 1500;
const LABELLED_WEIGHT = 10;
/** A wrong join corrupts data, while a missed join is easy to repair by hand. */
const WRONG_JOIN_COST = 2;

export async function fit(options: FitOptions): Promise<void> {
  const examples: Example[] = [];
  /** Adds the last decision at each break of `pdf` that has a label in `labels`, by the page before the break. */
  async function addExamples(pdf: Uint8Array, group: string, labels: Map<number, boolean>, weight: number) {
    const pages = await readPdfPages(pdf);
    const valuesByPage = new Map<number, number[]>();
    observeDecisions(
      JOIN_MODEL,
      ({ builder }, values) => valuesByPage.set(builder.last.annotatedPage.page, values),
      () => assemblePages(pages),
    );
    for (const [page, label] of labels) {
      const values = valuesByPage.get(page);
      if (values) examples.push({ values, label, group, weight: label ? weight : WRONG_JOIN_COST * weight });
    }
  }
  for (const { name, path, labels } of listTrainingDocuments(options.corpusDirectory, 'joins')) {
    const breaks = new Map<number, boolean>(labels.breaks.map(({ after, continues }) => [after, continues]));
    await addExamples(new Uint8Array(readFileSync(path)), name, breaks, LABELLED_WEIGHT);
  }
  for (let seed = 0; seed < GENERATED_BREAK_COUNT; seed++) {
    const { pdf, continues } = await generateBreak(seed);
    await addExamples(pdf, `generated ${seed}`, new Map([[1, continues]]), 1);
  }
  fitModel(JOIN_MODEL, examples, 'lib/core/document/join/join-weights.json', { ...options, penalty: 0.1 });
}
