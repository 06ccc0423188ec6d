import { Bucket } from 'aws-cdk-lib/aws-s3';
import { expect, it } from 'vitest';
import { useStack } from '../local/test-stack.ts';
import { buildSamplePdf } from './documents.ts';

const stack = useStack({
  consume: false,
  props: (scope) => {
    const bucket = new Bucket(scope, 'Documents');
    return { inputBucket: bucket, outputBucket: bucket };
  },
});

it('writes the results beside the PDF if one bucket is input and output, and starts no job for them', async () => {
  expect(await stack.convert('a.pdf', await buildSamplePdf('Bolt'))).toMatchObject({ state: 'done' });
  expect(await stack.listOutputKeys('')).toEqual(['a.pdf', 'a.pdf.json', 'a.pdf.status.json', 'a.pdf.xlsx']);
  expect((await stack.scanItems()).filter(({ state }) => state)).toHaveLength(1);
});
