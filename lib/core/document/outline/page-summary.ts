import { getMode } from '../../collections/statistics.ts';
import type { Page, PageLine, PageSection } from '../../model/page.ts';
import { joinParagraphLines } from '../../text/line-text.ts';

/** The data of a page that stays in memory while the other pages are read. */
export interface PageSummary
  extends Pick<Page, 'number' | 'rotation' | 'width' | 'height' | 'fields' | 'fillable' | 'bodySize'> {
  readonly headings: Heading[];
  /** The title of the form on the page, or else the empty string. */
  readonly formTitle: string;
  /** The most common font size, weighted by text length. */
  readonly textSize: number;
  /** Total length of the page's text. */
  readonly charCount: number;
  readonly tableCount: number;
}

export interface Heading extends PageSection {
  /** Its index among the sections of its page. */
  readonly index: number;
  /** The title with the number as printed. */
  readonly printedTitle: string;
  /** Length of the text that precedes it on its page. */
  readonly charOffset: number;
}

export function summarizePage(page: Page, isFurniture: (page: Page, lineIndex: number) => boolean): PageSummary {
  const { number, rotation, width, height, fields, fillable, bodySize, lines } = page;
  const charOffsets = [0];
  for (const line of lines) charOffsets.push((charOffsets.at(-1) as number) + line.text.length);
  const allHeadings = page.sections.map((section, index) => ({
    ...section,
    index,
    charOffset: charOffsets[section.lines[0] as number] as number,
    printedTitle: joinParagraphLines(section.lines.map((line) => lines[line] as PageLine)),
  }));
  const textSize =
    getMode(
      lines,
      (line) => Math.round(line.size * 2) / 2,
      (line) => line.text.length,
    ) ?? 0;
  return {
    number,
    rotation,
    width,
    height,
    fields,
    fillable,
    bodySize,
    headings: allHeadings.filter((heading) => !heading.lines.some((line) => isFurniture(page, line))),
    formTitle: joinParagraphLines(lines.filter((line) => line.reason === 'title')),
    textSize,
    charCount: charOffsets.at(-1) as number,
    tableCount: page.tables.length,
  };
}
