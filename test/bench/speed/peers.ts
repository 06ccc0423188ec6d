import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createNodeTask, createProcessTask, getDriverPath, type Task } from './measure.ts';

export type Peers = Record<string, (pdfs: readonly string[]) => Task>;

/**
 * Returns the peer tools installed in `directory`. Python packages are looked up in its virtual environment `python`,
 * or else in `python3`.
 */
export function findPeers(directory = '.'): Peers {
  const peers: Peers = {};
  const python = [resolve(directory, 'python/bin/python')].find(existsSync) ?? 'python3';
  for (const name of ['pdfplumber', 'pymupdf']) {
    if (spawnSync(python, ['-c', `import ${name}`]).status !== 0) continue;
    peers[name] = (pdfs) => createProcessTask(python, getDriverPath('python_peer.py'), name, 'out.json', ...pdfs);
  }
  const inspector = resolve(directory, 'node_modules/@firecrawl/pdf-inspector');
  if (existsSync(inspector)) {
    peers['pdf-inspector'] = (pdfs) =>
      createNodeTask(getDriverPath('pdf-inspector.mjs'), inspector, 'out.json', ...pdfs);
  }
  return peers;
}
