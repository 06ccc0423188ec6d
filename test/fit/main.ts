/**
 * usage: npm run fit -- DIR [--only tables,forms] [--ablate]
 *
 * Fits the weights of each task in `tasks/` on the labelled PDFs in DIR and on generated ones, and writes them to `lib`.
 * A task is a module that exports `fit(options: FitOptions)`.
 */
import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, ablate: { type: 'boolean', default: false } },
});
const tasks =
  values.only?.split(',') ?? readdirSync(new URL('tasks', import.meta.url)).map((file) => basename(file, '.ts'));
for (const task of tasks) {
  const { fit } = await import(`./tasks/${task}.ts`);
  await fit({ corpusDirectory: resolve(positionals[0] ?? '.'), ablate: values.ablate });
}
