import { groupBy } from '../../../../lib/core/collections/arrays.ts';
import { type Box, getBoundingBox } from '../../../../lib/core/geometry/box.ts';
import type { PageContent, Tag } from '../../../../lib/core/model/page-content.ts';
import { Random } from '../../random.ts';
import { TextGenerator } from '../../text-generator.ts';
import type { LabelledTable } from '../labels.ts';
import { DISTRACTORS, drawParagraph, drawWrappedText, type PageStyle, TAG_ROLES } from './distractors.ts';
import { drawTable, generateTableStyle } from './draw-table.ts';
import { Surface } from './surface.ts';
import { generateTableContent } from './table-content.ts';

/** The height that any distractor fits, in points. */
const MAX_DISTRACTOR_HEIGHT_PT = 230;

/** Draws up to three texts on one line, as running headers and footers have. */
function drawMarginLine({ surface, text, font }: PageStyle, { left, right }: Box, top: number): void {
  const { random } = text;
  const texts = [
    text.createLabel(1, 3),
    random.pick('', text.createLabel(1, 3)),
    random.pick('Page 2 of 7', '14', '03/02/2024', text.createLabel(1, 2), ''),
  ];
  for (const [index, alignment] of (['left', 'centre', 'right'] as const).entries())
    surface.drawText(texts[index], left + (index * (right - left)) / 2, top, font, alignment);
}

/** Draws what introduces a table, and returns its bottom edge. */
function drawTitle(page: PageStyle, area: Box): number {
  const { surface, text, font, pitch } = page;
  const { random } = text;
  const kind = random.pick(
    'none',
    'none',
    'caption',
    'caption',
    'sentence',
    'sentence',
    'heading',
    'heading',
    'masthead',
    'masthead',
    'banner',
  );
  if (kind === 'none') return area.top;
  if (kind === 'sentence') return drawWrappedText(page, area, `${text.createLabel(4, 25)}:`);
  if (kind === 'caption')
    return drawWrappedText(
      { ...page, font: { ...font, bold: random.chance(0.5) } },
      area,
      `Table ${random.integer(1, 9)}. ${text.createLabel(2, 16)}`,
    );
  if (kind === 'banner') {
    if (random.chance(0.6)) surface.drawFill({ ...area, top: area.top - 3, bottom: area.top + pitch + 1 }, 0xffddcc);
    surface.drawText(text.createLabel(1, 2), area.left + 4, area.top, { ...font, bold: true });
    surface.drawText(
      `${text.createLabel(1, 2)}${random.pick(':', '')} ${text.createCodeGenerator()()}`,
      area.right - 4,
      area.top,
      font,
      'right',
    );
    return area.top + 1.5 * pitch;
  }
  const alignment = random.pick('left', kind === 'masthead' ? 'centre' : 'left', 'centre', 'centre');
  const lines =
    kind === 'heading'
      ? [random.pick('', '', '3.2 ') + text.createLabel(1, 4)]
      : [
          text.createLabel(1, 3, 'upper'),
          text.createLabel(2, 4, 'title'),
          random.pick('(In millions)', 'As of December 31, 2023'),
        ];
  const style = { ...font, bold: random.chance(0.8), size: font.size * random.pick(1, 1, 1.15, 1.4) };
  for (const [index, line] of lines.entries())
    surface.drawText(
      line,
      alignment === 'left' ? area.left : (area.left + area.right) / 2,
      area.top + 1.2 * index * style.size,
      style,
      alignment,
    );
  return area.top + 1.2 * lines.length * style.size;
}

function drawNotes(page: PageStyle, area: Box): number {
  const { text, font } = page;
  const { random } = text;
  const style = { ...page, font: { ...font, size: font.size * random.pick(1, 0.85, 0.7) } };
  const prefix = random.pick('Source: ', 'Note: ', '(1) ', '* ', '', 'Table 4: ');
  return drawWrappedText(style, area, prefix + random.pick(text.createLabel(2, 6), text.createSentences(1, 2)));
}

/** Adds the structure tags of a table. Some producers tag each row as one cell. */
function tagTable({ surface, text }: PageStyle, { cells }: LabelledTable): void {
  const isCoarse = text.random.chance(0.1);
  const createTag = (role: string, members: typeof cells, children: Tag[] = []): Tag => {
    const boxes = members.flatMap((cell) => cell.boxes);
    return { role, children, ...(boxes.length > 0 && { box: getBoundingBox(boxes) }) };
  };
  const rows = [
    ...groupBy(
      cells.toSorted((a, b) => a.row - b.row || a.col - b.col),
      ({ row }) => row,
    ).values(),
  ].map((row) =>
    createTag(
      'TR',
      row,
      isCoarse
        ? [createTag('TD', row)]
        : row.map((cell) => ({ ...createTag('TD', [cell]), rowSpan: cell.rowSpan, colSpan: cell.colSpan })),
    ),
  );
  surface.content.tags.push(createTag('Table', cells, rows));
}

