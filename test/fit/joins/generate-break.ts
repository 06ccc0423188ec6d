import {
  type Block,
  buildPdf,
  createGap,
  createPage,
  drawHeading,
  drawParagraph,
  drawRunningFooter,
  drawRunningHeader,
  drawTable,
  type TableStyle,
} from '../../pdf-builder/index.ts';
import { Random } from '../random.ts';
import { TextGenerator } from '../text-generator.ts';

/** Two pages with a table on each side of the break. */
export interface GeneratedBreak {
  readonly pdf: Uint8Array;
  readonly continues: boolean;
}

interface TableDesign {
  readonly kinds: readonly ('counter' | 'date' | 'text' | 'amount' | 'balance')[];
  readonly header: readonly string[];
  readonly style: TableStyle;
}

/** What a reader can tell two tables of one design apart by. Each of two separate tables has at least one. */
const SEPARATORS = [
  'strandedHeading',
  'heading',
  'textAfter',
  'textBefore',
  'runningHeader',
  'pageNumber',
  'counter',
  'labels',
] as const;

function createTableDesign(text: TextGenerator): TableDesign {
  const { random } = text;
  const kinds = random.pick<TableDesign['kinds']>(
    ['date', 'text', 'amount', 'balance'],
    ['counter', 'text', 'text', 'amount'],
    ['text', ...random.repeat(2, 5, () => 'amount' as const)],
    ['text', 'text', 'amount'],
    random.repeat(2, 4, () => 'text' as const),
  );
  const widths = kinds.map((kind) => (kind === 'text' ? random.number(105, 120) : random.number(58, 70)));
  const align = kinds.map((kind) => (kind === 'amount' || kind === 'balance' ? 'right' : 'left'));
  const [ruling, font] = [random.pick('grid', 'grid', 'grid', 'rows', 'header'), random.pick('sans', 'serif')];
  const header = kinds.map(() => text.createLabel(1, 1));
  return { kinds, header, style: { widths, align, ruling, font, size: random.pick(8, 9) } };
}

/** Returns `count` rows that continue the counter, the dates and the balance of `state`. */
function createRows(
  text: TextGenerator,
  { kinds }: TableDesign,
  count: number,
  state: { row: number; cents: number },
): string[][] {
  const { random } = text;
  return Array.from({ length: count }, () => {
    const cents = random.integer(100, 99_999);
    state.cents += cents;
    state.row++;
    const cells = {
      counter: `${state.row}`,
      date: `${String(state.row).padStart(2, '0')}.03.2024`,
      amount: (cents / 100).toFixed(2),
      balance: (state.cents / 100).toFixed(2),
    };
    return kinds.map((kind) => cells[kind] ?? text.createLabel(1, 2));
  });
}

