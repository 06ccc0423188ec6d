import { expect, it } from 'vitest';
import { buildOpenApiDocument } from '../../lib/jobs/api/openapi.ts';

it('matches schemas/openapi.json (update it with `npm run schemas`)', async () => {
  await expect(`${JSON.stringify(buildOpenApiDocument(), null, 2)}\n`).toMatchFileSnapshot(
    '../../schemas/openapi.json',
  );
});
