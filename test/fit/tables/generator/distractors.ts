import type { Box } from '../../../../lib/core/geometry/box.ts';
import type { TextGenerator } from '../../text-generator.ts';
import { measureText, type Surface, type TextStyle, wrapText } from './surface.ts';

export interface PageStyle {
  readonly surface: Surface;
  readonly text: TextGenerator;
  readonly font: TextStyle;
  /** The distance between baselines, in points. */
  readonly pitch: number;
  readonly isJustified: boolean;
  readonly isTagged: boolean;
}

/** Draws content that is no table at the top of `area`, and returns its bottom edge. */
type Distractor = (page: PageStyle, area: Box) => number;

export function drawWrappedText({ surface, font, pitch, isJustified }: PageStyle, area: Box, content: string): number {
  const width = area.right - area.left;
  const lines = wrapText(content, font, width).slice(0, Math.max(0, Math.floor((area.bottom - area.top) / pitch)));
  for (const [index, line] of lines.entries()) {
    const extraSpace =
      isJustified && index < lines.length - 1 ? (width - measureText(line, font)) / (line.split(' ').length - 1) : 0;
    surface.drawText(
      line,
      area.left,
      area.top + index * pitch,
      font,
      'left',
      extraSpace < 2 * font.size ? extraSpace : 0,
    );
  }
  return area.top + lines.length * pitch;
}

export const drawParagraph: Distractor = (page, area) => drawWrappedText(page, area, page.text.createSentences(1, 7));

function drawItems(
  page: PageStyle,
  area: Box,
  count: number,
  createMarker: (index: number) => string,
  createItem: () => string,
): number {
  const { random } = page.text;
  const indent = measureText(createMarker(count), page.font) + random.number(0.6, 2.5) * page.font.size;
  const gap = random.pick(0, 0, 0.5, 1) * page.pitch;
  let top = area.top;
  for (let index = 0; index < count && top + page.pitch < area.bottom; index++) {
    page.surface.drawText(createMarker(index), area.left, top, page.font);
    top = drawWrappedText(page, { ...area, left: area.left + indent, top }, createItem()) + gap;
  }
  return top;
}

const drawList: Distractor = (page, area) => {
  const { text } = page;
  const createMarker = text.random.pick(
    () => '•',
    () => '–',
    (index) => `${index + 1}.`,
    (index) => `${index + 1}`,
    (index) => `(${'abcdefghijkl'[index]})`,
    (index) => `4.${index + 1}`,
    (index) => `(${index + 1})`,
  );
  return drawItems(
    page,
    area,
    text.random.integer(2, 10),
    createMarker,
    text.random.pick(
      () => text.createLabel(1, 6),
      () => text.createSentences(1, 2),
    ),
  );
};

const drawBibliography: Distractor = (page, area) => {
  const { text } = page;
  const createMarker = text.random.pick(
    (index) => `[${index + 1}]`,
    () => `[${text.createLabel(1, 1).slice(0, 3)}${text.random.integer(10, 99)}]`,
  );
  return drawItems(
    page,
    area,
    text.random.integer(4, 14),
    createMarker,
    () => `A. ${text.createLabel(1, 2, 'title')}, ${text.createSentences(1, 1)} vol. 12, pp. 34–56, 2019.`,
  );
};

