import type { Document } from '../../../lib/core/model/document.ts';
import type { Line } from '../../../lib/core/model/result.ts';

export const box: Line['box'] = [0, 0, 100, 10];

export const createDocument = (overrides: Partial<Document>): Document => ({
  version: 1,
  complete: true,
  source: { name: 'a.pdf', pages: 2, sha256: 'abc' },
  lines: () => [],
  sections: [],
  fields: [],
  tables: [],
  records: () => [],
  checks: [],
  warnings: [],
  ...overrides,
});
