/** Fits the classifier of the characters that the OCR network's alphabet lacks, on rendered and degraded text. */
import { readFileSync, writeFileSync } from 'node:fs';
import { countMatches } from '../../../lib/core/collections/statistics.ts';
import { EXTRA_ALPHABET } from '../../../lib/sources/ocr/network/extra-characters.ts';
import { loadNetwork } from '../../../lib/sources/ocr/network/network.ts';
import { generatePdf, samplePdf } from '../accents/samples.ts';
import { type Example, fitSoftmax, predictClass } from '../accents/softmax-regression.ts';
import { listTrainingDocuments } from '../corpus.ts';
import type { FitOptions } from '../fit-model.ts';
import { Random } from '../random.ts';

const MODEL_URL = new URL('../../../lib/sources/ocr/network/extra-characters.json', import.meta.url);
const GENERATED_PAGE_COUNT = 36;
const SUITES = ['forms', 'invoices', 'statements', 'joins'];
/** Samples per page. A labelled document has fewer, so that many fonts are seen. */
const SAMPLE_COUNTS = { generated: 54, accented: 21, other: 9 };
/** Every document at this interval is left out of the fit, to measure it. */
const HOLD_OUT_INTERVAL = 5;

export async function fit({ corpusDirectory }: FitOptions): Promise<void> {
  const [network, random] = [await loadNetwork(), new Random(1)];
  const [training, heldOut]: Example[][] = [[], []];
  async function addExamples(examples: Example[], pdf: Uint8Array, sampleCount: number): Promise<void> {
    for await (const { pixels, labels } of samplePdf(pdf, EXTRA_ALPHABET, sampleCount, random)) {
      const { values, channelCount } = network.extractFeatures(pixels);
      for (const [step, label] of labels.entries()) {
        const features = values.subarray(step * channelCount, (step + 1) * channelCount);
        if (label !== undefined) examples.push({ features, classIndex: label ? EXTRA_ALPHABET.indexOf(label) + 1 : 0 });
      }
    }
  }
  for (let i = 0; i < GENERATED_PAGE_COUNT; i++)
    await addExamples(training, await generatePdf(EXTRA_ALPHABET, random), SAMPLE_COUNTS.generated);
  const documents = SUITES.flatMap((suite) => listTrainingDocuments(corpusDirectory, suite));
  for (const [index, { name, path }] of documents.entries()) {
    const sampleCount = SAMPLE_COUNTS[/^(de|fr|es|at|ch)/.test(name) ? 'accented' : 'other'];
    await addExamples(index % HOLD_OUT_INTERVAL === 0 ? heldOut : training, readFileSync(path), sampleCount);
  }

  const model = fitSoftmax(training, EXTRA_ALPHABET.length + 1, random);
  for (const [name, examples] of Map.groupBy(heldOut, ({ classIndex }) => (classIndex > 0 ? 'extra' : 'other'))) {
    const rightCount = countMatches(
      examples,
      ({ features, classIndex }) => predictClass(model, features) === classIndex,
    );
    console.log(`accents: ${rightCount} of ${examples.length} held-out steps of ${name} characters are right`);
  }
  const weights = model.weights.map(({ buffer }) => new Uint8Array(buffer).toBase64());
  writeFileSync(
    MODEL_URL,
    `${JSON.stringify({ biases: model.biases.map((bias) => +bias.toFixed(3)), weights }, null, 2)}\n`,
  );
}
