import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { FORMATS } from '../convert/write-outputs.ts';
import { OCR_MODES } from '../core/model/page-options.ts';
import { runConvertCommand } from './convert.ts';
import {
  collectValues,
  createIntegerParser,
  LANGUAGES,
  parseFormats,
  parseLanguage,
  parseWorkbookPath,
} from './flag-values.ts';
import { sanitizeForTerminal, toFailure } from './messages.ts';
import { UsageError } from './usage-error.ts';

const USAGE_EXIT_STATUS = 2;

const MAX_THREAD_COUNT = 256;
/** `serve` also binds the next two ports. */
const MAX_BASE_PORT = 65_533;
/** One week, after which the stack's queue has discarded the upload's message. */
const MAX_TIMEOUT_SECONDS = 604_800;

/** Runs the command line `args`. Returns the exit status. */
export async function runCli(args: readonly string[]): Promise<number> {
  let exitStatus = 0;
  try {
    const program = createProgram((commandStatus) => {
      exitStatus = commandStatus;
    });
    assertCommandIsNotPath(program, args[0]);
    await program.parseAsync(args, { from: 'user' });
    return exitStatus;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_EXIT_STATUS;
    // Compare by `name`: the commands that load AWS code are separate bundles with their own copies of the error
    // classes.
    const { name, message, code } = error as NodeJS.ErrnoException;
    if (name !== 'UsageError' && name !== 'SheetliftError') {
      console.error(sanitizeForTerminal(`error: ${toFailure(error).message}`));
      return 1;
    }
    console.error(sanitizeForTerminal(`error${code ? ` (${code})` : ''}: ${message}`));
    return name === 'UsageError' || code === 'bad-options' ? USAGE_EXIT_STATUS : 1;
  }
}

/** Throws an error that suggests `convert` if the first argument, `name`, is a path instead of a command. */
function assertCommandIsNotPath(program: Command, name = ''): void {
  if (name === 'help' || program.commands.some((command) => command.name() === name)) return;
  if (/\.pdf$/i.test(name) || existsSync(name))
    throw new UsageError(`${name} is not a command. Did you mean "sheetlift convert ${name}"?`);
}

function createProgram(setExitStatus: (status: number) => void): Command {
  const manifest = createRequire(import.meta.url)('sheetlift/package.json');
  const program = new Command('sheetlift')
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();

  program
    .command('convert')
    .description('convert PDFs on this machine')
    .argument('[file|directory...]', 'PDFs, or directories to search (default: "input_dir" in config.json)')
    .option('--out <dir>', 'the output directory (default: that of each PDF)')
    .option('--format <list>', `any of ${FORMATS.join(',')} (default: xlsx)`, parseFormats)
    .option('--pages <ranges>', 'the pages to read, such as 1-3,7')
    .addOption(new Option('--password <text>', 'the password of encrypted PDFs').env('SHEETLIFT_PASSWORD'))
    .option('--locale <tag>', 'how numbers and dates are printed, such as de-DE')
    .addOption(
      new Option('--lang <language>', "the language of the workbook's labels")
        .choices(LANGUAGES)
        .argParser(parseLanguage),
    )
    .option(
      '--template <file>',
      'extract typed records with this template, builtin:bank-statement or builtin:invoice; may be repeated',
      collectValues,
    )
    .option(
      '--combine <file.xlsx>',
      'combine the records, or the tables and fields, of all PDFs in one workbook',
      parseWorkbookPath,
    )
    .addOption(
      new Option('--ocr <mode>', 'when to read pages by OCR (default: auto, for scans and pictures of tables)').choices(
        OCR_MODES,
      ),
    )
    .option('--overrides <file>', 'correct tables, joins and cells as this file says')
    .option('--no-join', 'do not join tables across pages')
    .option('--config <file>', 'read options from this file (default: config.json)')
    .option(
      '--jobs <n>',
      'the maximum number of threads (default: one per core, up to 4)',
      createIntegerParser(1, MAX_THREAD_COUNT),
    )
    .action(async (paths, flags) => setExitStatus(await runConvertCommand(paths, flags)));

  program
    .command('template')
    .description('print a template to start from, made of what a PDF has')
    .argument('<file>', 'a PDF of the kind that the template is for')
    .addOption(
      new Option('--kind <kind>', 'for the rows of a table, or for labelled values').choices(['rows', 'pairs']),
    )
    .option('--pages <ranges>', 'the pages to read, such as 1-3,7')
    .addOption(new Option('--password <text>', 'the password of an encrypted PDF').env('SHEETLIFT_PASSWORD'))
    .action(async (path, flags) =>
      setExitStatus(await (await import('./template.ts')).runTemplateCommand(path, flags)),
    );

  program
    .command('serve')
    .description('run the whole service on this machine: buckets, API and web page')
    .argument('[file|directory...]', 'PDFs to send through it, or directories to search')
    .option('--out <dir>', 'the output directory (default: that of each PDF)')
    .option(
      '--port <n>',
      'the first of three ports; 0 picks free ones (default: 4580)',
      createIntegerParser(0, MAX_BASE_PORT),
    )
    .option('--json', 'print the addresses as a line of JSON')
    .action(async (paths, flags) => setExitStatus(await (await import('./serve.ts')).runServeCommand(paths, flags)));

  program
    .command('submit')
    .description('convert PDFs on a stack, deployed or local')
    .argument('<file|directory...>', 'PDFs, or directories to search')
    .requiredOption('--input-bucket <name>', "the stack's input bucket")
    .requiredOption('--output-bucket <name>', "the stack's output bucket")
    .option('--out <dir>', 'the output directory (default: that of each PDF)')
    .option('--prefix <prefix>', 'the key prefix for the uploads')
    .option('--overwrite', 'replace a different PDF of the same name on the stack, and its results')
    .option(
      '--timeout <seconds>',
      'the timeout for each file (default: 3600)',
      createIntegerParser(1, MAX_TIMEOUT_SECONDS),
    )
    .action(async (paths, flags) => setExitStatus(await (await import('./submit.ts')).runSubmitCommand(paths, flags)));

  return program;
}
