import type { Options } from '../core/model/options.ts';
import { getPageOptions } from '../core/model/page-options.ts';
import type { DocumentInput } from './document-stage.ts';
import { PageSpool } from './page-spool.ts';
import type { PageWorkerPool, PdfFile, ReadRequest } from './page-worker-pool.ts';

/** Runs the page stage. Returns the input of `PageWorkerPool.assemble`, which is valid until it is disposed. */
export async function readDocument(
  workerPool: PageWorkerPool,
  file: PdfFile,
  options: Options,
  readOptions: Partial<Omit<ReadRequest, 'pages'>> = {},
): Promise<DocumentInput & Disposable> {
  using resources = new DisposableStack();
  const pages = resources.use(new PageSpool());
  const fingerprints = resources.use(new PageSpool());
  const source = await workerPool.read(
    { ...file, password: file.password ?? options.password },
    {
      ...readOptions,
      pages: options.pages,
      pageOptions: { ...getPageOptions(options), ...readOptions.pageOptions },
      onPage: (page) => {
        pages.add(page);
        fingerprints.add({ number: page.number, json: JSON.stringify(page.fingerprint) });
        readOptions.onPage?.(page);
      },
    },
  );
  const ownedResources = resources.move();
  return {
    source,
    pages: pages.getSnapshot(),
    fingerprints: fingerprints.getSnapshot(),
    options,
    [Symbol.dispose]: () => ownedResources.dispose(),
  };
}
