import { type Block, buildPdf, createPage, drawArtifact, drawImage } from '../../pdf-builder/index.ts';
import { Random } from '../random.ts';
import { TextGenerator } from '../text-generator.ts';
import { createDesign, type HeadingStyle } from './design.ts';
import { drawChart, drawDataTable, drawList, drawProse, ELEMENTS } from './elements.ts';
import { type Generation, TextFlow } from './text-flow.ts';

export interface GeneratedDocument {
  readonly pdf: Uint8Array;
  readonly headings: Generation['headings'];
}

/** No element starts closer to the bottom margin than this. */
const MIN_REMAINING_HEIGHT_PT = 90;

/** Generates a paper, a book, a report or slides, or an excerpt of one, with known headings. */
export async function generateDocument(seed: number): Promise<GeneratedDocument> {
  const random = new Random(seed);
  const design = createDesign(random);
  const counters = random.repeat(3, 3, () => random.integer(1, 5));
  const generation = { random, design, text: new TextGenerator(random), counters, headings: [] };
  const headerText = generation.text.createLabel(1, 6, random.pick('upper', 'title'));
  const pages = random.repeat(1, random.pick(1, 1, 5), (index) => {
    const drawPage: Block = (canvas, frame) => {
      const flow = new TextFlow(generation, canvas, frame);
      drawFurniture(flow, headerText, counters[0] * 7 + index);
      if (design.kind === 'slides') drawSlide(flow);
      else if (random.chance(0.08)) drawContents(flow);
      else if (random.chance(0.03)) drawTitle(flow);
      else drawTextPage(flow, index === 0 && random.chance(0.25));
      return 0;
    };
    return createPage({ size: design.pageSize, margin: design.margin }, drawPage);
  });
  return { pdf: await buildPdf(...pages), headings: generation.headings };
}

function drawHeadingText(flow: TextFlow, text: string, style: Partial<HeadingStyle>, number = ''): void {
  const { random, headings } = flow.generation;
  const { canvas, x, y, width } = flow;
  if (style.decoration === 'banner')
    drawImage({ x: x - 6, y: y - style.size, width, height: 3.2 * style.size })(canvas, flow);
  if (style.decoration === 'icon')
    random.repeat(1, 6, (index) =>
      canvas.drawLine([
        [x - 20, y + 2 * index],
        [x - 8, y + 6],
      ]),
    );
  const role = random.chance(0.85) ? 'H1' : 'P';
  if (number && style.align === 'left' && random.chance(0.5)) {
    flow.drawLabel(number, 0, style);
    flow.drawParagraph(text, { ...style, indent: 0.55 * number.length + random.number(0.5, 2) }, role);
  } else flow.drawParagraph(`${number} ${text}`.trim(), style, role);
  headings.push({ page: flow.canvas.document.getPageCount(), text: `${number} ${text}` });
}

function drawHeading(flow: TextFlow, level: number): void {
  const { random, text, design, counters } = flow.generation;
  const style = design.headings[level];
  counters[level]++;
  counters.fill(0, level + 1);
  const decimal = counters
    .slice(0, level + 1)
    .map((counter) => counter || 1)
    .join('.');
  const outline = `${[['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII'], [...'ABCDEFGH'], [...'12345678']][level][(counters[level] - 1) % 8]}.`;
  const number = { none: '', decimal, dotted: `${decimal}.`, outline }[design.numbering];
  const suffix = random.pick(
    ...Array(16).fill(style.suffix),
    '?',
    ' 2020',
    `: ${text.createLabel(2, 6, style.casing)}`,
  );
  flow.addGap(style.gapAbove);
  drawHeadingText(flow, text.createLabel(1, random.pick(2, 4, 6, 12), style.casing) + suffix, style, number);
  if (style.decoration === 'rule')
    flow.canvas.drawLine([
      [flow.x, flow.y + 2],
      [flow.x + flow.width, flow.y + 2],
    ]);
  flow.addGap(style.gapBelow);
}

function drawFurniture(flow: TextFlow, headerText: string, pageNumber: number): void {
  const { random, design, text } = flow.generation;
  const margin = flow.createColumn(0, 1);
  const style = design.runningHeader;
  const drawHeader: Block = (canvas) => {
    margin.y = design.kind === 'slides' ? 4 : 0.55 * design.margin - 6;
    if (style && design.kind !== 'slides') {
      const [align, position] = random.pick(['left', 0], ['left', 0], ['centre', 0.5]);
      margin.drawLabel(headerText, position, { ...style, align });
      if (random.chance(0.6))
        margin.drawLabel(random.pick(`${pageNumber}`, text.createLabel(1, 1)), 1, { ...style, align: 'right' });
      if (random.chance(0.4))
        canvas.drawLine([
          [flow.x, margin.y + 18],
          [flow.x + flow.width, margin.y + 18],
        ]);
    }
    return 0;
  };
  const drawFooter: Block = (canvas) => {
    margin.y = canvas.height - 0.7 * design.margin;
    if (style && random.chance(0.4))
      margin.drawLabel(
        random.pick('', `${pageNumber} `) + text.createLabel(2, 5, random.pick('title', 'upper')),
        0,
        style,
      );
    if (random.chance(0.6)) margin.drawLabel(`${pageNumber}`, 1, { align: 'right' });
    return 0;
  };
  for (const draw of [drawHeader, drawFooter]) (design.tagged ? drawArtifact(draw) : draw)(flow.canvas, flow);
}

