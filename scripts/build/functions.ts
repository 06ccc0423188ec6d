import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { buildBundle, DIST_DIRECTORY, ROOT_DIRECTORY, SCRIPT_BUILD_OPTIONS } from './bundle.ts';
import { copyReader } from './reader.ts';

const PDF_READING_FUNCTIONS = ['worker', 'convert'];

/**
 * Builds a self-contained directory for each Lambda function. The AWS SDK is bundled, so that the tested version is
 * deployed.
 */
export async function buildFunctions(): Promise<void> {
  const outputDirectory = join(DIST_DIRECTORY, 'functions');
  const names = (await readdir(join(ROOT_DIRECTORY, 'functions'))).map((file) => basename(file, '.ts'));
  await rm(outputDirectory, { recursive: true, force: true });
  await buildBundle({
    ...SCRIPT_BUILD_OPTIONS,
    entryPoints: Object.fromEntries(names.map((name) => [`${name}/index`, `functions/${name}.ts`])),
    outdir: outputDirectory,
    // Node suppresses some deprecation warnings for code in node_modules, but cannot recognize that code in a bundle.
    banner: { js: `${SCRIPT_BUILD_OPTIONS.banner?.js} process.noDeprecation = true;` },
    // Identifiers are not minified, so that logged stack traces are readable.
    minifyWhitespace: true,
    minifySyntax: true,
  });
  await Promise.all(PDF_READING_FUNCTIONS.map((name) => copyReader(join(outputDirectory, name))));
}
