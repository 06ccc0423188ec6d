import type { Casing, TextGenerator } from '../../text-generator.ts';
import type { Alignment } from './surface.ts';

export interface CellContent {
  readonly text: string;
  readonly row: number;
  readonly col: number;
  readonly rowSpan: number;
  readonly colSpan: number;
  readonly bold?: boolean;
  readonly indent?: number;
  /** A currency sign that is drawn at the left edge of the cell. */
  readonly currency?: string;
  /** Whether the text may run on under the columns to its right. */
  readonly overflows?: boolean;
}

export interface Column {
  readonly alignment: Alignment;
  readonly wraps: boolean;
  readonly createText: (index: number) => string;
}

export interface TableContent {
  readonly kind: keyof typeof COLUMN_GENERATORS;
  readonly columns: readonly Column[];
  readonly headerRows: number;
  readonly rowCount: number;
  readonly totalRows: ReadonlySet<number>;
  readonly cells: readonly CellContent[];
  /** True if only a full grid of rules makes it recognizable as a table. */
  readonly needsGrid: boolean;
}

const createColumn = (alignment: Alignment, createText: Column['createText'], wraps = false): Column => ({
  alignment,
  wraps,
  createText,
});

const pickCasing = ({ random }: TextGenerator): Casing =>
  random.pick('sentence', 'sentence', 'sentence', 'sentence', 'title', 'title', 'upper', 'lower');

function createLabelColumn(text: TextGenerator, maxWordCount: number, longRatio = 0.1): Column {
  const casing = pickCasing(text);
  return createColumn(
    'left',
    () => text.createLabel(1, text.random.chance(longRatio) ? 3 * maxWordCount : maxWordCount, casing),
    true,
  );
}