const drawContents: Distractor = (page, area) => {
  const { surface, text, font } = page;
  const { random } = text;
  const [hasLeaders, pitch, firstPage] = [
    random.chance(0.5),
    page.pitch * random.number(1, 2),
    random.pick(1, 1, random.integer(1, 200)),
  ];
  const numbering = random.pick('', '', '#.', '2.#', 'Chapter #', 'Table #', '#');
  const indent = numbering ? measureText(`${numbering}0`, font) + random.number(0.5, 2) * font.size : 0;
  let [top, pageNumber] = [area.top, firstPage];
  if (random.chance(0.6))
    top =
      surface.drawText(random.pick('Contents', 'Table of Contents'), area.left, top, {
        ...font,
        bold: true,
        size: 1.4 * font.size,
      }).bottom + pitch;
  if (random.chance(0.1)) top = surface.drawText('Page', area.right, top, font, 'right').top + pitch;
  for (
    let index = 1, count = random.integer(4, 25);
    index <= count && top + pitch < area.bottom;
    index++, top += pitch
  ) {
    const isPart = random.chance(0.15);
    if (!isPart) surface.drawText(numbering.replace('#', `${index}`), area.left, top, font);
    const title = wrapText(text.createLabel(1, 7, 'title'), font, area.right - area.left - indent - 4 * font.size)[0];
    const { right } = surface.drawText(title, area.left + (isPart ? 0 : indent), top, { ...font, bold: isPart });
    if (isPart && random.chance(0.6)) continue;
    pageNumber += random.integer(0, 12);
    const { left } = surface.drawText(
      index === 1 && firstPage === 1 ? random.pick('v', 'iii', '1') : `${pageNumber}`,
      area.right,
      top,
      font,
      'right',
    );
    if (hasLeaders)
      surface.drawText(
        '.'.repeat(Math.max(0, (left - right - font.size) / measureText('.', font))),
        left - 3,
        top,
        font,
        'right',
      );
  }
  return top;
};

const drawEquations: Distractor = ({ surface, text: { random }, font, pitch }, area) => {
  const xs = random.repeat(2, 5, (index) => area.left + (0.15 + 0.14 * index) * (area.right - area.left));
  let top = area.top + font.size;
  for (let index = 0, count = random.integer(1, 5); index < count; index++, top += 2.6 * pitch) {
    for (const x of xs) {
      const createTerm = () => random.pick('x', 'n + 1', 'f(x)', '2', 'a', 'dt', 'k', '1', '= 0', '+ y', '=');
      if (random.chance(0.6)) surface.drawText(createTerm(), x, top, font);
      else {
        for (const offset of [-0.7, 0.7])
          surface.drawText(createTerm(), x + font.size, top + offset * font.size, font, 'centre');
        surface.drawHorizontalRule(x, x + 2 * font.size, top + font.size / 2);
      }
    }
    if (random.chance(0.7)) surface.drawText(`(${index + 3})`, area.right, top, font, 'right');
  }
  return top;
};

const drawChart: Distractor = ({ surface, text, font: pageFont }, area) => {
  const { random } = text;
  const font = { ...pageFont, size: pageFont.size * random.number(0.7, 1) };
  const plot = {
    left: area.left + 7 * font.size,
    right: area.right - 4 * font.size,
    top: area.top + font.size,
    bottom: area.top + random.number(80, 170),
  };
  const [width, height] = [plot.right - plot.left, plot.bottom - plot.top];
  const [kind, hasGrid, hasValues] = [
    random.pick('bars', 'bars', 'lines', 'rows'),
    random.pick(0, 1, 1, 2),
    random.chance(0.6),
  ];
  const [count, tickCount, step, hasSecondAxis] = [
    random.integer(3, Math.min(10, width / 40)),
    random.integer(4, 8),
    random.pick(5, 10, 20, 250, 0.5),
    random.chance(0.3),
  ];
  if (random.chance(0.4)) surface.drawFrame(plot);
  for (let tick = 0; kind !== 'rows' && tick <= tickCount; tick++) {
    const y = plot.bottom - (tick * height) / tickCount;
    surface.drawText(`${tick * step}`, plot.left - 5, y - font.size / 2, font, 'right');
    if (hasSecondAxis) surface.drawText(`${tick * 2}%`, plot.right + 5, y - font.size / 2, font);
    if (hasGrid || tick === 0) surface.drawHorizontalRule(plot.left, plot.right, y);
  }
  const hasYears = random.chance(0.5);
  for (let index = 0; index < count; index++) {
    const [x, y, value] = [
      plot.left + ((index + 0.5) * width) / count,
      plot.top + ((index + 0.5) * height) / count,
      random.number(0.1, 0.85),
    ];
    const label = hasYears ? `${2010 + index}` : text.createLabel(1, 1).slice(0, 7);
    if (kind === 'rows') {
      surface.drawText(label, plot.left - 5, y - font.size / 2, font, 'right');
      surface.drawFill(
        {
          left: plot.left,
          right: plot.left + value * width,
          top: y - (0.3 * height) / count,
          bottom: y + (0.3 * height) / count,
        },
        0x4477aa,
      );
      surface.drawText(text.createNumber(2, 1), plot.left + value * width + 4, y - font.size / 2, font);
      continue;
    }
    const top = plot.bottom - value * height;
    surface.drawText(label, x, plot.bottom + 4, font, 'centre');
    if (hasGrid === 2) surface.drawVerticalRule(x, plot.top, plot.bottom);
    if (kind === 'bars')
      surface.drawFill(
        { left: x - (0.3 * width) / count, right: x + (0.3 * width) / count, top, bottom: plot.bottom },
        0x4477aa,
      );
    else if (index === 0 || hasGrid === 1) surface.drawShape({ left: x, right: plot.right - 5, top, bottom: top + 20 });
    if (hasValues) surface.drawText(text.createNumber(2, 1), x, top - 1.2 * font.size, font, 'centre');
  }
  const legendTop = plot.bottom + 2 * font.size;
  random.repeat(0, 3, (index) =>
    surface.drawText(text.createLabel(1, 1), plot.left + (index * width) / 3, legendTop, font),
  );
  if (random.chance(0.6))
    surface.drawText(`Figure 3. ${text.createLabel(2, 4)}`, area.left, legendTop + 2 * font.size, pageFont);
  return legendTop + 3.5 * font.size;
};

