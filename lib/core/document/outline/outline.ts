import { countMatches, getRatio } from '../../collections/statistics.ts';
import { toDisplayedBox } from '../../model/displayed-box.ts';
import type { Page, PageField, PageLine, Pages } from '../../model/page.ts';
import type { Field, Section } from '../../model/result.ts';
import { type LineRole, PLAIN_TEXT_ROLE } from '../../page/lines.ts';
import { parseNumbering } from '../../text/numbering.ts';
import { NOTES_HEADING } from '../../text/prompts.ts';
import { computeHeadingLevels, fitsSequence } from './levels.ts';
import { type Heading, type PageSummary, summarizePage } from './page-summary.ts';
import { findReportTitle } from './report-title.ts';
import { selectHeadings } from './section-model.ts';

export interface Outline {
  readonly title?: string;
  readonly sections: Section[];
  readonly fields: Field[];
  /** Returns the title of the section that contains line `lineIndex` of page `pageNumber`, or else of the document. */
  findHeading(pageNumber: number, lineIndex: number): string | undefined;
  /** Returns the lines of `page`, at the same indexes, with their classes resolved for the whole document. */
  getLines(page: Page): PageLine[];
}

/** A page summary with the headings that are sections. */
interface ResolvedPage extends PageSummary {
  readonly sections: readonly Heading[];
  /** Number of sections on earlier pages. */
  readonly sectionOffset: number;
  /** The last section on an earlier page. */
  readonly openSection?: Heading;
}

/** A page with this many fields to write in is a form even within a report. */
const MIN_EMBEDDED_FORM_FIELD_COUNT = 3;

/** A form has fields on at least this fraction of its pages. A report may have checkboxes on its cover. */
const MIN_FORM_PAGE_RATIO = 0.15;

/** Resolves what needs all `pages`: whether the document is a form, which headings are sections, and their levels. */
export function resolveOutline(pages: Pages, isFurniture: (page: Page, lineIndex: number) => boolean): Outline {
  const summaries = selectHeadings(pages.numbers.map((number) => summarizePage(pages.get(number), isFurniture)));
  const formPages = selectFormPages(summaries);
  const formTitle = summaries[0]?.formTitle;
  const titleBlock = formPages.has(summaries[0]?.number) ? [] : findReportTitle(summaries);
  const titles = new Set(titleBlock.map((heading) => heading.title));
  const resolvedPages = selectSections(summaries, titles);
  const levels = computeHeadingLevels(resolvedPages.flatMap((page) => page.sections));
  const pagesByNumber = new Map(resolvedPages.map((page) => [page.number, page]));
  const title = [...titles].join(' ') || formTitle || undefined;
  return {
    title,
    findHeading: (pageNumber, lineIndex) => {
      const { sections, openSection } = pagesByNumber.get(pageNumber) as ResolvedPage;
      return (sections.findLast(({ lines }) => (lines[0] as number) < lineIndex) ?? openSection)?.title ?? title;
    },
    sections: resolvedPages.flatMap((page) =>
      page.sections.map((heading, i) => createSection(heading, page, levels[page.sectionOffset + i] as number)),
    ),
    fields: resolvedPages
      .filter((page) => formPages.has(page.number))
      .flatMap((page) => page.fields.map((field) => createField(field, page))),
    getLines: (page) =>
      resolveLines(page.lines, pagesByNumber.get(page.number) as ResolvedPage, titles, formPages.has(page.number)).map(
        (line, index) =>
          line.class !== 'furniture' && isFurniture(page, index)
            ? setLineRole(line, { class: 'furniture', reason: 'running-head' })
            : line,
      ),
  };
}

/** Returns the numbers of all `pages` if the document is a form, and otherwise of those that contain a form. */
function selectFormPages(pages: readonly PageSummary[]): Set<number | undefined> {
  const isForm = getRatio(pages, ({ fields }) => fields.length > 1) >= MIN_FORM_PAGE_RATIO;
  const containsForm = ({ fillable, fields }: PageSummary): boolean =>
    fillable ||
    countMatches(fields, ({ type }) => type !== 'choice' && type !== 'checkbox') >= MIN_EMBEDDED_FORM_FIELD_COUNT;
  return new Set(pages.filter((page) => isForm || containsForm(page)).map((page) => page.number));
}

/** Excludes the document's `titles`. A number that fits no sequence, such as a year, stays in its heading's title. */
function selectSections(pages: readonly PageSummary[], titles: ReadonlySet<string>): ResolvedPage[] {
  const numbers = new Set(
    pages.flatMap((page) => [...page.headings, ...page.fields].map((item) => item.number?.toUpperCase() ?? '')),
  );
  let sectionOffset = 0;
  let openSection: Heading | undefined;
  return pages.map((page) => {
    const sections = page.headings.flatMap((heading) => {
      if (heading.number && fitsSequence(heading.number, numbers)) return heading;
      if (titles.has(heading.title)) return [];
      return heading.number ? { ...heading, number: undefined, title: heading.printedTitle } : heading;
    });
    const resolvedPage = { ...page, sections, sectionOffset, openSection };
    sectionOffset += sections.length;
    openSection = sections.at(-1) ?? openSection;
    return resolvedPage;
  });
}

function createSection(heading: Heading, page: ResolvedPage, level: number): Section {
  const { number, title, hint } = heading;
  return { page: page.number, box: toDisplayedBox(heading, page), number, title, level, hint };
}

function createField(field: PageField, page: ResolvedPage): Field {
  const { left, top, right, bottom, section: pageSectionIndex = -1, ...specification } = field;
  const section = page.sectionOffset - 1 + countMatches(page.sections, (heading) => heading.index <= pageSectionIndex);
  const box = toDisplayedBox({ left, top, right, bottom }, page);
  return { page: page.number, box, section: section < 0 ? undefined : section, ...specification };
}

const setLineRole = (line: PageLine, role: LineRole): PageLine => ({
  ...line,
  ...role,
  number: undefined,
  content: line.text,
});

function createHeadingLine(line: PageLine, { number, candidate }: Heading, isFirstLine: boolean): PageLine {
  if (!candidate) return number ? line : { ...line, number: undefined, content: line.text };
  const numbering = number && isFirstLine ? parseNumbering(line.text) : undefined;
  return {
    ...line,
    class: 'section',
    reason: candidate.reason,
    number: numbering?.number,
    content: numbering?.rest ?? line.text,
  };
}

function resolveLines(
  lines: readonly PageLine[],
  page: ResolvedPage,
  titles: ReadonlySet<string>,
  isForm: boolean,
): PageLine[] {
  const sectionsByLine = new Map(page.sections.flatMap((heading) => heading.lines.map((line) => [line, heading])));
  const titleLines = new Set(page.headings.flatMap((heading) => (titles.has(heading.title) ? heading.lines : [])));
  let { openSection } = page;
  return lines.map((line, index) => {
    const section = sectionsByLine.get(index);
    openSection = section ?? openSection;
    if (section) return createHeadingLine(line, section, index === section.lines[0]);
    if (titleLines.has(index)) return setLineRole(line, { class: 'other', reason: 'title' });
    if (line.class === 'section') return setLineRole(line, PLAIN_TEXT_ROLE);
    if (!isForm) return line.class === 'input' || line.class === 'hint' ? setLineRole(line, PLAIN_TEXT_ROLE) : line;
    const isNote = line.reason === 'text' && openSection && NOTES_HEADING.test(openSection.title);
    return isNote ? setLineRole(line, { class: 'hint', reason: 'explanation' }) : line;
  });
}
