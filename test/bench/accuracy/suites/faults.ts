import {
  computeMean,
  hasRowOnPage,
  type Metrics,
  type Report,
  removeWhitespace,
  type Sample,
  type Suite,
} from '../metrics.ts';

/** Returns the fraction of files whose result contains all labelled rows and phrases, exactly as printed. */
function scoreFaults(samples: readonly Sample[], report: Report): Metrics {
  const passed = samples.map(({ name, labels: { rows = [], lines = [] }, result }) => {
    const texts = [...result.lines, ...result.tables.flatMap((table) => table.cells)];
    const getPageText = (page: number): string =>
      removeWhitespace(texts.flatMap((item) => (item.page === page ? (item.text ?? '') : [])).join(''));
    const missingItems = [
      ...rows.filter(
        (row) => !result.tables.some((table) => hasRowOnPage(table, row.page, row.cells, removeWhitespace)),
      ),
      ...lines.filter((line) => !getPageText(line.page).includes(removeWhitespace(line.text))),
    ];
    for (const item of missingItems) report(`${name} lacks ${JSON.stringify(item)}`);
    return missingItems.length === 0;
  });
  return { files: samples.length, right: computeMean(passed) };
}

export const suite: Suite = { directories: ['faults'], score: scoreFaults, development: { floors: { right: 0.87 } } };
