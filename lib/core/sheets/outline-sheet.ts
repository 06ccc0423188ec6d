import { groupBy } from '../collections/arrays.ts';
import type { Document } from '../model/document.ts';
import { LINE_REASONS } from '../model/line-reasons.ts';
import type { LineClass, Section } from '../model/result.ts';
import { containsResultBoxCentre } from '../model/result-box.ts';
import { translateCode, type WorkbookMessages } from './messages.ts';
import {
  type CellStyleName,
  createCells,
  createHeaderRow,
  createNumericHeading,
  type Sheet,
  type SheetRow,
} from './sheet.ts';

/** Excel's limit for row grouping. */
const MAX_OUTLINE_LEVEL = 7;
/** In digit widths, in the order of the header row. */
const COLUMN_WIDTHS = [13, 70, 70, 12, 10, 44];
const STYLE_BY_LINE_CLASS: Partial<Record<LineClass, CellStyleName>> = { section: 'section', furniture: 'muted' };

/** Creates a sheet with one row per line, grouped by section. `tableNames` are the names of the tables' sheets. */
export function createOutlineSheet(
  document: Document,
  name: string,
  tableNames: readonly string[],
  messages: WorkbookMessages,
): Sheet {
  const sectionsByPage = groupBy(document.sections, (section) => section.page);

  function* generateRows(): Iterable<SheetRow> {
    yield createHeaderRow([
      messages.class,
      messages.content,
      messages.text,
      messages.number,
      createNumericHeading(messages.page),
      messages.why,
    ]);
    /** The levels of the enclosing sections. These may skip numbers, but outline levels may not. */
    let openLevels: number[] = [];
    let currentSection: Section | undefined;
    for (const line of document.lines()) {
      const section =
        line.class === 'section'
          ? sectionsByPage.get(line.page)?.find(({ box }) => containsResultBoxCentre(box, line.box))
          : undefined;
      const startsSection = section !== undefined && section !== currentSection;
      if (startsSection) openLevels = [...openLevels.filter((level) => level < section.level), section.level];
      currentSection = section ?? currentSection;
      const table = line.table === undefined ? undefined : tableNames[line.table];
      yield {
        styleName: STYLE_BY_LINE_CLASS[line.class],
        level: Math.min(MAX_OUTLINE_LEVEL, openLevels.length - (startsSection ? 1 : 0)),
        cells: createCells([
          messages.classes[line.class],
          table ? { value: table, link: table, styleName: 'link' } : (line.content ?? line.text),
          line.text,
          line.number,
          line.page,
          line.reason && translateCode(line.reason, LINE_REASONS, messages),
        ]),
      };
    }
  }

  const levels = document.sections.reduce((maxLevel, section) => Math.max(maxLevel, section.level), 0);
  return {
    name,
    widths: COLUMN_WIDTHS,
    headerRows: 1,
    filter: true,
    levels: Math.min(MAX_OUTLINE_LEVEL, levels),
    rows: generateRows,
  };
}
