import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLI_PATH } from '../../cli/command.ts';
import * as fixtures from './documents.ts';
import { createCliTask, createNodeTask, getDriverPath, type Task } from './measure.ts';
import type { Peers } from './peers.ts';
import { createApiTask, createBucketTask } from './service.ts';

export interface TrialInputs {
  /** Directories of long documents, small documents and forms. */
  readonly long: string;
  readonly small: string;
  readonly forms: string;
  readonly peers: Peers;
}

/** A bound on the `metric` of `task`, divided by that of `baseline`. Without `baseline`, the bound is absolute. */
export interface Target {
  readonly metric: 'wall' | 'cpu' | 'megabytes';
  readonly task: string;
  readonly baseline?: string;
  readonly max?: number;
}

export interface Trial {
  readonly tasks: Record<string, Task>;
  readonly targets: readonly Target[];
  readonly runCount?: number;
}

const TEMPLATE = fileURLToPath(new URL('../../../examples/bookings.template.json', import.meta.url));
const PAIRS_TEMPLATE = fileURLToPath(new URL('terms.template.json', import.meta.url));

const listPdfs = (directory: string): string[] =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.pdf$/i.test(name))
    .map((name) => join(directory, name));

const createConvertTask = (directory: string, format: string, ...flags: string[]): Task =>
  createCliTask('convert', directory, '--format', format, '--ocr', 'off', ...flags);

const createPeerTasks = (peers: Peers, directory: string): Record<string, Task> =>
  Object.fromEntries(Object.entries(peers).map(([name, peer]) => [name, peer(listPdfs(directory))]));

/** Compares `size` with a tenth of it: ten times the input may take at most eleven times as long. */
async function createScalingTrial(
  unit: string,
  size: number,
  generateDocuments: (size: number) => Promise<string>,
  createTask: (directory: string) => Task = (directory) => createConvertTask(directory, 'xlsx'),
): Promise<Trial> {
  const [small, large] = [`${size / 10} ${unit}`, `${size} ${unit}`];
  return {
    tasks: {
      [small]: createTask(await generateDocuments(size / 10)),
      [large]: createTask(await generateDocuments(size)),
    },
    targets: [
      { metric: 'wall', task: large, baseline: small, max: 11 },
      { metric: 'megabytes', task: large, max: 1000 },
    ],
  };
}

export const TRIALS: Record<string, (inputs: TrialInputs) => Trial | Promise<Trial>> = {
  long: ({ long, peers }) => ({
    tasks: {
      json: createConvertTask(long, 'json'),
      'json, one thread': createConvertTask(long, 'json', '--jobs', '1'),
      xlsx: createConvertTask(long, 'xlsx'),
      csv: createConvertTask(long, 'csv'),
      library: createNodeTask(getDriverPath('library.mjs'), ...listPdfs(long)),
      ...createPeerTasks(peers, long),
    },
    targets: [
      { metric: 'cpu', task: 'json', baseline: 'pdfplumber', max: 1 / 6 },
      { metric: 'cpu', task: 'json', baseline: 'pymupdf' },
      { metric: 'cpu', task: 'json', baseline: 'pdf-inspector', max: 1.1 },
      { metric: 'cpu', task: 'json, one thread', baseline: 'pdf-inspector' },
      { metric: 'wall', task: 'json', baseline: 'pdf-inspector', max: 0.6 },
      { metric: 'wall', task: 'xlsx', baseline: 'json', max: 1.25 },
    ],
  }),

  small: ({ small, peers }) => ({
    tasks: {
      json: createConvertTask(small, 'json'),
      xlsx: createConvertTask(small, 'xlsx'),
      ...createPeerTasks(peers, small),
    },
    targets: [
      { metric: 'wall', task: 'json', baseline: 'pdfplumber', max: 1 / 3 },
      { metric: 'wall', task: 'json', baseline: 'pymupdf' },
      { metric: 'wall', task: 'json', baseline: 'pdf-inspector' },
    ],
  }),

  cold: async () => {
    const [pdf] = listPdfs(await fixtures.generateLedger(1));
    return {
      tasks: {
        json: createConvertTask(pdf, 'json'),
        xlsx: createConvertTask(pdf, 'xlsx'),
        library: createNodeTask(getDriverPath('library.mjs'), pdf),
        'bare pdf.js': createNodeTask(getDriverPath('bare-pdfjs.mjs'), pdf),
      },
      targets: ['json', 'xlsx'].map((task) => ({ metric: 'wall', task, baseline: 'bare pdf.js', max: 1.3 })),
      runCount: 10,
    };
  },

  scan: async ({ long }) => ({
    tasks: {
      '1 scanned page': createCliTask('convert', await fixtures.generateScannedLedger(1), '--format', 'json'),
      '5 scanned pages': createCliTask(
        'convert',
        await fixtures.generateScannedLedger(5),
        '--format',
        'json',
        '--jobs',
        '1',
      ),
      'long, ocr auto': createCliTask('convert', long, '--format', 'json'),
      'long, ocr off': createConvertTask(long, 'json'),
    },
    targets: [
      { metric: 'cpu', task: '5 scanned pages', max: 5 * 6 },
      { metric: 'megabytes', task: '5 scanned pages', max: 1000 },
      { metric: 'cpu', task: 'long, ocr auto', baseline: 'long, ocr off', max: 1.15 },
    ],
  }),

  forms: ({ forms }) => ({ tasks: { xlsx: createConvertTask(forms, 'xlsx') }, targets: [] }),
  ledger: () => createScalingTrial('pages', 5000, fixtures.generateLedger),
  files: () => createScalingTrial('tiny files', 2000, fixtures.generateTinyFiles),
  rules: () => createScalingTrial('rules on a page', 20_000, fixtures.generateManyRules),
  checkboxes: () => createScalingTrial('checkboxes on a page', 8000, fixtures.generateManyCheckboxes),
  merges: () => createScalingTrial('merged cells', 20_000, fixtures.generateManyMerges),
  tables: async () => ({ ...(await createScalingTrial('tables', 50_000, fixtures.generateManyTables)), runCount: 1 }),
  'long-cell': () =>
    createScalingTrial('pages in one cell', 300, fixtures.generateLongCell, (directory) =>
      createConvertTask(directory, 'json', '--template', PAIRS_TEMPLATE),
    ),
  templates: () =>
    createScalingTrial('statements', 500, fixtures.generateStatements, (directory) =>
      createConvertTask(directory, 'xlsx', '--template', TEMPLATE),
    ),
  combine: () =>
    createScalingTrial('statements', 500, fixtures.generateStatements, (directory) =>
      createNodeTask(CLI_PATH, 'convert', directory, '--template', TEMPLATE, '--combine', 'all.xlsx'),
    ),

  bucket: ({ long }) => ({
    tasks: { bucket: createBucketTask(long), convert: createConvertTask(long, 'xlsx,json') },
    targets: [{ metric: 'wall', task: 'bucket', baseline: 'convert', max: 1.5 }],
  }),

  'bucket-ledger': async () => ({
    ...(await createScalingTrial('pages', 5000, fixtures.generateLedger, createBucketTask)),
    runCount: 1,
  }),

  api: async () => {
    const [[short], [long]] = [listPdfs(await fixtures.generateLedger(1)), listPdfs(await fixtures.generateLedger(50))];
    return {
      tasks: {
        '1 call of 1 page': createApiTask(short, 1),
        '100 calls of 1 page': createApiTask(short, 100),
        '1 call of 50 pages': createApiTask(long, 1),
      },
      targets: [],
    };
  },
};