const drawDiagram: Distractor = ({ surface, text, font: pageFont }, area) => {
  const { random } = text;
  const font = { ...pageFont, size: pageFont.size * random.number(0.6, 0.9) };
  const [columnCount, rowCount, rowHeight] = [
    random.integer(2, Math.min(6, (area.right - area.left) / 70)),
    random.integer(2, 6),
    random.number(2.5, 4) * font.size,
  ];
  const [width, hasFrames, createCode] = [
    (area.right - area.left) / columnCount,
    random.chance(0.7),
    text.createCodeGenerator(),
  ];
  const hasCaptionAbove = random.chance(0.4);
  let top = hasCaptionAbove
    ? surface.drawText(`Figure 7. ${text.createLabel(2, 4)}`, area.left, area.top, pageFont).bottom + font.size
    : area.top;
  if (random.chance(0.4)) surface.drawFrame({ ...area, top: top - 3, bottom: top + rowCount * rowHeight });
  for (let row = 0; row < rowCount; row++, top += rowHeight) {
    for (let col = 0; col < columnCount; col++) {
      if (random.chance(0.25)) continue;
      const left = area.left + col * width + random.pick(4, 4, random.number(0, 12));
      const box = { left, right: left + 0.7 * width, top, bottom: top + 0.65 * rowHeight };
      surface.drawText(
        random.pick(createCode(), text.createLabel(1, 1).slice(0, 9)),
        left + 0.35 * width,
        top + 2,
        font,
        'centre',
      );
      if (hasFrames) surface.drawFrame(box);
      if (random.chance(0.7)) surface.drawHorizontalRule(box.right, left + width, top + font.size);
      if (random.chance(0.4)) surface.drawVerticalRule(left + 9, box.bottom, top + rowHeight);
      if (random.chance(0.7))
        surface.drawShape(
          { left: left + width - 6, right: left + width, top: top + font.size - 3, bottom: top + font.size + 3 },
          true,
        );
    }
  }
  return !hasCaptionAbove && random.chance(0.6)
    ? surface.drawText(`Figure 7. ${text.createLabel(2, 4)}`, area.left, top + 4, pageFont).bottom
    : top;
};

