import { type AssemblyInput, assemble } from '../core/assemble-document.ts';
import type { Fingerprint } from '../core/model/fingerprint.ts';
import type { Result } from '../core/model/result.ts';
import { countResults, type ResultCounts } from '../core/model/result-counts.ts';
import type { Template } from '../core/model/template.ts';
import { buildFingerprint } from '../core/page/fingerprint/fingerprint.ts';
import { suggestTemplate } from '../core/records/suggest-template.ts';
import { toResult } from '../output/to-result.ts';
import { type CombinedPart, extractCombinedPart } from './combined-part.ts';
import { createPageReader, readSpooledJson, type SpoolSnapshot } from './page-spool.ts';
import { type OutputPaths, writeOutputs } from './write-outputs.ts';

/** The output of the page stage, as data that can be posted to a thread. */
export interface DocumentInput extends Omit<AssemblyInput, 'pages' | 'fingerprints'> {
  readonly pages: SpoolSnapshot;
  /** A fingerprint that is `null` is rebuilt from its page. */
  readonly fingerprints: SpoolSnapshot;
}

/** What to produce from a document. Each key other than `paths` requests the `RequestedValues` key of that name. */
export interface OutputRequest {
  readonly paths?: OutputPaths;
  readonly result?: true;
  readonly counts?: true;
  readonly combinedPart?: { readonly fileName: string } | undefined;
  readonly template?: { readonly name: string; readonly kind: Template['kind'] | undefined };
}

interface RequestedValues {
  readonly result: Result;
  readonly counts: ResultCounts;
  readonly combinedPart: CombinedPart | undefined;
  readonly template: Template | undefined;
}

/** A result's metadata, without its content. */
export type Summary = Pick<Result, 'complete' | 'source' | 'warnings'>;

export type DocumentOutput<Request extends OutputRequest> = Summary &
  Pick<RequestedValues, keyof Request & keyof RequestedValues>;

/** Assembles the document, writes `request.paths`, and returns the requested values. */
export async function runDocumentStage<Request extends OutputRequest>(
  input: DocumentInput,
  request: Request,
): Promise<DocumentOutput<Request>> {
  const pages = createPageReader(input.pages);
  const fingerprints = Iterator.from(pages.numbers).map(
    (number): Fingerprint =>
      JSON.parse(readSpooledJson(input.fingerprints, number)) ?? buildFingerprint(pages.get(number)),
  );
  const document = assemble({ ...input, pages, fingerprints });
  const { paths = {}, result, counts, combinedPart, template } = request;
  await writeOutputs(document, paths, input.options);
  const { complete, source, warnings } = document;
  const values: Partial<RequestedValues> = {
    ...(result && { result: toResult(document) }),
    ...(counts && { counts: countResults(document) }),
    ...(combinedPart && { combinedPart: extractCombinedPart(document, combinedPart.fileName) }),
    ...(template && { template: suggestTemplate(document, template.name, template.kind) }),
  };
  return { complete, source, warnings, ...values } as DocumentOutput<Request>;
}
