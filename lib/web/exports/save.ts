import { FILE_SUFFIXES } from '../../core/model/file-suffixes.ts';
import type { Table } from '../../core/model/result.ts';
import { showErrorNotice, showNotice } from '../controls/notice.tsx';
import type { Conversion } from '../files/conversion.ts';
import { getBaseName } from '../files/file-names.ts';
import { messages } from '../preferences.ts';
import type { OutputFormat } from '../service/api.ts';
import { formatCsv } from './table-text.ts';

/** Delay before an object URL is revoked. Every browser has started the download by then. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** Saves the output of `conversion`. If a job is running, saves that job's output when it is done. */
export function saveOutput(conversion: Conversion, format: OutputFormat): void {
  if (conversion.progress.value) showNotice(messages.value.downloadPending);
  conversion
    .waitForResult()
    .then(({ job }) => conversion.fetchOutput(job, format))
    .then((content) => saveBlob(content, getBaseName(conversion.path) + FILE_SUFFIXES[format]), showErrorNotice);
}

export function saveCsv(table: Table, name: string): void {
  saveBlob(new Blob([formatCsv(table)], { type: 'text/csv' }), name);
}

export function saveBlob(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}
