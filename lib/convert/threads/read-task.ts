import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { debuglog } from 'node:util';
import { SheetliftError } from '../../core/model/errors.ts';
import { MAX_PAGE_COUNT } from '../../core/model/limits.ts';
import type { PageContent } from '../../core/model/page-content.ts';
import type { PageOptions } from '../../core/model/page-options.ts';
import { selectPages } from '../../core/model/page-selection.ts';
import { readPage } from '../../core/read-page.ts';
import { renderPageSvg } from '../../output/page-svg.ts';
import { createOcrSource, type OcrSource } from '../../sources/ocr/ocr-source.ts';
import { openPdf, type Pdf } from '../../sources/pdf/open-pdf.ts';
import { NO_PAGE, type ReadTask, type SerializedPage, type SharedCounter, type WorkerMessage } from './protocol.ts';
import { createFailedPage, serializePage } from './serialize-page.ts';

const debug = debuglog('sheetlift');

class OcrDeferredError extends Error {}

type PostMessage = (message: WorkerMessage) => void;

/** Runs the page stage for `task` in one thread. The last message is `done` or `failed`. Never throws. */
export async function runReadTask(task: ReadTask, currentPage: SharedCounter, postMessage: PostMessage): Promise<void> {
  try {
    await readPages(task, currentPage, postMessage);
    postMessage({ kind: 'done' });
  } catch (error) {
    debug('%O', error);
    const { code, message } =
      error instanceof SheetliftError
        ? error
        : new SheetliftError('internal', `${task.file.name} could not be read (${error}). Please report this.`);
    postMessage({ kind: 'failed', code, message });
  }
}

async function readPages(
  { file, pages, pageOptions, svg, claimedPageCount }: ReadTask,
  currentPage: SharedCounter,
  postMessage: PostMessage,
): Promise<void> {
  const bytes = typeof file.data === 'string' ? readFileSync(file.data) : file.data;
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  using pdf = await openPdf(bytes, file);
  using ocr = createOcrSource(bytes, {
    mode: pageOptions.ocr ?? 'auto',
    password: file.password,
    onRecognize() {
      if (pageOptions.defersOcr) throw new OcrDeferredError();
      postMessage({ kind: 'recognizing' });
    },
  });
  try {
    if (pdf.pageCount > MAX_PAGE_COUNT) {
      throw new SheetliftError(
        'too-many-pages',
        `${file.name} has ${pdf.pageCount} pages, and the limit is ${MAX_PAGE_COUNT}. Split it into smaller files.`,
      );
    }
    const source = { name: file.name, pages: pdf.pageCount, sha256 };
    const pageNumbers = selectPages(pages, source);
    postMessage({ kind: 'opened', source });

    const takeNextPage = (): number | undefined => pageNumbers[Atomics.add(claimedPageCount, 0, 1)];
    for (let number = takeNextPage(); number !== undefined; number = takeNextPage()) {
      Atomics.store(currentPage, 0, number);
      postMessage({ kind: 'page', page: await readAndSerializePage(pdf, ocr, number, pageOptions, svg) });
    }
  } finally {
    Atomics.store(currentPage, 0, NO_PAGE);
  }
}

async function readAndSerializePage(
  pdf: Pdf,
  ocr: OcrSource,
  number: number,
  options: PageOptions,
  svg: boolean,
): Promise<SerializedPage> {
  let pageContent: PageContent | undefined;
  try {
    pageContent = await pdf.draw(number);
    pageContent = await ocr.completePage(pageContent);
    const page = readPage(pageContent, options);
    return svg ? { ...serializePage(page), svg: renderPageSvg(pageContent, page) } : serializePage(page);
  } catch (error) {
    if (error instanceof OcrDeferredError)
      return { ...createFailedPage(number, 'resource-limit', 'it needs OCR'), needsOcr: true };
    debug('%O', error);
    if (error instanceof SheetliftError) throw error;
    return pageContent
      ? createFailedPage(number, 'internal', `sheetlift failed on it (${error})`)
      : createFailedPage(number, 'damaged', 'it is damaged');
  }
}
