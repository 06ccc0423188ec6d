import { basename } from 'node:path';
import { DEFAULT_THREAD_COUNT, PageWorkerPool } from '../convert/page-worker-pool.ts';
import { readDocument } from '../convert/read-document.ts';
import type { Template } from '../core/model/template.ts';
import { findInputs } from './find-inputs.ts';
import { sanitizeForTerminal } from './messages.ts';
import { type ReadFlags, resolveSettings } from './settings.ts';
import { UsageError } from './usage-error.ts';

export interface TemplateFlags extends ReadFlags {
  readonly kind?: Template['kind'];
}

/** Runs `sheetlift template`. Returns the exit status. */
export async function runTemplateCommand(path: string, flags: TemplateFlags): Promise<number> {
  const { options } = await resolveSettings([path], flags);
  const [input, secondInput] = await findInputs([path]);
  if (!input || secondInput) throw new UsageError(`${path} has several PDFs. Name one of them.`);
  const name = basename(input.path);
  const workerPool = new PageWorkerPool({ threads: DEFAULT_THREAD_COUNT });
  using document = await readDocument(workerPool, { name, data: input.path }, { ...options, templates: [] });
  const { template } = await workerPool.assemble(document, {
    template: { name: name.replace(/\.pdf$/i, '').trim() || 'records', kind: flags.kind },
  });
  if (template) {
    console.log(formatTemplate(template));
    return 0;
  }
  const requiredContent = {
    rows: 'table with a header',
    pairs: 'labelled values',
    either: 'table with a header, and no labelled values',
  };
  console.error(
    sanitizeForTerminal(
      `${path} has no ${requiredContent[flags.kind ?? 'either']}, so there is nothing to make a template of.`,
    ),
  );
  return 1;
}

/** Formats a template as JSON with one line per field, for manual editing. */
function formatTemplate({ name, kind, fields }: Template): string {
  const formatInline = (value: unknown): string =>
    JSON.stringify(value, null, 1)
      .replace(/\n */g, ' ')
      .replace(/\[ (.*?) \](?=,| }$)/g, '[$1]');
  const lines = Object.entries(fields).map(([key, field]) => `    ${formatInline(key)}: ${formatInline(field)}`);
  return [
    '{',
    `  "name": ${formatInline(name)},`,
    `  "kind": "${kind}",`,
    '  "fields": {',
    lines.join(',\n'),
    '  }',
    '}',
  ].join('\n');
}
