import { expect, it } from 'vitest';
import * as z from 'zod';
import { configSchema } from '../lib/cli/config.ts';
import { directoryOptionsSchema, optionsSchema } from '../lib/core/model/options.ts';
import { overridesSchema } from '../lib/core/model/overrides.ts';
import { resultSchema } from '../lib/core/model/result.ts';
import { templateSchema } from '../lib/core/model/template.ts';

const SCHEMAS = {
  result: resultSchema,
  options: optionsSchema,
  config: configSchema,
  sheetlift: directoryOptionsSchema,
  template: templateSchema,
  overrides: overridesSchema,
};

// With `io: 'input'` the schema allows additional keys, so a result from a later release still validates.
it.each(Object.entries(SCHEMAS))(
  'matches the published %s schema (update with `npm run schemas`)',
  async (name, schema) => {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), null, 2);
    await expect(`${json}\n`).toMatchFileSnapshot(`../schemas/${name}.schema.json`);
  },
);
