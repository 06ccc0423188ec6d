/** Writes the PDFs in examples/ and the manual's page images. */
import { writeFile } from 'node:fs/promises';
import { buildApplicationPdf } from './application.ts';
import { renderImages } from './images.ts';
import { STATEMENT_BUILDERS } from './ledger.ts';
import { buildStatementPdf } from './statement.ts';

const examplesDirectory = new URL('../../examples/', import.meta.url);

await writeFile(new URL('statement.pdf', examplesDirectory), await buildStatementPdf());
await writeFile(new URL('antrag.pdf', examplesDirectory), await buildApplicationPdf());
for (const [name, buildPdf] of Object.entries(STATEMENT_BUILDERS))
  await writeFile(new URL(`statements/${name}`, examplesDirectory), await buildPdf());

for (const [name, svg] of Object.entries(await renderImages())) {
  await writeFile(new URL(`../docs/images/${name}.svg`, examplesDirectory), svg);
}
