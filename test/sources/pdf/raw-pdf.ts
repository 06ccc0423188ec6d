import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';

export const HELVETICA = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>';

export function createStream(data: string | Uint8Array, entries = '') {
  const bytes = typeof data === 'string' ? data : Buffer.from(data).toString('latin1');
  return `<< /Length ${bytes.length} ${entries} >>\nstream\n${bytes}\nendstream`;
}

/** Serializes `objects` as a PDF file, numbered from 1. The first object is the catalog. */
export function serializePdfObjects(objects: string[], trailer = '') {
  let file = '%PDF-1.7\n';
  let xrefTable = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    xrefTable += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const fileTrailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + xrefTable + fileTrailer, 'latin1');
}

/**
 * Builds a PDF with one page of 200 by 200 points from raw `content`, for cases that the PDF builder cannot express.
 * `font` is the resource `/F`, and `objects` are numbered from `5 0 R`.
 */
export function buildRawPdf(
  content: string | Uint8Array,
  { font = HELVETICA, resources = '', page = '', catalog = '', filter = '', objects = [] as string[] } = {},
) {
  return serializePdfObjects([
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 200 200] >>',
    `<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font << /F ${font} >> ${resources} >> ${page} >>`,
    createStream(content, filter && `/Filter ${filter}`),
    ...objects,
  ]);
}

export async function readFirstPage(data: Uint8Array, password?: string) {
  using pdf = await openPdf(data, { name: 'a.pdf', password });
  return await pdf.draw(1);
}

export const readRawPage = (...args: Parameters<typeof buildRawPdf>) => readFirstPage(buildRawPdf(...args));

/** Returns the operators that show `text` at (`x`, `y`) in a 10-point font. */
export const showString = (text: string, x = 20, y = 100) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET `;

export const INLINE_IMAGE = 'BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 20404020> EI';

export const getPageText = ({ glyphs }) => glyphs.map(({ text }) => text).join('');
export const getWarningCodes = ({ warnings }) => warnings.map(({ code }) => code);
export const getRoundedEdges = ({ left, top, right, bottom }) =>
  [left, top, right, bottom].map((edge) => Math.round(edge * 100) / 100 + 0);