/** Returns a generator of columns of numbers that share their conventions. */
function createNumberColumnGenerator(text: TextGenerator, isFinancial: boolean): () => Column {
  const { random } = text;
  const negative = isFinancial ? '(#)' : random.pick('-#', '#', '#', '–#');
  const placeholder = random.pick('—', '-', '–', '', '', 'n/a', '0', '..');
  const missingRatio = random.pick(0, 0, 0.05, 0.15, 0.4);
  const alignment = isFinancial ? 'right' : random.pick('right', 'right', 'right', 'centre', 'centre', 'left');
  const createFormat = () => ({
    digitCount: random.integer(2, 7),
    decimalCount: random.pick(0, 0, 1, 2),
    pattern: random.pick(...Array(12).fill('#'), '#%', '# %', '$#', '# €', '# kg', '# (#)', '#/#', '# ± #', '#-#'),
  });
  const sharedFormat = random.chance(0.6) && createFormat();
  return () => {
    const { digitCount, decimalCount, pattern } = sharedFormat || createFormat();
    return createColumn(alignment, () => {
      if (random.chance(missingRatio)) return placeholder;
      if (random.chance(0.01) && !isFinancial) return text.createLabel(1, 1);
      const value = pattern.replace(/#/g, () => text.createNumber(pattern === '#' ? digitCount : 2, decimalCount));
      return (
        (random.chance(0.15) && pattern === '#' ? negative : '#').replace('#', () => value) +
        (random.chance(0.01) ? '*' : '')
      );
    });
  };
}

function createMixedColumn(text: TextGenerator): Column {
  const { random } = text;
  const choices = random.repeat(2, 4, () =>
    random.pick('Yes', 'No', 'X', '', text.createLabel(1, 1), text.createLabel(1, 2)),
  );
  return random.pick(
    () => createLabelColumn(text, 3, 0.05),
    () => createLabelColumn(text, 2, 0),
    () => createColumn(random.pick('left', 'centre'), text.createCodeGenerator()),
    () => createColumn('left', text.createDateGenerator()),
    () => createColumn(random.pick('left', 'centre'), () => random.pick(...choices)),
    createNumberColumnGenerator(text, false),
  )();
}

function createKeyColumn(text: TextGenerator): Column {
  const { random } = text;
  return random.pick(
    createColumn(random.pick('left', 'right', 'centre'), (index) => `${index + 1}`),
    createColumn('left', (index) => `${1998 + index}`),
    createColumn('left', (index) => `${5 * index}-${5 * index + 4}`),
    createColumn('left', text.createCodeGenerator()),
  );
}

const COLUMN_GENERATORS = {
  financial: (text: TextGenerator) => [
    createLabelColumn(text, 6, 0.12),
    ...text.random.repeat(1, text.random.pick(3, 4, 8), createNumberColumnGenerator(text, true)),
  ],
  statistics: (text: TextGenerator) => [
    ...text.random.pick(
      [createLabelColumn(text, 3)],
      [createLabelColumn(text, 2)],
      [createKeyColumn(text)],
      [createKeyColumn(text), createLabelColumn(text, 3)],
    ),
    ...text.random.repeat(1, text.random.pick(3, 6, 11), createNumberColumnGenerator(text, false)),
  ],
  ledger(text: TextGenerator): Column[] {
    const { random } = text;
    const [casing, createCode, lineCount] = [pickCasing(text), text.createCodeGenerator(), random.pick(1, 2, 3, 5)];
    const createLine = () => text.createLabel(1, 4, casing) + (random.chance(0.3) ? ` ${createCode()}` : '');
    const isDebit = random.repeat(99, 99, () => random.chance(0.7));
    const suffix = random.pick('', '', '', '', ' Cr', ' $', ' €', '-');
    const createAmounts = (isPrinted) =>
      createColumn('right', (index) => (isPrinted(index) ? text.createNumber(4, 2) + suffix : ''));
    return [
      ...random.repeat(random.pick(0, 1, 1, 1), 1, () => createColumn('left', text.createDateGenerator())),
      createColumn('left', () => random.repeat(1, lineCount, createLine).join('\n'), true),
      ...random.repeat(0, random.pick(0, 1, 2), () => createMixedColumn(text)),
      ...random.pick(
        [createAmounts(() => true)],
        [createAmounts((index) => isDebit[index]), createAmounts((index) => !isDebit[index])],
      ),
      ...random.repeat(0, 1, () => createAmounts(() => true)),
    ];
  },
  records: (text: TextGenerator) => [
    text.random.pick(createKeyColumn(text), createLabelColumn(text, 3)),
    ...text.random.repeat(1, text.random.pick(1, 3, 8), () => createMixedColumn(text)),
  ],
  prose(text: TextGenerator): Column[] {
    const { random } = text;
    const marker = random.pick('• ', '• ', '', '', '#: ', '#. ');
    const createItems = () =>
      random.repeat(1, 6, (index) => marker.replace('#', `${index}`) + text.createLabel(2, 7)).join('\n');
    return [
      random.pick(
        createKeyColumn(text),
        createLabelColumn(text, 3),
        createLabelColumn(text, 3),
        createLabelColumn(text, 2),
        createColumn('left', createItems, true),
      ),
      ...random.repeat(0, random.pick(0, 2), () => createMixedColumn(text)),
      ...random.repeat(1, 2, () =>
        createColumn(
          'left',
          random.pick(
            () => text.createSentences(1, 2),
            () => text.createLabel(3, 14),
            createItems,
          ),
          true,
        ),
      ),
    ];
  },
  items(text: TextGenerator): Column[] {
    const { random } = text;
    const createDetail = () => random.pick(`${text.createLabel(1, 1)}: `, 'Notes: ', '', '') + text.createLabel(1, 4);
    const maxDetailCount = random.pick(0, 1, 4);
    return [
      ...random.repeat(0, 1, () => createKeyColumn(text)),
      createColumn(
        'left',
        () => [text.createLabel(1, 4), ...random.repeat(0, maxDetailCount, createDetail)].join('\n'),
        true,
      ),
      createColumn(random.pick('right', 'left', 'centre'), () => text.createNumber(2, 0)),
      ...random.repeat(1, 3, () => createColumn('right', () => `$${text.createNumber(4, 2)}`)),
    ];
  },
  list: (text: TextGenerator) => [createLabelColumn(text, 4, 0)],
};

function createHeader(text: TextGenerator, kind: TableContent['kind'], columns: readonly Column[]): CellContent[] {
  const { random } = text;
  const [casing, maxWordCount] = [pickCasing(text), random.pick(1, 2, 3, 5)];
  const isNumeric = kind === 'financial' || kind === 'statistics';
  const stubCount = isNumeric && columns[1].wraps ? 2 : 1;
  const dataCount = columns.length - stubCount;
  const groupSize = isNumeric && dataCount > 1 && random.chance(0.5) ? random.pick(dataCount, 2, 3) : 0;
  const hasPeriods = random.chance(kind === 'financial' ? 0.7 : kind === 'statistics' ? 0.2 : 0);
  const [period, unit] = [
    random.pick('#', '#', '#', 'December 31, #', 'FY#', '#\n$m', '31.12.#'),
    random.pick('', '', '', '', '\n(%)', '\n(kg)'),
  ];
  const isBilingual = random.chance(0.12);
  const isOrdinal = kind === 'statistics' && random.chance(0.12);
  const names = columns.map((_, index) => {
    if (isOrdinal) return `${index + 1}`;
    return hasPeriods
      ? period.replace('#', `${2023 - index}`)
      : text.createLabel(1, maxWordCount, casing) +
          (isNumeric ? unit : isBilingual ? `\n${text.createLabel(1, 1)}` : '');
  });
  const topRow = groupSize && groupSize < dataCount && dataCount % groupSize === 0 && random.chance(0.3) ? 1 : 0;
  const depth = topRow + (groupSize ? 2 : 1);
  const cells: CellContent[] = [];
  const addCell = (content: string, row: number, col: number, rowSpan = 1, colSpan = 1) =>
    cells.push({ text: content, row, col, rowSpan, colSpan });
  for (let col = 0; col < stubCount; col++) {
    const name = random.pick(text.createLabel(1, 2, casing), isNumeric ? '' : text.createLabel(1, 2, casing));
    addCell(kind === 'financial' && random.chance(0.3) ? '(In millions)' : name, 0, col, depth);
  }
  if (topRow) addCell(text.createLabel(2, 4, casing), 0, stubCount, 1, dataCount);
  const repeatsNames = random.chance(0.7);
  for (let index = 0; index < dataCount; index++) {
    const isGrouped = groupSize > 0 && index < dataCount - (dataCount % groupSize);
    if (isGrouped && index % groupSize === 0)
      addCell(
        random.pick(text.createLabel(1, 4, casing), hasPeriods ? 'Year Ended June 30,' : `${2020 + index}`),
        topRow,
        stubCount + index,
        1,
        groupSize,
      );
    addCell(
      names[isGrouped && repeatsNames ? index % groupSize : index],
      topRow + Number(isGrouped),
      stubCount + index,
      isGrouped ? 1 : depth - topRow,
    );
  }
  if (isNumeric && dataCount > 2 && random.chance(0.08))
    addCell(random.pick('(in thousands)', 'Percent', '(Unaudited)'), depth, stubCount, 1, dataCount);
  return cells;
}

/** With `isFragment`, it is the rest of a table from the page before, which may start within a row. */
export function generateTableContent(text: TextGenerator, maxColumnCount: number, isFragment = false): TableContent {
  const { random } = text;
  const kind =
    random.chance(0.05) && !isFragment
      ? 'list'
      : random.pick(
          'financial',
          'financial',
          'statistics',
          'statistics',
          'financial',
          'ledger',
          'ledger',
          'records',
          'records',
          'prose',
          'prose',
          'items',
        );
  const columns = COLUMN_GENERATORS[kind](text).slice(0, maxColumnCount);
  const cells = kind !== 'list' && random.chance(isFragment ? 0.65 : 0.08) ? [] : createHeader(text, kind, columns);
  const headerRows = Math.max(0, ...cells.map((cell) => cell.row + cell.rowSpan));
  const isFinancial = kind === 'financial';
  const subheadingRatio =
    kind === 'list' ? 0 : random.pick(0, isFinancial ? 0.2 : 0, isFinancial ? 0.3 : 0.15 * random.integer(0, 1));
  const subheading = {
    bold: random.chance(0.5),
    colSpan: random.pick(1, columns.length),
    suffix: random.pick('', ':'),
    casing: pickCasing(text),
  };
  const [indent, currency] = [random.pick(0, 1, 1), isFinancial && random.chance(0.7) ? '$' : undefined];
  const groupSize = !isFinancial && columns.length > 2 && random.chance(0.12) ? random.integer(2, 4) : 1;
  const detailRatio = kind === 'ledger' && random.chance(0.25) ? 0.5 : 0;
  const totalRows = new Set<number>();
  const entryCount = random.integer(
    (headerRows > 0 && kind !== 'list' && kind !== 'records') || isFragment
      ? 1
      : headerRows > 0 && kind !== 'list'
        ? 2
        : 4,
    kind === 'prose' || kind === 'items' ? random.pick(4, 6, 10) : random.pick(4, 8, 14, 25),
  );
  const isWorksheet = headerRows > 0 && (kind === 'statistics' || kind === 'records') && random.chance(0.08);
  let [row, depth] = [headerRows, 0];
  if (isFragment && random.chance(0.5)) {
    const wrappingColumn = columns.findLastIndex((column) => column.wraps);
    for (const col of wrappingColumn < 0 ? [] : columns.keys())
      cells.push({ text: col === wrappingColumn ? columns[col].createText(0) : '', row, col, rowSpan: 1, colSpan: 1 });
    row += Number(wrappingColumn >= 0);
    if (row === 1 && headerRows === 0 && random.chance(0.5))
      return { kind, columns, headerRows, rowCount: row, totalRows, cells, needsGrid: true };
  }
  for (let index = 0; index < entryCount; index++, row++) {
    for (
      depth = random.chance(subheadingRatio) ? 0 : depth;
      depth === 0 && subheadingRatio > 0 && random.chance(0.75);
      depth = random.pick(1, 1, 1, 1, 1, 0)
    )
      cells.push({
        ...subheading,
        text: text.createLabel(1, 5, subheading.casing) + subheading.suffix,
        row: row++,
        col: 0,
        rowSpan: 1,
      });
    const isEmpty =
      (isFinancial || kind === 'statistics') && index > 0 && index < entryCount - 1 && random.chance(0.04);
    const isTotal = index > 1 && (index === entryCount - 1 ? random.chance(0.5) : isFinancial && random.chance(0.15));
    if (isTotal && (isFinancial || kind === 'statistics')) totalRows.add(row);
    for (const [col, column] of columns.entries()) {
      if (col === 0 && index % groupSize > 0) continue;
      const isLabel = col === 0 && totalRows.has(row);
      const hasDetail = column.wraps && col < 2 && random.chance(detailRatio);
      cells.push({
        text:
          (isWorksheet || isEmpty) && col > 0
            ? ''
            : isLabel
              ? random.pick('Total', `Total ${text.createLabel(1, 3, 'lower')}`, isFinancial ? '' : 'All')
              : column.createText(index) + (hasDetail ? `\n${text.createLabel(5, 9)}` : ''),
        row,
        col,
        rowSpan: col === 0 && subheadingRatio === 0 ? Math.min(groupSize, entryCount - index) : 1,
        colSpan: 1,
        bold: totalRows.has(row) && subheading.bold,
        indent: col === 0 && !isLabel ? indent * depth : 0,
        currency: col > 0 && (index === 0 || totalRows.has(row)) ? currency : undefined,
        overflows: hasDetail,
      });
    }
    if (totalRows.has(row)) depth = 0;
  }
  return {
    kind,
    columns,
    headerRows,
    rowCount: row,
    totalRows,
    cells,
    needsGrid: isWorksheet || (isFragment && entryCount < 3),
  };
}
