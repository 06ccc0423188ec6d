import { readFileSync } from 'node:fs';
import { getAdjacentPairs, groupAdjacent } from '../../../lib/core/collections/arrays.ts';
import { minBy } from '../../../lib/core/collections/statistics.ts';
import { contains, expandBox, getBoundingBox, getCentreX, intersects } from '../../../lib/core/geometry/box.ts';
import { buildLayout } from '../../../lib/core/layout/build-layout.ts';
import { findTags } from '../../../lib/core/layout/tags.ts';
import type { Layout } from '../../../lib/core/model/layout.ts';
import type { Tag } from '../../../lib/core/model/page-content.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { listTrainingDocuments } from '../corpus.ts';
import { type LabelledPage, type LabelledTable, labelWords, listWords } from './labels.ts';
import { locateCellTexts } from './locate-cells.ts';

/** Real pages are scarce and more varied than generated ones, so that an error on one costs more. */
const REAL_PAGE_WEIGHT = 4;

/** For each document, so that no long one dominates. */
const MAX_TAGGED_PAGE_COUNT = 25;

/** Reads the labelled pages of the suites `tables`, `layout` and `filings`. */
export async function loadCorpusPages(corpusDirectory: string): Promise<LabelledPage[]> {
  const pages: LabelledPage[] = [];
  for (const suite of ['tables', 'layout', 'filings']) {
    for (const { name, path, labels } of listTrainingDocuments(corpusDirectory, suite)) {
      using pdf = await openPdf(new Uint8Array(readFileSync(path)), { name });
      for (let number = 1; number <= pdf.pageCount; number++) {
        const layout = buildLayout(await pdf.draw(number));
        const isOnPage = ({ page }) => page === number;
        const isPartial = suite === 'filings';
        const wordLabels = isPartial
          ? labelWords(layout, locateAmountRows(layout, labels.rows.filter(isOnPage)))
          : locateCellTexts(
              layout,
              labels.readings[0].map(({ cells }) => cells.filter(isOnPage)).filter((cells) => cells.length > 0),
            );
        // A table whose text is not on the page, such as an image, says nothing about the page's words.
        if (!wordLabels || (isPartial && wordLabels.size === 0)) continue;
        const group = suite === 'layout' ? name.slice(0, -1) : name;
        pages.push({
          name: `${suite}/${name}:${number}`,
          group,
          layout,
          labels: wordLabels,
          isPartial,
          weight: REAL_PAGE_WEIGHT,
        });
      }
    }
  }
  return [...pages, ...(await loadTaggedPages(corpusDirectory))];
}

/** Reads pages of other suites that have tagged tables. The tags become their labels, and are removed from the layout. */
async function loadTaggedPages(corpusDirectory: string): Promise<LabelledPage[]> {
  const pages: LabelledPage[] = [];
  for (const { name, path } of ['joins', 'long'].flatMap((suite) => listTrainingDocuments(corpusDirectory, suite))) {
    using pdf = await openPdf(new Uint8Array(readFileSync(path)), { name });
    for (let number = 1, count = 0; number <= pdf.pageCount && count < MAX_TAGGED_PAGE_COUNT; number++) {
      const layout = buildLayout(await pdf.draw(number));
      const tags = findTags(layout.tags, ({ role }) => role === 'Table');
      if (tags.length === 0 || !tags.every((tag) => isFramed(tag, layout) && tag.children.every(isInOrder))) continue;
      const tables = tags.map(toLabelledTable);
      pages.push({
        name: `tagged/${name}:${number}`,
        group: name,
        layout: { ...layout, tags: [] },
        labels: labelWords(layout, tables),
        weight: 1,
      });
      count++;
    }
  }
  return pages;
}

/** A spreadsheet's titles and notes are tagged as rows, but lie outside of the rules. */
function isFramed({ box }: Tag, { rules, em }: Layout): boolean {
  const frame = getBoundingBox(rules.filter((rule) => intersects(rule, expandBox(box, em))));
  return contains(frame, box, em / 2);
}

const isInOrder = ({ children }: Tag): boolean =>
  getAdjacentPairs(children.flatMap(({ box }) => box ?? [])).every(([a, b]) => a.right < b.left + 1);

/** Tags do not reliably mark header cells, so the header is left unknown. */
function toLabelledTable({ children }: Tag): LabelledTable {
  const nextFreeRows: number[] = [];
  const cells = children
    .filter(({ role }) => role === 'TR')
    .flatMap((tag, row) => {
      let nextColumn = 0;
      return tag.children.map(({ box, rowSpan = 1, colSpan = 1 }) => {
        while (nextFreeRows[nextColumn] > row) nextColumn++;
        const col = nextColumn;
        for (; nextColumn < col + colSpan; nextColumn++) nextFreeRows[nextColumn] = row + rowSpan;
        return { row, col, rowSpan, colSpan, boxes: box ? [box] : [] };
      });
    });
  return { headerRows: Number.NaN, cells };
}

/** Makes a table of each run of `rows` that follow one another. A row has a label, and the positions of its amounts. */
function locateAmountRows(layout: Layout, rows): LabelledTable[] {
  const words = listWords(layout);
  // A title is labelled as a table of its own, which says that it is in no other.
  const titles = layout.phrases
    .filter(({ text }) => rows.some(({ title }) => title && text.toLowerCase().includes(title.toLowerCase())))
    .map((phrase) => ({ headerRows: 1, cells: [{ row: 0, col: 0, rowSpan: 1, colSpan: 1, boxes: [phrase] }] }));
  const tables = groupAdjacent(rows, (_, row) => row.follows).map((run) => {
    const rightEdges = groupAdjacent(
      run.flatMap(({ amounts }) => amounts.map(({ right }) => right)).sort((a, b) => a - b),
      (a, b) => b - a < layout.em,
    );
    const cells = run.flatMap(({ y, amounts, years = [] }, index) => {
      const line = words.filter((word) => word.top < y && word.bottom > y);
      const createCell = (row: number, col: number, boxes) => ({ row, col, rowSpan: 1, colSpan: 1, boxes });
      const amountCells = amounts.flatMap(({ left, right }, position) => {
        const col = 1 + rightEdges.findIndex((edges) => edges.includes(right));
        const wordIndex = line.findIndex((word) => word.right > (left + right) / 2);
        const boxes = line.filter(
          (word, i) =>
            i === wordIndex ||
            (i === wordIndex - 1 && word.text === '$') ||
            (i === wordIndex + 1 && /^[)%]+$/.test(word.text)),
        );
        const heading = minBy(
          words.filter((word) => word.bottom < y && word.text.includes(years[position])),
          (word) => y - word.bottom + 3 * Math.abs(getCentreX(word) - left),
        );
        return [createCell(index + 1, col, boxes), ...(heading && index === 0 ? [createCell(0, col, [heading])] : [])];
      });
      const labelWord = line.findLast((word) => word.right < amounts[0].left && /\p{L}{2}/u.test(word.text));
      return [createCell(index + 1, 0, labelWord ? [labelWord] : []), ...amountCells];
    });
    return { headerRows: 1, cells };
  });
  return [...tables, ...titles];
}
