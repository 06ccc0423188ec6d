import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const getBundleDirectory = (name: string) => new URL(`../../dist/functions/${name}/`, import.meta.url);

/** Returns the marker strings of exceljs and pdf.js that the file at `path` contains. They survive minification. */
const findLibraryMarkers = (path: URL) =>
  ['xl/styles.xml', 'FlateDecode'].filter((marker) => readFileSync(path).includes(marker));

it.each(['api', 'dead-letter'])('bundles %s with neither exceljs nor pdf.js', (name) => {
  expect(readdirSync(getBundleDirectory(name)).filter((file) => !file.endsWith('.cache'))).toEqual(['index.cjs']);
  expect(findLibraryMarkers(new URL('index.cjs', getBundleDirectory(name)))).toEqual([]);
});

it('bundles the worker with exceljs, and with pdf.js in its reader thread', () => {
  expect(findLibraryMarkers(new URL('index.cjs', getBundleDirectory('worker')))).toEqual(['xl/styles.xml']);
  expect(findLibraryMarkers(new URL('reader/read-task.cjs', getBundleDirectory('worker')))).toEqual(['FlateDecode']);
});
