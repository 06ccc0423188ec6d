import { type Box, getHeight, getWidth } from '../core/geometry/box.ts';
import { buildLayout } from '../core/layout/build-layout.ts';
import type { Word } from '../core/model/layout.ts';
import type { Page } from '../core/model/page.ts';
import type { Colour, PageContent } from '../core/model/page-content.ts';
import type { PageTable } from '../core/model/page-table.ts';

const STYLE = `
  text { font-family: Helvetica, Arial, sans-serif; white-space: pre }
  rect { fill: none; stroke-width: 0.4 }
  .paper { fill: #fff }
  .rule { fill: #222 }
  .shape, .image { stroke: #999; stroke-dasharray: 2 2 }
  .widget { stroke: #0aa }
  .phrase { stroke: #bbb; stroke-width: 0.25 }
  .table { stroke: #d0213b; stroke-width: 1.5 }
  .cell, .header { stroke: #1d63d8; fill: #1d63d8; fill-opacity: 0.05 }
  .header { fill-opacity: 0.22 }
  .section { fill: #8a3ffc; fill-opacity: 0.18 }
  .input { fill: #12a150; fill-opacity: 0.18 }
  .hint { fill: #f5a800; fill-opacity: 0.2 }
  .furniture { fill: #777; fill-opacity: 0.2 }
  .field { stroke: #12a150; stroke-width: 0.8 }`;

/** Minimum width and height of a rectangle, so that hairlines are visible. */
const MIN_RECT_SIZE_PT = 0.4;

/**
 * Returns an SVG of `pageContent`, rotated upright, with the elements detected in `page`. Tooltips identify the
 * elements.
 */
export function renderPageSvg(pageContent: PageContent, page: Page): string {
  const { width, height, fills, images, shapes, rules, widgets, phrases } = buildLayout(pageContent);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${roundToHundredths(width)} ${roundToHundredths(height)}">`,
    `<style>${STYLE}\n</style>`,
    renderRect({ left: 0, top: 0, right: width, bottom: height }, 'paper'),
    ...fills.map(
      (fill) => `<rect ${formatBoxAttributes(fill)} style="fill:${toHexColour(fill.colour)}" opacity="0.3"/>`,
    ),
    ...images.map((image) => renderRect(image, 'image')),
    ...shapes.map((shape) => renderRect(shape, 'shape')),
    ...rules.map((rule) => renderRect(rule, 'rule')),
    ...widgets.map((widget) => renderRect(widget, 'widget', widget.name)),
    ...phrases.map((phrase) => renderRect(phrase, 'phrase')),
    ...phrases.flatMap(({ words }) => words.map(renderWord)),
    ...page.lines
      .filter((line) => line.class !== 'table' && line.class !== 'other')
      .map((line) => renderRect(line, line.class, `${line.class}: ${line.reason}`)),
    ...page.fields.map((field) => renderRect(field, 'field', `${field.type}: ${field.label}`)),
    ...page.tables.flatMap(renderTable),
    '</svg>\n',
  ].join('\n');
}

function renderTable(table: PageTable): string[] {
  const cells = table.cells.map((cell) =>
    renderRect(
      cell,
      cell.row < table.headerRows ? 'header' : 'cell',
      `row ${cell.row}, column ${cell.col}: ${cell.text}`,
    ),
  );
  return [...cells, renderRect(table, 'table')];
}

/** Scales `word` to its box, since the viewer's font differs from the PDF's. */
function renderWord(word: Word): string {
  const { left, top, right, bottom, baseline, size, rotation, font, text } = word;
  const descent = size / 5;
  const [x, y] = {
    0: [left, baseline] as const,
    90: [left + descent, top] as const,
    180: [right, top + descent] as const,
    270: [right - descent, bottom] as const,
  }[rotation];
  const length = rotation % 180 === 0 ? getWidth(word) : getHeight(word);
  return (
    `<text transform="translate(${roundToHundredths(x)} ${roundToHundredths(y)})${rotation ? ` rotate(${rotation})` : ''}" font-size="${roundToHundredths(size)}"` +
    `${font.bold ? ' font-weight="bold"' : ''} textLength="${roundToHundredths(length)}" lengthAdjust="spacingAndGlyphs">` +
    `${escapeXml(text)}</text>`
  );
}

function renderRect(box: Box, className: string, title?: string): string {
  return `<rect class="${className}" ${formatBoxAttributes(box)}${title ? `><title>${escapeXml(title)}</title></rect>` : '/>'}`;
}

function formatBoxAttributes(box: Box): string {
  const [width, height] = [getWidth(box), getHeight(box)].map((length) =>
    roundToHundredths(Math.max(length, MIN_RECT_SIZE_PT)),
  );
  return `x="${roundToHundredths(box.left)}" y="${roundToHundredths(box.top)}" width="${width}" height="${height}"`;
}

const roundToHundredths = (points: number): number => Math.round(points * 100) / 100;

const toHexColour = (colour: Colour): string => `#${colour.toString(16).padStart(6, '0')}`;

/** Escapes markup and replaces control characters with spaces: XML forbids them even as character references. */
const escapeXml = (text: string): string =>
  text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
