import { readFileSync } from 'node:fs';
import { readPage } from '../../../lib/core/read-page.ts';
import { toResult } from '../../../lib/output/to-result.ts';
import { suite } from '../../bench/accuracy/suites/forms.ts';
import { assemblePages } from '../../pdf-builder/results.ts';
import { listTrainingDocuments } from '../corpus.ts';
import type { FitOptions } from '../fit-model.ts';
import { fitDetection } from '../forms/fit-detection.ts';
import { fitReader } from '../forms/fit-reader.ts';
import { generateFormSamples, getPublisher, loadFormSamples, loadReportSamples, readPages } from '../forms/samples.ts';
import { TreeFitter } from '../tree-fitter.ts';

/** Fits every model of the form reader, and prints the scores of the forms suite with each publisher left out. */
export async function fit({ corpusDirectory }: FitOptions): Promise<void> {
  const samples = [
    ...(await loadFormSamples(corpusDirectory)),
    ...(await generateFormSamples()),
    ...(await loadReportSamples(corpusDirectory)),
  ];
  const fitter = new TreeFitter(samples.map(({ group }) => group));
  fitReader(
    fitter,
    samples.filter(({ labels }) => labels),
  );
  fitDetection(fitter, samples);

  const results = [];
  for (const { name, path, labels } of listTrainingDocuments(corpusDirectory, 'forms')) {
    const contents = await readPages(new Uint8Array(readFileSync(path)), name);
    const result = fitter.withHeldOutModels(getPublisher(name), () =>
      toResult(assemblePages(contents.map((content) => readPage(content)))),
    );
    results.push({ name, labels, result });
  }
  console.log(
    'forms, cross-validated:',
    suite.score(results, () => {}),
  );
}