/** An address beside references, signatures side by side, or labelled values. */
const drawLetterhead: Distractor = ({ surface, text, font, pitch }, area) => {
  const { random } = text;
  const [width, createCode, hasLabels] = [area.right - area.left, text.createCodeGenerator(), random.chance(0.6)];
  const lineCounts = random.repeat(2, 2, () => random.integer(1, 5));
  for (let line = 0; line < lineCounts[0] && !(hasLabels && width < 300); line++)
    surface.drawText(
      text.createLabel(1, 2, 'title') + random.pick('', ` ${random.integer(1, 999)}`),
      area.left,
      area.top + line * pitch,
      { ...font, bold: line === 0 },
    );
  for (let line = 0; line < lineCounts[1]; line++) {
    const top = area.top + line * pitch;
    if (hasLabels) surface.drawText(`${text.createLabel(1, 1)}:`, area.right - 200, top, font);
    surface.drawText(
      random.pick(text.createLabel(1, 2, 'title'), hasLabels ? createCode() : text.createLabel(1, 1)),
      area.right - 110,
      top,
      font,
    );
  }
  return area.top + Math.max(...lineCounts) * pitch;
};

/** Texts that are spread over one or two lines, often between rules: a masthead, or captions above their values. */
const drawMasthead: Distractor = ({ surface, text, font, pitch }, area) => {
  const { random } = text;
  const [count, lineCount, createCode] = [random.integer(2, 3), random.integer(2, 3), text.createCodeGenerator()];
  const hasRules = random.chance(0.4);
  for (let line = 0; line < lineCount; line++) {
    const top = area.top + line * pitch * (hasRules ? 1.4 : 1);
    const style = { ...font, bold: random.chance(0.4), size: font.size * random.pick(1, 1, 0.85, 1.2) };
    for (let index = 0; index < count; index++) {
      const content = random.pick(
        text.createLabel(1, 2),
        text.createLabel(1, 2),
        line > 0 ? createCode() : text.createLabel(1, 1),
        line > 0 ? '' : text.createLabel(1, 1),
      );
      surface.drawText(
        content,
        area.left + (index * (area.right - area.left)) / (count - 1),
        top,
        style,
        index === 0 ? 'left' : index === count - 1 ? 'right' : 'centre',
      );
    }
    if (hasRules && random.chance(0.7)) surface.drawHorizontalRule(area.left, area.right, top + 1.2 * pitch);
  }
  return area.top + 1.4 * lineCount * pitch;
};

const drawCallout: Distractor = (page, area) => {
  const { surface, text, font } = page;
  const inner = { left: area.left + 6, right: area.right - 6, top: area.top + 4, bottom: area.bottom };
  const titleBottom = text.random.chance(0.6)
    ? surface.drawText(text.createLabel(1, 3), inner.left, inner.top, { ...font, bold: true }).bottom + 4
    : area.top;
  const bottom = text.random.pick(drawParagraph, drawParagraph, drawList)(page, { ...inner, top: titleBottom + 4 }) + 4;
  if (text.random.chance(0.6)) surface.drawFrame({ ...area, bottom });
  else surface.drawFill({ ...area, bottom }, 0xeeeeee);
  if (titleBottom > area.top) surface.drawFill({ ...area, bottom: titleBottom });
  return bottom;
};

const drawTextColumns: Distractor = (page, area) => {
  const { random } = page.text;
  const count = area.right - area.left > 400 ? random.integer(2, 3) : 1;
  const [width, draw, hasTitles] = [
    (area.right - area.left + 18) / count,
    random.pick(drawParagraph, drawList, drawBibliography),
    random.chance(0.4),
  ];
  const bottoms = random.repeat(count, count, (index) => {
    const left = area.left + index * width;
    if (hasTitles) page.surface.drawText(page.text.createLabel(1, 2), left, area.top, { ...page.font, bold: true });
    return draw(page, { ...area, left, right: left + width - 18, top: area.top + (hasTitles ? 1.5 * page.pitch : 0) });
  });
  return Math.max(...bottoms);
};

export const DISTRACTORS = [
  drawList,
  drawList,
  drawBibliography,
  drawContents,
  drawEquations,
  drawChart,
  drawChart,
  drawDiagram,
  drawLetterhead,
  drawMasthead,
  drawCallout,
  drawTextColumns,
];

export const TAG_ROLES = new Map([
  [drawList, 'L'],
  [drawContents, 'TOC'],
  [drawEquations, 'Formula'],
  [drawChart, 'Figure'],
  [drawDiagram, 'Figure'],
]);
