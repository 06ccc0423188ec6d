import { readFileSync } from 'node:fs';
import { findHeadingTags } from '../../../lib/core/detect/headings/heading-context.ts';
import { type Box, containsCentre } from '../../../lib/core/geometry/box.ts';
import type { PageContent } from '../../../lib/core/model/page-content.ts';
import { toComparisonKey } from '../../../lib/core/text/cell-text.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { listTrainingDocuments } from '../corpus.ts';
import type { Example } from '../regression.ts';
import { generateDocument } from './generate-document.ts';

/** A document whose headings are known, by their text or by their box. */
export interface Sample {
  readonly group: string;
  readonly contents: readonly PageContent[];
  readonly headings: readonly { readonly page: number; readonly text?: string; readonly box?: Box }[];
  /** The weight of an example that is a heading, and of one that is not. */
  readonly weights: readonly [number, number];
}

const GENERATED_DOCUMENT_COUNT = 700;
const LABELLED_WEIGHTS = [4, 4] as const;
/** Authors leave many headings untagged, so the absence of a tag is a weak label. */
const TAGGED_WEIGHTS = [1, 0.3] as const;
/** A document with fewer heading tags does not tag its headings. */
const MIN_HEADING_TAG_COUNT = 2;
const MAX_PAGE_COUNT = 40;

async function readContents(data: Uint8Array): Promise<PageContent[]> {
  using pdf = await openPdf(new Uint8Array(data), { name: 'sample.pdf' });
  const contents = [];
  for (let page = 1; page <= Math.min(pdf.pageCount, MAX_PAGE_COUNT); page++) contents.push(await pdf.draw(page));
  return contents;
}

/** Yields labelled pages, tagged documents with their tags as labels, and generated documents. */
export async function* readSamples(corpusDirectory: string): AsyncGenerator<Sample> {
  for (const { path, labels } of listTrainingDocuments(corpusDirectory, 'layout')) {
    const contents = await readContents(readFileSync(path));
    const headings = labels.headings.map((text: string) => ({ page: 1, text }));
    // The labels name no publisher, but the pages of one publisher have one size.
    yield { group: `layout ${contents[0].width.toFixed(2)}`, contents, headings, weights: LABELLED_WEIGHTS };
  }
  for (const suite of ['forms', 'invoices', 'joins', 'long', 'statements', 'tables']) {
    for (const { name, path } of listTrainingDocuments(corpusDirectory, suite)) {
      const contents = await readContents(readFileSync(path));
      const headings = contents.flatMap(({ number, tags = [] }) =>
        findHeadingTags(tags).map((box) => ({ page: number, box })),
      );
      const untagged = contents.map((content) => ({ ...content, tags: [], artifacts: [] }));
      if (headings.length >= MIN_HEADING_TAG_COUNT)
        yield { group: `tagged ${name}`, contents: untagged, headings, weights: TAGGED_WEIGHTS };
    }
  }
  for (let seed = 0; seed < GENERATED_DOCUMENT_COUNT; seed++) {
    const { pdf, headings } = await generateDocument(seed);
    yield { group: `generated ${seed}`, contents: await readContents(pdf), headings, weights: [1, 1] };
  }
}

/** Labels the block with `text` and `box`. It is a heading if it lies in one's box, or has half of one's text. */
export function labelBlock(sample: Sample, page: number, text: string, box: Box): Omit<Example, 'values'> {
  const key = toComparisonKey(text);
  const label = sample.headings.some((heading) => {
    if (heading.page !== page) return false;
    if (heading.box) return containsCentre(heading.box, box);
    const headingKey = toComparisonKey(heading.text);
    return headingKey.includes(key) && 2 * key.length >= headingKey.length;
  });
  return { label, group: sample.group, weight: sample.weights[label ? 0 : 1] };
}