/** Generates one table that a page break interrupts, or two tables that it separates. */
export async function generateBreak(seed: number): Promise<GeneratedBreak> {
  const random = new Random(seed);
  const text = new TextGenerator(random);
  const continues = random.chance(0.45);
  /** Returns true with the first probability if the table continues, and otherwise with the second. */
  const chance = (ifContinued: number, ifSeparate: number): boolean =>
    random.chance(continues ? ifContinued : ifSeparate);

  const design = createTableDesign(text);
  const isOtherDesign = chance(0, 0.35);
  let nextDesign = isOtherDesign ? createTableDesign(text) : design;
  const hasOtherHeader = !isOtherDesign && chance(0, 0.15);
  if (hasOtherHeader) nextDesign = { ...design, header: design.header.with(-1, text.createLabel(2, 2)) };
  else if (!isOtherDesign && chance(0.1, 0.2))
    nextDesign = {
      ...design,
      style: { ...design.style, widths: design.style.widths.map((width) => width * random.number(0.85, 1.1)) },
    };
  const possibleSeparators = SEPARATORS.filter(
    (name) => ({ counter: design.kinds[0] === 'counter', labels: design.kinds[0] === 'text' })[name] ?? true,
  );
  const separator = continues || isOtherDesign || hasOtherHeader ? undefined : random.pick(...possibleSeparators);
  const has = (name: (typeof SEPARATORS)[number], ifContinued: number, ifSeparate: number): boolean =>
    separator === name || chance(ifContinued, ifSeparate);

  const state = { row: 0, cents: random.integer(0, 999_999) };
  const isHeaderStranded = chance(0.05, 0);
  const rows = createRows(text, design, isHeaderStranded ? 0 : random.integer(4, 8), state);
  if (separator === 'counter' || chance(0, design.kinds[0] === 'date' ? 0.65 : 0.9))
    state.row = separator === 'counter' ? 0 : random.pick(0, 15);
  if (design.kinds[0] === 'date' && chance(0.5, 0)) state.row += 7;
  // The statement of the next period continues the balance.
  if (chance(0, 0.9)) state.cents = random.integer(0, 999_999);
  let nextRows = createRows(text, nextDesign, random.integer(4, 8), state);
  if (separator === 'labels') nextRows = rows.map((row, index) => nextRows[index % nextRows.length].with(0, row[0]));

  const labelColumn = design.kinds.indexOf('text');
  const createLabelRow = (label: string, amount = ''): string[] =>
    design.kinds
      .map(() => '')
      .with(-1, amount)
      .with(labelColumn, label);
  if (nextDesign === design && design.kinds.at(-1) === 'amount' && random.chance(0.3)) {
    const sum = [...(continues ? rows : []), ...nextRows].reduce((total, row) => total + Number(row.at(-1)), 0);
    nextRows.push(createLabelRow('Total', sum.toFixed(2)));
  } else if (rows.length > 0 && chance(0.1, 0)) {
    rows.push(createLabelRow('Carried forward', '1234.50'));
    nextRows.unshift(createLabelRow('Brought forward', '1234.50'));
  } else if (rows.length > 0 && chance(0.15, 0.06)) nextRows.unshift(createLabelRow(text.createLabel(1, 2, 'lower')));
  else if (rows.length > 0 && chance(0.05, 0.25)) rows.push(createLabelRow('Total', '987.60'));
  if (nextDesign === design && design.kinds.length > 3 && design.style.ruling !== 'grid' && chance(0.3, 0.05))
    nextRows = nextRows.map((row) => row.with(2, ''));

  // The sections of a statement often share the header of the first.
  const headerProbability = ['heading', 'strandedHeading', 'textBefore'].includes(separator) ? 0.7 : 0.97;
  const hasHeader = isHeaderStranded || random.chance(0.9);
  const repeatsHeader =
    hasOtherHeader ||
    separator === 'counter' ||
    separator === 'pageNumber' ||
    (!isHeaderStranded && (hasHeader || isOtherDesign) && chance(0.45, headerProbability));
  const draw = ({ header, style }: TableDesign, body: string[][], withHeader: boolean): Block =>
    drawTable(withHeader ? [header, ...body] : body, { ...style, headerRows: Number(withHeader) });
  const drawProse = (): Block =>
    drawParagraph(text.createSentences(1, 3), { size: design.style.size + random.pick(0, 1) });

  // A statement or an invoice prints notices around its items on every page.
  const noticeProbability = design.kinds.includes('balance') || nextRows.at(-1).includes('Total') ? 0.3 : 0.01;
  const isMarked = chance(0.15, 0.005);
  const [title, runningHeader] = [`Table 1: ${text.createLabel(2, 5)}`, text.createLabel(2, 4)];
  const hasRunningHeader = separator === 'runningHeader' || random.chance(0.4);
  const hasPageNumber = separator === 'pageNumber' || random.chance(0.4);
  const upper = [
    hasRunningHeader && drawRunningHeader(runningHeader),
    createGap(random.number(20, 200)),
    (isMarked || random.chance(0.4)) && drawHeading(title, { size: 10 }),
    draw(design, rows, hasHeader),
    chance(0.15, 0.25) && drawParagraph(`* ${text.createLabel(3, 8)}.`, { size: 7 }),
    has('textAfter', noticeProbability + (isMarked || !repeatsHeader ? 0.12 : 0), 0.25) && drawProse(),
    has('strandedHeading', 0, 0.1) && drawHeading(text.createLabel(1, 4)),
    hasPageNumber && drawRunningFooter('Page 1 of 2'),
  ];
  const lower = [
    hasRunningHeader && drawRunningHeader(has('runningHeader', 0.01, 0.05) ? text.createLabel(2, 4) : runningHeader),
    isMarked && drawHeading(`${title} (continued)`, { size: 10 }),
    has('heading', 0, 0.2) && drawHeading(text.createLabel(1, 4)),
    separator === 'heading' && createGap(random.pick(0, 90)),
    has('textBefore', noticeProbability / 2, 0.2) && drawProse(),
    draw(nextDesign, nextRows, repeatsHeader),
    hasPageNumber && drawRunningFooter(has('pageNumber', 0, 0.05) ? 'Page 1 of 1' : 'Page 2 of 2'),
  ];
  const pages = [
    createPage(...upper.filter(Boolean)),
    createPage({ margin: random.pick(56, 56, 44) }, ...lower.filter(Boolean)),
  ];
  return { pdf: await buildPdf(...pages), continues };
}
