import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatContentDisposition } from '../../lib/jobs/formats.ts';
import { createBucketRun, createRerun } from '../../lib/jobs/job.ts';
import { createSuccessOutcome } from '../../lib/jobs/status.ts';

it('orders runs by sequencer regardless of its length, and a rerun before the next upload', async () => {
  const sequencerArbitrary = fc.bigInt(0n, 16n ** 24n);
  const property = fc.property(sequencerArbitrary, sequencerArbitrary, (sequencer, step) => {
    const older = createBucketRun('a.pdf', sequencer.toString(16));
    const newer = createBucketRun('a.pdf', (sequencer + step + 1n).toString(16).toUpperCase());
    const stamps = [older, createRerun(older), createRerun(createRerun(older)), newer].map(({ stamp }) => stamp);
    expect([...new Set(stamps)].sort()).toEqual(stamps);
    expect(newer.id).not.toBe(older.id);
  });
  await fc.assert(property, { seed: 1 });
});

it("keeps a status within DynamoDB's item size limit, and reports the number of omitted warnings", () => {
  const warnings = Array.from({ length: 10_000 }, (_, page) => ({
    code: 'no-text-layer',
    page,
    message: '无'.repeat(60),
  }));
  const outcome = createSuccessOutcome({ complete: true, source: {}, warnings, counts: { fields: 0 } });
  expect(Buffer.byteLength(JSON.stringify(outcome))).toBeLessThan(300_000);
  expect(outcome.warnings.at(-1).message).toBe(`The result lists ${10_001 - outcome.warnings.length} more warnings.`);
});

it.each(['账', '𠮷'])(
  "truncates a download's file name to S3's header limit, and keeps its extension (%s)",
  (character) => {
    const disposition = formatContentDisposition(`${character.repeat(250)}.pdf.xlsx`);
    expect(disposition.length).toBeLessThan(1900);
    expect(decodeURIComponent(disposition)).toMatch(new RegExp(`''${character}+…${character}+\\.pdf\\.xlsx$`, 'u'));
  },
);
