import { groupBy } from '../../collections/arrays.ts';
import type { Field, Line } from '../../model/result.ts';
import { overlaps } from '../../model/result-box.ts';
import { parseContinuedTitle } from '../../text/markers.ts';
import type { DocumentContent } from '../content.ts';
import type { LabelMatcher } from '../labels.ts';
import { sortPairsByColumn } from './column-order.ts';
import { LinePairFinder } from './line-pairs.ts';
import { mergeLetterSpacedLabels, PageLines, type TextLine } from './page-lines.ts';
import type { Heading, LabelledEntry, Pair } from './pair.ts';
import { removeSeparator } from './pair.ts';
import { findTablePairs } from './table-pairs.ts';

/**
 * Furniture that belongs to a table or is not document text. Running headers are not listed, since they may contain a
 * labelled value.
 */
const IGNORED_LINE_REASONS = new Set(['watermark', 'repeated-header', 'carried-forward']);

/**
 * Returns `line` with a defined `text`. A title repeated after a page break loses its continuation marker, so that its
 * value equals the earlier one.
 */
function toTextLine(line: Line): TextLine {
  const { text = '', reason } = line;
  const isTitle = reason === 'title' || line.class === 'section' || line.class === 'furniture';
  return { ...line, text: (isTitle && parseContinuedTitle(text)) || text };
}

function* groupLinesByPage(lines: Iterable<Line>): Iterable<Line[]> {
  let pageLines: Line[] = [];
  for (const line of lines) {
    if (pageLines[0] && pageLines[0].page !== line.page) {
      yield pageLines;
      pageLines = [];
    }
    pageLines.push(line);
  }
  if (pageLines.length > 0) yield pageLines;
}

/**
 * Returns all values in the tables, lines and form fields of `content` whose label matches `labels`, in reading order.
 */
export function findPairs(content: DocumentContent, labels: LabelMatcher): Pair[] {
  const pairs: Pair[] = [];
  const fieldsByPage = groupBy(content.fields, (field) => field.page);
  const pairsByTable = new Map<number, Map<number, Pair[]>>();
  let heading: Heading | undefined;
  // Sequences of lines have negative ids, which cannot collide with table indexes.
  let containerId = -1;

  for (const pageLines of groupLinesByPage(content.lines())) {
    const page = pageLines[0]?.page ?? 0;
    const lines = mergeLetterSpacedLabels(
      pageLines.filter((line) => !IGNORED_LINE_REASONS.has(line.reason ?? '')).map(toTextLine),
    );
    const linePairs = new LinePairFinder(new PageLines(lines), labels);
    const formPairs = (fieldsByPage.get(page) ?? []).flatMap((field) => findFormFieldPairs(field, content, labels));
    const pendingFormPairs = new Set(formPairs);
    const pagePairs: Pair[] = [];
    const addPairs = (entries: Iterable<LabelledEntry>, line?: TextLine): void => {
      for (const entry of entries)
        pagePairs.push({ ...entry, containerId, heading, furniture: line?.class === 'furniture' });
    };
    for (const line of lines) {
      if (line.table !== undefined) {
        const tablePairsByPage = pairsByTable.getOrInsertComputed(line.table, (table) =>
          findTablePairsByPage(content, table, labels, heading),
        );
        pagePairs.push(...(tablePairsByPage.get(page) ?? []));
        containerId--;
        continue;
      }
      const overlappingFormPairs = formPairs.filter((field) => overlaps(field.labelBox, line.box));
      addPairs(overlappingFormPairs.filter((field) => pendingFormPairs.delete(field)));
      const lineEntries = linePairs.findPairsInLine(line, heading ? [heading.text] : []);
      addPairs(
        lineEntries.filter(({ match }) => !overlappingFormPairs.some((field) => field.match.field === match.field)),
        line,
      );
      if (line.class === 'section' || line.reason === 'title') heading = { text: line.content ?? line.text };
    }
    addPairs(pendingFormPairs);
    for (const pair of sortPairsByColumn(pagePairs)) pairs.push({ ...pair, text: removeSeparator(pair.text) });
  }
  return pairs;
}

function findTablePairsByPage(
  content: DocumentContent,
  tableIndex: number,
  labels: LabelMatcher,
  heading: Heading | undefined,
): Map<number, Pair[]> {
  const table = content.joined[tableIndex];
  const entries = table ? findTablePairs(table, labels, table.caption ?? heading?.text) : [];
  const pairs = entries.map(
    ({ groupHeading, ...pair }): Pair => ({
      ...pair,
      containerId: tableIndex,
      heading: groupHeading ?? heading,
      furniture: false,
    }),
  );
  return groupBy(pairs, (pair) => pair.page);
}

/** Matches the label of `field`, and each of its options as the label of a boolean. */
function findFormFieldPairs(field: Field, { sections }: DocumentContent, labels: LabelMatcher): LabelledEntry[] {
  const { page, box, label, type, number, ticked = [], value = '' } = field;
  const parentHeadings = [sections[field.section ?? -1]?.title, number].filter((text) => text !== undefined);
  const listedOptions = [...new Set([...(field.options ?? []), ...ticked])].map((text) => ({
    text,
    ticked: ticked.includes(text),
  }));
  const options =
    type === 'checkbox'
      ? [{ text: label, ticked: value !== '' }]
      : listedOptions.length > 0
        ? listedOptions
        : undefined;
  const location = { page, box, labelBox: box };
  return [
    ...labels.match(label, parentHeadings).map((match) => ({ ...location, match, text: value, options })),
    ...listedOptions.flatMap((option) =>
      labels
        .match(option.text, [label])
        .filter((match) => match.type === 'boolean')
        .map((match) => ({ ...location, match, text: option.ticked ? '☑' : '☐' })),
    ),
  ];
}
