/** Builds dist/. Arguments select the targets, as in `npm run build -- cli`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIRECTORY } from './build/bundle.ts';
import { buildCli, buildCodeCache } from './build/cli.ts';
import { buildFunctions } from './build/functions.ts';
import { buildLibrary, buildTypes } from './build/library.ts';
import { writeLicenceNotices } from './build/licences.ts';
import { buildStack } from './build/stack.ts';
import { buildWeb } from './build/web.ts';

const TARGETS: Readonly<Record<string, () => Promise<void>>> = {
  cli: buildCli,
  cache: buildCodeCache,
  library: buildLibrary,
  functions: buildFunctions,
  stack: buildStack,
  web: buildWeb,
  types: buildTypes,
};

// In a clone, `npx sheetlift` links the package into npm's cache, which runs `prepare`. `npm ci` has already built
// dist/.
const isLinkedByNpx = process.env.npm_command === 'exec' && process.env.npm_lifecycle_event === 'prepare';
if (isLinkedByNpx && existsSync(join(DIST_DIRECTORY, 'sheetlift.js'))) process.exit();

const requestedTargets = process.argv.slice(2);
for (const name of requestedTargets.length > 0 ? requestedTargets : Object.keys(TARGETS)) {
  const buildTarget = TARGETS[name];
  if (!buildTarget)
    throw new Error(`Unknown build target "${name}". The targets are ${Object.keys(TARGETS).join(', ')}.`);
  await buildTarget();
}
// Only a full build has seen the inputs of every bundle.
if (requestedTargets.length === 0) await writeLicenceNotices();
