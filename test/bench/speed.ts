/**
 * usage: npm run bench -- [DIR] [--peers DIR] [--only long,cold] [--runs N]
 *
 * Times the built CLI and the installed peer tools on the PDFs in DIR and on generated ones. If DIR has the
 * subdirectories long, tables and forms, each is the input of its own trial.
 */
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import * as fixtures from './speed/documents.ts';
import { measureTasks, type Usage } from './speed/measure.ts';
import { findPeers } from './speed/peers.ts';
import { type Target, TRIALS } from './speed/trials.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { peers: { type: 'string' }, only: { type: 'string' }, runs: { type: 'string' } },
});

const [corpusDirectory] = positionals;
const findCorpusDirectory = (subdirectory: string): string | undefined =>
  corpusDirectory && [resolve(corpusDirectory, subdirectory), resolve(corpusDirectory)].find(existsSync);
if (corpusDirectory && !existsSync(corpusDirectory)) throw new Error(`${corpusDirectory} does not exist.`);

const inputs = {
  long: findCorpusDirectory('long') ?? (await fixtures.generateLedger(500)),
  small: findCorpusDirectory('tables') ?? (await fixtures.generateStatements(34)),
  forms: findCorpusDirectory('forms') ?? (await fixtures.generateForms(15)),
  peers: findPeers(values.peers),
};

function formatUsage(name: string, { wall, cpu, megabytes }: Usage): string {
  const columns = [
    `${wall.toFixed(2)} s wall`,
    cpu && `${cpu.toFixed(2)} s CPU`,
    megabytes && `${megabytes.toFixed()} MB`,
  ];
  return `  ${name.padEnd(26)}${columns.map((value) => (value ?? '').padStart(15)).join('')}`;
}

function formatTarget({ metric, task, baseline, max }: Target, usages: Record<string, Usage>): string {
  const title = `  → ${metric}: ${task}${baseline ? ` / ${baseline}` : ''}`.padEnd(62);
  if (baseline && !usages[baseline]) return `${title}not installed`;
  if (usages[task][metric] === undefined) return `${title}not known on this system`;
  const value = usages[task][metric] / (baseline ? usages[baseline][metric] : 1);
  const status = max ? `  ${value <= max ? 'met' : 'MISSED'}, at most ${+max.toFixed(3)}` : '';
  return `${title}${value.toFixed(baseline ? 3 : 0).padStart(7)}${status}`;
}

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of values.only?.split(',') ?? Object.keys(TRIALS)) {
  if (!TRIALS[name]) throw new Error(`There is no trial "${name}". The trials are ${Object.keys(TRIALS).join(', ')}.`);
  const { tasks, targets, runCount = 3 } = await TRIALS[name](inputs);
  const usages = await measureTasks(tasks, Number(values.runs ?? runCount));
  console.log(`\n${name}`);
  for (const [taskName, usage] of Object.entries(usages)) console.log(formatUsage(taskName, usage));
  for (const target of targets) console.log(formatTarget(target, usages));
}
