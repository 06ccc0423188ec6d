import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildApplicationPdf } from '../../examples/application.ts';
import { buildStatementPdf } from '../../examples/statement.ts';
import {
  buildLedgerPdf,
  buildPdf,
  buildPdfWithSetup,
  createPage,
  drawHeading,
  drawLine,
  drawRuledTable,
  drawText,
} from '../../pdf-builder/index.ts';
import { scanPdf } from '../../pdf-builder/scan.ts';

const CACHE_DIRECTORY = fileURLToPath(new URL('../../../out/bench/', import.meta.url));

const createArray = <T>(count: number, create: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => create(index));

/**
 * Returns the directory `name` with `copyCount` copies of the PDF from `create`. It is cached between benchmark runs.
 */
async function getOrCreatePdfDirectory(
  name: string,
  create: () => Promise<Uint8Array>,
  copyCount = 1,
): Promise<string> {
  const directory = join(CACHE_DIRECTORY, name);
  if (existsSync(directory)) return directory;
  const pdf = await create();
  mkdirSync(`${directory}.draft`, { recursive: true });
  for (let copy = 1; copy <= copyCount; copy++) writeFileSync(join(`${directory}.draft`, `${copy}.pdf`), pdf);
  renameSync(`${directory}.draft`, directory);
  return directory;
}

/** Generates a ledger with 40 rows per page. */
export const generateLedger = (pages: number) =>
  getOrCreatePdfDirectory(`ledger-${pages}`, () => buildLedgerPdf({ pages }));

export const generateStatements = (fileCount: number) =>
  getOrCreatePdfDirectory(`statements-${fileCount}`, buildStatementPdf, fileCount);

export const generateForms = (fileCount: number) =>
  getOrCreatePdfDirectory(`forms-${fileCount}`, buildApplicationPdf, fileCount);

export function generateTinyFiles(fileCount: number) {
  const rows = [
    ['Item', 'Quantity', 'Price'],
    ...createArray(3, (index) => [`Part ${index}`, `${index + 2}`, `${index + 1}.50`]),
  ];
  return getOrCreatePdfDirectory(
    `tiny-${fileCount}`,
    () => buildPdf(createPage(drawHeading('Delivery note'), drawRuledTable(rows))),
    fileCount,
  );
}

/** Generates one page with a square table, in which each cell edge is a separate rule. */
export function generateManyRules(ruleCount: number) {
  const [side, step] = [Math.round(Math.sqrt(ruleCount / 2)), 24];
  const cells = createArray(side * side, (index) => {
    const [x, y] = [step * (1 + (index % side)), step * (1 + Math.floor(index / side))];
    const corner = [x + step, y + step] as const;
    return [
      drawLine([x, y + step], corner),
      drawLine([x + step, y], corner),
      drawText(`${index}`, { x: x + 3, y: y + 14, size: 7 }),
    ];
  });
  const size = step * (side + 2);
  return getOrCreatePdfDirectory(`rules-${ruleCount}`, () =>
    buildPdf(createPage({ size: [size, size] }, ...cells.flat())),
  );
}

/** Generates one page with a grid of questions, each with two checkboxes. */
export function generateManyCheckboxes(checkboxCount: number) {
  const [columnCount, width, height] = [2 * Math.round(Math.sqrt(checkboxCount) / 4), 72, 18];
  const options = createArray(checkboxCount, (index) =>
    drawText(index % 2 ? '☐ No' : 'Agreed? ☐ Yes', {
      x: width * (1 + (index % columnCount)),
      y: height * (2 + Math.floor(index / columnCount)),
      size: 7,
    }),
  );
  const size = [width * (columnCount + 2), height * (checkboxCount / columnCount + 4)] as const;
  return getOrCreatePdfDirectory(`checkboxes-${checkboxCount}`, () =>
    buildPdf(createPage({ size }, (canvas, frame) => Math.max(...options.map((draw) => draw(canvas, frame))))),
  );
}

/** Generates one multi-page table with a merged cell in each row. */
export function generateManyMerges(mergeCount: number) {
  const rowsPerPage = 40;
  const header = ['Entry', 'From', 'To', 'Amount'];
  const createRow = (entry: number) => {
    const merged = { text: `Transfer ${entry}`, colSpan: 2 };
    return entry % 2 ? [`${entry}`, merged, `${entry}.25`] : [`${entry}`, 'Cash', merged];
  };
  const pages = createArray(mergeCount / rowsPerPage, (index) => {
    const rows = createArray(rowsPerPage, (row) => createRow(1 + index * rowsPerPage + row));
    return createPage(drawRuledTable([header, ...rows], { size: 9, headerRows: 1, widths: [60, 120, 120, 120] }));
  });
  return getOrCreatePdfDirectory(`merges-${mergeCount}`, () => buildPdfWithSetup({}, pages));
}

/** Generates five captioned tables per page. */
export function generateManyTables(tableCount: number) {
  const tablesPerPage = 5;
  const drawCaptionedTable = (number: number) => [
    drawHeading(`Table ${number}: Order ${number}`),
    drawRuledTable(
      [
        ['Item', 'Quantity', 'Price'],
        ...createArray(3, (row) => [`Part ${number + row}`, `${row + 2}`, `${number}.50`]),
      ],
      { headerRows: 1 },
    ),
  ];
  const pages = createArray(tableCount / tablesPerPage, (index) =>
    createPage(...createArray(tablesPerPage, (table) => drawCaptionedTable(1 + index * tablesPerPage + table)).flat()),
  );
  return getOrCreatePdfDirectory(`tables-${tableCount}`, () => buildPdfWithSetup({}, pages));
}

/** Generates a ruled table with one cell that continues over all pages, and contains labels of `terms.template.json`. */
export function generateLongCell(pageCount: number) {
  const createText = (page: number) =>
    createArray(55, (line) => `and the amount of item ${page * 55 + line} is due on the agreed date`).join('\n');
  const pages = createArray(pageCount, (page) => {
    const rows =
      page === 0
        ? [
            ['Clause', 'Text'],
            ['1', `${createText(page)} as follows:`],
          ]
        : [['', createText(page)]];
    return createPage(drawRuledTable(rows, { size: 9, headerRows: page === 0 ? 1 : 0, widths: [60, 400] }));
  });
  return getOrCreatePdfDirectory(`long-cell-${pageCount}`, () => buildPdfWithSetup({}, pages));
}

export const generateScannedLedger = (pages: number): Promise<string> =>
  getOrCreatePdfDirectory(`scanned-ledger-${pages}`, async () =>
    scanPdf(await buildLedgerPdf({ pages }), { skew: 1, noise: 12 }),
  );
