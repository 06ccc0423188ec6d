import type { Table } from '../../core/model/result.ts';
import { showNotice } from '../controls/notice.tsx';
import { type GridCell, getSourceCell } from '../grid/grid.ts';
import { messages } from '../preferences.ts';
import { type ClipboardContent, formatCellForClipboard, formatForClipboard } from './table-text.ts';

export function copyTable(table: Table): void {
  writeClipboard(formatForClipboard(table, navigator.language), messages.value.copied);
}

export function copyCell(cell: GridCell): void {
  const { text, numericValue } = cell;
  const value = getSourceCell(cell) ?? {
    text,
    type: numericValue === undefined ? 'text' : 'number',
    value: numericValue,
  };
  writeClipboard(formatCellForClipboard(value, navigator.language), messages.value.cellCopied);
}

function writeClipboard({ text, html }: ClipboardContent, successMessage: string): void {
  let isCopied = false;
  const onCopy = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.clipboardData?.setData('text/html', html);
    event.preventDefault();
    isCopied = true;
  };
  // `navigator.clipboard.write` would parse the HTML and report each cell's style as a content security policy
  // violation.
  document.addEventListener('copy', onCopy);
  document.execCommand('copy');
  document.removeEventListener('copy', onCopy);
  const copyPromise = isCopied ? Promise.resolve() : navigator.clipboard.writeText(text);
  copyPromise.then(
    () => showNotice(successMessage),
    () => showNotice(messages.value.notCopied),
  );
}
