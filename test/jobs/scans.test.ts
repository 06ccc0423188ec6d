import { expect, it } from 'vitest';
import { useStack } from '../local/test-stack.ts';
import { buildPdf, createPage, drawTable, generateLedgerRows, LEDGER_HEADER } from '../pdf-builder/index.ts';
import { getRows } from '../pdf-builder/results.ts';
import { scanPdf } from '../pdf-builder/scan.ts';

const stack = useStack();

const rows = [...generateLedgerRows(8)];
const style = { ruling: 'rows', headerRows: 1, align: ['right', 'left', 'left', 'right', 'right'], size: 9 } as const;
const pages = [rows.slice(0, 4), rows.slice(4)].map((body) =>
  createPage(
    { size: [440, 150], margin: 24 },
    drawTable([LEDGER_HEADER, ...body], { ...style, widths: [36, 66, 160, 62, 66] }),
  ),
);
const scan = await scanPdf(await buildPdf(...pages), { skew: 1.2, noise: 20 });

it('reads each page of a scanned statement in a task of its own, and returns a ledger that adds up', async () => {
  expect(await stack.convert('scan.pdf', scan)).toMatchObject({ state: 'done', complete: true, warnings: [] });
  const downloads = stack.proxy.calls.filter(
    ({ operation, key }) => operation === 's3:GetObject' && key === 'scan.pdf',
  );
  expect(downloads).toHaveLength(1 + pages.length);

  const result = await stack.readResult('scan.pdf');
  expect(result.ocrPages).toEqual([1, 2]);
  expect(getRows(result)).toEqual([LEDGER_HEADER, ...rows]);
  expect(result.checks).toContainEqual(expect.objectContaining({ kind: 'running-balance', passed: true }));
});

it('converts one scanned page while the caller waits, and refers to jobs for more', async () => {
  const headers = { authorization: 'AWS4-HMAC-SHA256 Credential=caller/' };
  const postScan = async (query: string) =>
    (
      await fetch(`${stack.local.address.url}/convert?format=json${query}`, { method: 'POST', body: scan, headers })
    ).json();
  expect(await postScan('')).toMatchObject({
    error: { code: 'too-many-pages', message: expect.stringContaining('POST /jobs') },
  });
  expect(await postScan('&pages=2')).toMatchObject({ ocrPages: [2] });
});
