import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface LabelledDocument {
  readonly name: string;
  readonly path: string;
  // biome-ignore lint/suspicious/noExplicitAny: each suite has labels of its own shape
  readonly labels: any;
}

/** Lists the labelled PDFs in `corpusDirectory`/`suite`, except those that are reserved for validation. */
export function listTrainingDocuments(corpusDirectory: string, suite: string): LabelledDocument[] {
  const directory = join(corpusDirectory, suite);
  return (existsSync(directory) ? readdirSync(directory) : [])
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({
      name: file.slice(0, -'.json'.length),
      path: join(directory, file.replace(/json$/, 'pdf')),
      labels: JSON.parse(readFileSync(join(directory, file), 'utf8')),
    }))
    .filter(({ labels }) => labels.split !== 'validation');
}
