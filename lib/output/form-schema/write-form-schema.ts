import { writeFile } from 'node:fs/promises';
import type { Document } from '../../core/model/document.ts';
import { createFormSchema } from './create-form-schema.ts';

export const writeFormSchema = (document: Document, path: string): Promise<void> =>
  writeFile(path, `${JSON.stringify(createFormSchema(document), null, 2)}\n`);
