/**
 * usage: npm run bench:accuracy -- DIR [--only tables,joins] [--verbose]
 *
 * Converts the labelled PDFs in DIR with the built CLI and scores the results. DIR has a directory for each suite, or
 * is itself one. Exits with status 1 if a metric is below its floor or above its ceiling.
 * Validation documents are scored apart, and --verbose reports nothing about them.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Metrics, Sample, Suite, Thresholds } from './accuracy/metrics.ts';

/** Stands in for the result of a file that failed to convert, which therefore scores zero. */
const EMPTY_RESULT = { lines: [], sections: [], fields: [], tables: [], records: [], checks: [], warnings: [] };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, verbose: { type: 'boolean' } },
});
const root = resolve(positionals[0] ?? '.');
using tempDirectory = mkdtempDisposableSync(join(tmpdir(), 'sheetlift-accuracy-'));
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

/** Converts the PDFs in `directory` with `flags`, once for all suites, and returns the results with their labels. */
function loadSamples(directory: string, flags: readonly string[] = []): Sample[] {
  const outputDirectory = join(tempDirectory.path, encodeURIComponent(basename(directory) + flags.join('')));
  const command = ['dist/sheetlift.js', 'convert', directory, '--out', outputDirectory, '--format', 'json', ...flags];
  if (!existsSync(outputDirectory)) spawnSync(process.execPath, command, { stdio: 'ignore' });
  return readdirSync(directory)
    .filter((name) => name.endsWith('.pdf'))
    .map((name) => {
      const resultPath = join(outputDirectory, `${name}.json`);
      return {
        name,
        path: join(directory, name),
        labels: readJson(join(directory, name.replace(/pdf$/, 'json'))),
        result: existsSync(resultPath) ? readJson(resultPath) : EMPTY_RESULT,
      };
    });
}

function findSuiteDirectories(name: string, { directories }: Suite): string[] {
  if (directories.includes(basename(root)) || (options.only === name && !existsSync(join(root, directories[0]))))
    return [root];
  return directories.map((directory) => join(root, directory)).filter((directory) => existsSync(directory));
}

function printMetrics(title: string, metrics: Metrics, { floors, ceilings }: Thresholds = {}): void {
  const entries = Object.entries(metrics).map(([metric, value]) => [metric, Number(value.toFixed(3))] as const);
  console.log(title.padEnd(24), entries.map((entry) => entry.join(' ')).join(', '));
  for (const [metric, value] of entries) {
    const [floor = -Infinity, ceiling = Infinity] = [floors?.[metric], ceilings?.[metric]];
    if (value >= floor && value <= ceiling) continue;
    console.error(`${title}: ${metric} is ${value}, and the threshold is ${value < floor ? floor : ceiling}`);
    process.exitCode = 1;
  }
}

const suiteNames =
  options.only?.split(',') ??
  readdirSync(new URL('accuracy/suites', import.meta.url)).map((file) => basename(file, '.ts'));
let sampleCount = 0;
for (const name of suiteNames) {
  const { suite }: { suite: Suite } = await import(`./accuracy/suites/${name}.ts`);
  const samples = findSuiteDirectories(name, suite).flatMap((directory) => loadSamples(directory, suite.flags));
  const { development, validation } = Object.groupBy(samples, ({ labels }) => labels.split ?? 'development');
  const report = (message: string) => options.verbose && console.log(`  ${message}`);
  if (development) printMetrics(name, await suite.score(development, report), suite.development);
  if (validation) printMetrics(`${name} (validation)`, await suite.score(validation, () => {}), suite.validation);
  sampleCount += samples.length;
}
if (sampleCount === 0) throw new Error(`${root} has no labelled directory. Name its suite with --only.`);