/** Draws a table with its title and notes, and returns the bottom edge. The table's labels are added to `tables`. */
function drawTableBlock(page: PageStyle, area: Box, tables: LabelledTable[], isFragment: boolean): number {
  const { surface, text, font } = page;
  const { random } = text;
  const maxColumnCount = Math.floor((area.right - area.left) / (4.5 * font.size));
  let content = generateTableContent(text, maxColumnCount, isFragment);
  const style = generateTableStyle(random, font, content);
  const titleBottom = isFragment ? area.top : drawTitle(page, area);
  let top = titleBottom + (titleBottom > area.top ? random.number(0.2, 1.6) * font.size : 0);
  // A second table in the same style follows closely, as in the notes of a financial report.
  for (let count = random.pick(1, 1, 1, 2); count > 0; count--) {
    const table = drawTable(surface, content, style, { ...area, top });
    if (!table) return top;
    tables.push(table.labels);
    if (page.isTagged) tagTable(page, table.labels);
    const sideArea = { ...area, left: table.box.right + 2 * font.size, top };
    if (sideArea.right - sideArea.left > 14 * font.size && random.chance(0.15))
      drawParagraph(page, { ...sideArea, bottom: table.box.bottom });
    top = table.box.bottom;
    if (count > 1) {
      if (content.headerRows === 0) break;
      top += random.number(1, 2.5) * font.size;
      content = {
        ...content,
        cells: content.cells.map((cell) =>
          cell.row < content.headerRows
            ? cell
            : { ...cell, text: cell.text.replace(/[1-8]/g, (digit) => `${Number(digit) + 1}`) },
        ),
      };
      if (random.chance(0.5)) top = drawTitle(page, { ...area, top }) + 0.6 * font.size;
    }
  }
  return random.chance(0.35) ? drawNotes(page, { ...area, top: top + random.number(0.3, 1.2) * font.size }) : top;
}

function drawColumn(page: PageStyle, area: Box, tables: LabelledTable[], tableRatio: number): void {
  const { random } = page.text;
  let isAfterTable = false;
  for (let top = area.top; top < area.bottom - 6 * page.pitch; top += random.number(1.2, 2.8) * page.font.size) {
    const rest = { ...area, top };
    const isTable = random.chance(isAfterTable ? tableRatio / 2 : tableRatio);
    const draw =
      area.bottom - top > MAX_DISTRACTOR_HEIGHT_PT && random.chance(0.55) ? random.pick(...DISTRACTORS) : drawParagraph;
    top = isTable ? drawTableBlock(page, rest, tables, top === area.top && random.chance(0.35)) : draw(page, rest);
    // Some producers tag the layout of other content as a table.
    if (!isTable && page.isTagged)
      page.surface.content.tags.push({
        role: random.chance(0.06) ? 'Table' : (TAG_ROLES.get(draw) ?? 'P'),
        box: { ...rest, bottom: top },
        children: [],
      });
    if (isTable) top += random.number(0, 1) * page.font.size;
    isAfterTable = isTable;
  }
}

/** Generates a page of tables and of content that resembles them, with the tables' labels. */
export function generatePage(seed: number): { content: PageContent; tables: LabelledTable[] } {
  const random = new Random(seed);
  const [width, height] = random.pick([595, 842], [612, 792], [612, 792], [842, 595]);
  const font = {
    family: random.pick('Helvetica', 'Helvetica', 'Helvetica', 'Times', 'Times', 'Times', 'Times', 'Courier'),
    size: random.integer(7, 11),
  };
  const page = {
    surface: new Surface(width, height),
    text: new TextGenerator(random),
    font,
    pitch: font.size * random.number(1.12, 1.45),
    isJustified: random.chance(0.4),
    isTagged: random.chance(0.2),
  };
  const margin = random.number(30, 75);
  const area = { left: margin, right: width - margin, top: 64, bottom: height - 56 };
  if (random.chance(0.6)) {
    drawMarginLine(page, area, area.top - random.number(2, 4) * font.size);
    if (random.chance(0.3)) drawMarginLine(page, area, area.top - 5.5 * font.size);
    if (random.chance(0.4)) page.surface.drawHorizontalRule(area.left, area.right, area.top - 0.7 * font.size);
  }
  const tables: LabelledTable[] = [];
  if (random.chance(0.08))
    page.surface.drawFrame({ left: area.left - random.pick(0, 8), right: area.right + 8, top: 12, bottom: height - 8 });
  const [tableRatio, gutter] = [random.pick(0.2, 0.5, 0.8), random.number(14, 28)];
  const columns = random.chance(0.15)
    ? [
        { ...area, right: (width - gutter) / 2 },
        { ...area, left: (width + gutter) / 2 },
      ]
    : [area];
  for (const column of columns) drawColumn(page, column, tables, tableRatio);
  const footerTop = Math.min(
    area.bottom + 14,
    getBoundingBox(page.surface.content.glyphs).bottom + random.number(1.5, 6) * font.size,
  );
  if (random.chance(0.3))
    page.surface.drawText(`${random.integer(2, 150)}`, random.pick(width / 2, area.right), footerTop, font, 'right');
  else if (random.chance(0.7))
    random.repeat(1, 2, (index) => drawMarginLine(page, area, footerTop + index * page.pitch));
  return { content: page.surface.content, tables };
}
