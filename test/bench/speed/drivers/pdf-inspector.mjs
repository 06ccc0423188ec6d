// usage: pdf-inspector.mjs PACKAGE_PATH OUT_FILE PDF...: extracts each page as Markdown, its output format for tables.
import { appendFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const [packagePath, outFile, ...paths] = process.argv.slice(2);
const inspector = createRequire(import.meta.url)(packagePath);
for (const path of paths) appendFileSync(outFile, JSON.stringify(inspector.extractPagesMarkdown(readFileSync(path))));
