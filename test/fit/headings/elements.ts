/** The elements of a generated page that are not headings, many of which resemble one. */
import { drawImage, drawTable } from '../../pdf-builder/index.ts';
import { COLOURS } from './design.ts';
import type { TextFlow } from './text-flow.ts';

export function drawProse(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  flow.drawParagraph(text.createSentences(1, random.pick(2, 5, 7)), design.body);
}

/** Draws a paragraph that starts with emphasized words, which may fill its first line. */
function drawRunInParagraph(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  const style = { ...design.body, ...random.pick({ bold: true }, { bold: true }, { italic: true }) };
  const lead = flow.canvas.wrapText(`${text.createLabel(1, 9)}${random.pick('.', ':', '')} `, flow.width, style)[0];
  const offset = (flow.canvas.measureText(lead, style) + style.size / 3) / flow.width;
  const [rest] = flow.canvas.wrapText(text.createSentences(2, 2), (1 - offset) * flow.width, design.body);
  flow.drawLabel(lead, 0, style);
  if (offset < 0.9) flow.drawLabel(rest, offset);
  flow.addGap(design.body.leading);
  flow.drawParagraph(`${text.createLabel(2, 4, 'lower')} ${text.createSentences(1, 2)}`);
}

function drawEmphasizedText(flow: TextFlow): void {
  const { text, random } = flow.generation;
  const style = random.pick({ bold: true }, { italic: true }, { colour: COLOURS[2] }, { italic: true, indent: 2 });
  flow.drawParagraph(
    random.pick('', '', 'Note: ', '*', '“') + text.createLabel(5, 26) + random.pick('.', '.', '.', '!', ':'),
    style,
  );
  if (!random.chance(0.3)) return;
  flow.drawParagraph(`— ${text.createLabel(2, 3, 'title')}`, { align: 'right', bold: random.chance(0.3) });
}

export function drawList(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  if (random.chance(0.4)) flow.drawParagraph(`${text.createLabel(2, 14)}:`);
  const createMarker = random.pick(
    () => '•',
    () => '•',
    () => '–',
    () => '',
    (index) => `${index + 1}.`,
    (index) => `${index + 1}.`,
    (index) => `${'abcdef'[index]})`,
    (index) => `[${index + 1}]`,
    (index) => `4.${index + 1}`,
  );
  const [gap, indent, maxWordCount] = [
    random.pick(0, 0, design.paragraphGap),
    random.pick(1.5, 2.5, 4),
    random.pick(4, 9, 30),
  ];
  const [bold, suffix] = [
    maxWordCount < 10 && random.chance(0.12),
    maxWordCount > 10 ? '.' : random.pick('', '', '.', ';'),
  ];
  random.repeat(2, 6, (index) => {
    const marker = createMarker(index);
    if (marker) flow.drawLabel(marker, ((indent - 1.5) * design.body.size) / flow.width);
    flow.drawParagraph(
      text.createLabel(marker.length > 2 ? 6 : 1, Math.max(6, maxWordCount)) + suffix,
      { indent: indent + 0.4, bold },
      'LI',
    );
    flow.addGap(gap);
  });
}

function drawCaption(flow: TextFlow, word: string): void {
  const { text, design, random } = flow.generation;
  const label = `${word} ${random.integer(1, 9)}${random.pick('.', ':', '', '.2')}`;
  const [title, style] = [text.createLabel(3, 18) + random.pick('', '.'), { ...design.caption, leading: 1.2 }];
  const arrangement = random.pick('inline', 'inline', 'inline', 'stacked', 'beside');
  if (arrangement === 'stacked') flow.drawParagraph(label, { ...style, bold: !style.bold }, 'Caption');
  if (arrangement === 'beside') flow.drawLabel(label, 0, { ...style, align: 'left' });
  const indent = arrangement === 'beside' ? 6.5 : 0;
  flow.drawParagraph(arrangement === 'inline' ? `${label} ${title}` : title, { ...style, indent }, 'Caption');
  flow.addGap(0.5);
}

function drawSourceNote(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  if (!random.chance(0.4)) return;
  const style = { size: 0.85 * design.body.size, italic: random.chance(0.4), leading: 1.2 };
  flow.drawParagraph(
    random.pick('Source: ', 'Note: ', '', '* ') + text.createLabel(2, 12) + random.pick('', '.'),
    style,
  );
}

