import { buildLayout } from '../../../lib/core/layout/build-layout.ts';
import { type FitOptions, fitModel, fitWeights } from '../fit-model.ts';
import type { Example } from '../regression.ts';
import { collectExamples } from '../tables/collect-examples.ts';
import { loadCorpusPages } from '../tables/corpus-pages.ts';
import { DECISIONS } from '../tables/decisions.ts';
import { generatePage } from '../tables/generator/generate-page.ts';
import { type LabelledPage, labelWords } from '../tables/labels.ts';

const GENERATED_PAGE_COUNT = 2400;
/** The first round follows the labels. Each later one adds the decisions that the weights so far lead to, on new pages. */
const ROUND_COUNT = 3;

export function generateLabelledPage(seed: number): LabelledPage {
  const { content, tables } = generatePage(seed);
  const layout = buildLayout(content);
  return { name: `${seed}`, group: `generated-${seed % 50}`, layout, labels: labelWords(layout, tables), weight: 1 };
}

export async function fit(options: FitOptions): Promise<void> {
  const corpusPages = await loadCorpusPages(options.corpusDirectory);
  const examples = new Map<string, Example[]>();
  const pagesPerRound = GENERATED_PAGE_COUNT / ROUND_COUNT;
  for (let round = 0; round < ROUND_COUNT; round++) {
    const generatedPages = Array.from({ length: pagesPerRound }, (_, index) =>
      generateLabelledPage(round * pagesPerRound + index),
    );
    const pages = [...generatedPages, ...corpusPages.filter(({ isPartial }) => round > 0 || !isPartial)];
    for (const [name, newExamples] of collectExamples(pages, round === 0)) {
      examples.set(name, [...(examples.get(name) ?? []), ...newExamples]);
      const { model } = DECISIONS[name];
      if (round < ROUND_COUNT - 1) Object.assign(model, { weights: fitWeights(model, examples.get(name)) });
      else fitModel(model, examples.get(name), `lib/core/detect/tables/weights/${name}.json`, options);
    }
  }
}