/** Draws the title of a paper with its authors, or that of a chapter. */
function drawTitle(flow: TextFlow): void {
  const { random, text, design } = flow.generation;
  const size = Math.max(design.headings[0].size, design.body.size * random.number(1.3, 2.6));
  const style = { ...design.headings[0], size, align: random.pick('left', 'centre') };
  flow.addGap(random.number(0, 6));
  drawHeadingText(flow, text.createLabel(1, 12, style.casing), style);
  flow.addGap(random.number(0.5, 2));
  random.repeat(0, 3, (index) => {
    const names = random.repeat(1, 4, () => text.createLabel(2, 2, 'title')).join(', ');
    flow.drawParagraph(index === 2 ? 'office@example.org' : names, {
      align: style.align,
      size: design.body.size * random.number(0.85, 1.2),
      bold: index === 0 && random.chance(0.3),
      italic: random.chance(0.3),
    });
    flow.addGap(random.number(0, 1));
  });
  flow.addGap(random.number(1, 6));
}

function drawTextPage(flow: TextFlow, hasTitle: boolean): void {
  const { random, text, design } = flow.generation;
  if (hasTitle) drawTitle(flow);
  const footnoteCount = random.pick(0, 0, 0, 1, 4);
  const bottom = random.pick(1, 1, 1, 1, 0.5) * flow.canvas.height - design.margin - 20 * footnoteCount;
  const headingProbability = random.pick(0.08, 0.2, 0.4);
  for (const column of design.columnCount === 2 ? [flow.createColumn(0, 0.48), flow.createColumn(0.52, 1)] : [flow]) {
    if (!hasTitle && random.chance(0.3)) column.drawParagraph(`${text.createLabel(1, 14, 'lower')}.`);
    while (column.y < bottom - MIN_REMAINING_HEIGHT_PT) {
      if (random.chance(headingProbability)) {
        const level = random.integer(0, 2);
        drawHeading(column, level);
        if (level < 2 && random.chance(0.25)) drawHeading(column, level + 1);
        random.pick(...Array(9).fill(drawProse), drawList, drawList, drawDataTable, drawChart)(column);
      } else random.pick(...ELEMENTS)(column);
      column.addGap(design.paragraphGap);
    }
    if (random.chance(0.08)) drawHeading(column, random.integer(0, 2));
    column.y = Math.max(column.y, bottom);
    for (let note = 1; note <= footnoteCount; note++)
      column.drawParagraph(
        `${note} ${text.createLabel(2, 16)}${random.pick('.', '.', '')}`,
        { size: 0.8 * design.body.size, leading: 1.2 },
        'Note',
      );
  }
}

function drawContents(flow: TextFlow): void {
  const { random, text, design } = flow.generation;
  if (random.chance(0.7))
    drawHeadingText(flow, text.createLabel(1, 3, 'title'), {
      ...design.headings[0],
      size: design.body.size * random.number(1.2, 2.2),
    });
  flow.addGap(random.number(0.5, 3));
  const [hasLeader, hasPartPages, isNumbered] = [random.chance(0.5), random.chance(0.6), random.chance(0.5)];
  const partStyle = {
    bold: random.chance(0.7),
    italic: random.chance(0.2),
    size: design.body.size * random.pick(1, 1, 1.15),
  };
  for (let index = 0; flow.y < 0.8 * flow.canvas.height; index++) {
    const isPart = index % 4 === 0;
    const style = { ...design.body, firstLineIndent: 0, ...(isPart && partStyle) };
    const entry = `${isNumbered ? `${1 + (index >> 2)}.${index % 4 || ''} ` : ''}${text.createLabel(1, 5, 'title')}`;
    flow.addGap(isPart ? 0.9 : 0.1);
    const hasPage = !isPart || hasPartPages;
    if (hasPage) flow.drawLabel(`${3 * index + 1}`, 1, { ...style, align: 'right' });
    const dotCount = (flow.width - 25 - flow.canvas.measureText(entry, style)) / flow.canvas.measureText('.', style);
    flow.drawParagraph(entry + '.'.repeat(hasPage && hasLeader ? Math.max(0, dotCount) : 0), style, 'TOCI');
  }
}

function drawSlide(flow: TextFlow): void {
  const { random, text, design } = flow.generation;
  const [title, subheading] = design.headings;
  if (random.chance(0.3))
    flow.drawParagraph(text.createLabel(1, 3), { size: 0.85 * design.body.size, colour: title.colour });
  drawHeadingText(flow, text.createLabel(2, 13, title.casing), title);
  if (random.chance(0.3)) flow.drawParagraph(text.createLabel(6, 16) + random.pick('', '.'));
  flow.addGap(random.number(1, 4));
  const count = random.integer(1, 3);
  const [hasSubheadings, drawContent] = [
    random.chance(0.6),
    random.pick(drawProse, drawProse, drawList, drawChart, drawDataTable),
  ];
  for (let index = 0; index < count; index++) {
    const column = flow.createColumn(index / count, (index + 0.9) / count);
    if (hasSubheadings) drawHeadingText(column, text.createLabel(1, 5, subheading.casing), subheading);
    column.addGap(subheading.gapBelow);
    drawContent(column);
  }
}
