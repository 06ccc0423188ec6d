import { HEADING_MODEL } from '../../../lib/core/detect/headings/heading-model.ts';
import { SECTION_MODEL } from '../../../lib/core/document/outline/section-model.ts';
import { readPage } from '../../../lib/core/read-page.ts';
import { assemblePages } from '../../pdf-builder/results.ts';
import { type FitOptions, fitModel, observeDecisions } from '../fit-model.ts';
import { labelBlock, readSamples } from '../headings/samples.ts';
import type { Example } from '../regression.ts';

/** Fits the page's model, and then the document's, whose input it is. */
export async function fit(options: FitOptions): Promise<void> {
  const pageExamples: Example[] = [];
  for await (const sample of readSamples(options.corpusDirectory)) {
    observeDecisions(
      HEADING_MODEL,
      ({ page, text, block }, values) =>
        pageExamples.push({ values, ...labelBlock(sample, page.layout.number, text, block) }),
      () => sample.contents.map((content) => readPage(content)),
    );
  }
  fitModel(HEADING_MODEL, pageExamples, 'lib/core/detect/headings/heading-weights.json', { ...options, penalty: 3 });

  const documentExamples: Example[] = [];
  for await (const sample of readSamples(options.corpusDirectory)) {
    observeDecisions(
      SECTION_MODEL,
      ({ page, heading }, values) =>
        documentExamples.push({ values, ...labelBlock(sample, page.number, heading.printedTitle, heading) }),
      () => assemblePages(sample.contents.map((content) => readPage(content))),
    );
  }
  fitModel(SECTION_MODEL, documentExamples, 'lib/core/document/outline/section-weights.json', options);
}