export function drawChart(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  const { canvas, x, width } = flow;
  const isCaptionAbove = random.chance(0.4);
  flow.addGap(0.7);
  if (isCaptionAbove) drawCaption(flow, 'Figure');
  const style = {
    font: random.pick('sans', design.body.font),
    size: design.body.size * random.number(0.6, 1.05),
    bold: random.chance(0.25),
    colour: random.pick(0, 0x595959),
  };
  const [top, height, kind] = [flow.y, random.number(70, 150), random.pick('image', 'bars', 'line', 'diagram')];
  if (kind === 'image') drawImage({ x: x + 0.1 * width, y: top, width: 0.8 * width, height })(canvas, flow);
  else if (random.chance(0.4))
    canvas.drawText(text.createLabel(1, 5, 'title'), {
      ...style,
      size: 1.25 * style.size,
      x: x + width / 2,
      y: top + 10,
      align: 'centre',
    });
  const count = kind === 'image' ? random.pick(0, 0, 2) : random.integer(3, 6);
  for (let index = 0; index < count; index++) {
    const [left, y] = [x + (0.15 + (0.75 * index) / count) * width, top + random.number(0.3, 0.8) * height];
    if (kind === 'bars') canvas.fillArea({ x: left, y, width: 14, height: top + height - 14 - y }, COLOURS[1]);
    else if (kind !== 'image')
      canvas.drawLine([
        [left, y],
        [left + 20, y - 12],
        [left + 40, y + 5],
      ]);
    const isPlot = kind === 'bars' || kind === 'line';
    if (isPlot)
      canvas.drawText(`${20 * index}`, {
        ...style,
        x: x + 0.06 * width,
        y: top + height - 16 - (index * (height - 30)) / count,
      });
    canvas.drawText(text.createLabel(1, isPlot ? 1 : 2), { ...style, x: left, y: isPlot ? top + height : y - 14 });
  }
  flow.y = top + height + 6;
  if (kind !== 'image' && random.chance(0.5))
    flow.drawParagraph(text.createLabel(1, 4), { ...style, align: 'centre' }, 'Figure');
  if (!isCaptionAbove && random.chance(0.85)) drawCaption(flow, random.pick('Figure', 'Fig.'));
  drawSourceNote(flow);
  flow.addGap(0.8);
}

export function drawDataTable(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  if (random.chance(0.5)) drawCaption(flow, 'Table');
  const qualifier = random.pick(
    '(in millions)',
    'Year ended May 31, 2024',
    'AS OF JUNE 30, 2023',
    `${text.createLabel(1, 2, 'title')} Inc. and Subsidiaries`,
  );
  if (random.chance(0.35)) flow.drawParagraph(qualifier, { ...design.caption, bold: random.chance(0.7) });
  const rows = random.repeat(3, 6, (row) => [
    text.createLabel(1, 2),
    ...[1, 2].map(() => (row ? text.createNumber(4, 0) : text.createLabel(1, 1))),
  ]);
  const style = {
    ruling: random.pick('grid', 'header'),
    size: Math.min(10, 0.9 * design.body.size),
    font: design.body.font,
  };
  flow.y +=
    drawTable(rows, { ...style, widths: [0.44, 0.28, 0.28].map((ratio) => ratio * flow.width) })(flow.canvas, flow) + 4;
  drawSourceNote(flow);
  flow.addGap(0.8);
}

function drawEquation(flow: TextFlow): void {
  const { text, random } = flow.generation;
  flow.addGap(0.7);
  if (random.chance(0.6)) flow.drawLabel(`(${random.integer(1, 30)})`, 1, { align: 'right' });
  const createTerm = () => random.pick('f(x)', 'dx', 'Var', 'log p', 'exp', 'Ax', text.createLabel(1, 2));
  const formula = random.repeat(1, 3, createTerm).join(random.pick(' = ', ' = ', ' + ', ' '));
  flow.drawParagraph(formula, { italic: random.chance(0.7), align: 'centre', font: 'serif' }, 'Formula');
  flow.addGap(0.7);
  flow.drawParagraph(`${text.createLabel(1, 3, 'lower')} ${random.chance(0.7) ? text.createSentences(1, 1) : ''}`);
}

/** Draws labels with their values, the header of a table without rows, an address, or program code. */
function drawShortLines(flow: TextFlow): void {
  const { text, design, random } = flow.generation;
  const [kind, bold] = [random.pick('pairs', 'row', 'address', 'code'), random.chance(0.6)];
  random.repeat(1, kind === 'row' ? 1 : 4, (index) => {
    if (kind === 'pairs') flow.drawLabel(text.createLabel(1, 2), 0.45);
    if (kind === 'row') for (const position of [0.4, 0.7]) flow.drawLabel(text.createLabel(1, 1), position, { bold });
    const suffix = {
      pairs: random.pick(':', ''),
      row: '',
      address: random.pick('', ` ${text.createNumber(3, 0)}`, ','),
      code: '(x)',
    }[kind];
    const style = {
      bold: bold && (kind === 'address' ? index === 0 && random.chance(0.3) : kind !== 'code'),
      font: kind === 'code' ? 'mono' : design.body.font,
    } as const;
    flow.drawParagraph(text.createLabel(1, 2, kind === 'code' ? 'lower' : 'title') + suffix, style);
  });
}

/** Draws a paragraph of one short line, as in a dialogue or an exercise. */
function drawShortParagraph(flow: TextFlow): void {
  const { text, random } = flow.generation;
  flow.drawParagraph(text.createLabel(2, 10) + random.pick('.', '.', '?', ':', ''));
}

/** In proportion to their frequency. */
export const ELEMENTS = [
  ...Array(8).fill(drawProse),
  drawList,
  drawList,
  drawChart,
  drawChart,
  drawDataTable,
  drawEmphasizedText,
  drawEquation,
  drawRunInParagraph,
  drawShortLines,
  drawShortParagraph,
];
