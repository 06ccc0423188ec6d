import type { Border, Fill, Font, Style } from 'exceljs';
import type { CellStyleName, SheetCell } from '../../core/sheets/sheet.ts';

/** Excel supports between 200 and 250 number formats, depending on its language. */
const MAX_NUMBER_FORMAT_COUNT = 200;
/** The indent level occupies the four lowest bits of a style's key. */
const MAX_INDENT_LEVEL = 15;
/** Without this format, LibreOffice displays a boolean as 1 or 0. */
const BOOLEAN_FORMAT = '"TRUE";"TRUE";"FALSE"';

const ACCENT_COLOUR = 'FF1F3A5F';
const createFill = (argb: string): Fill => ({ type: 'pattern', pattern: 'solid', fgColor: { argb } });
const createBorder = (argb: string): Partial<Border> => ({ style: 'thin', color: { argb } });
const createFont = (argb: string, overrides?: Partial<Font>): Partial<Font> => ({
  name: 'Calibri',
  family: 2,
  size: 11,
  color: { argb },
  ...overrides,
});

const HEADER_BORDER = createBorder('FF8FA3BC');

const CELL_STYLES: Record<CellStyleName, Partial<Style>> = {
  body: { font: createFont('FF000000') },
  header: {
    font: createFont('FFFFFFFF', { bold: true }),
    fill: createFill(ACCENT_COLOUR),
    border: { top: HEADER_BORDER, bottom: HEADER_BORDER, left: HEADER_BORDER, right: HEADER_BORDER },
  },
  title: { font: createFont(ACCENT_COLOUR, { bold: true, size: 16 }) },
  heading: {
    font: createFont(ACCENT_COLOUR, { bold: true, size: 12 }),
    border: { bottom: createBorder(ACCENT_COLOUR) },
  },
  section: { font: createFont(ACCENT_COLOUR, { bold: true }), fill: createFill('FFE4EBF4') },
  muted: { font: createFont('FF6B7280') },
  link: { font: createFont('FF0B57B0', { underline: true }) },
  problem: { font: createFont('FF7A4100'), fill: createFill('FFFFF0CC') },
  alert: { font: createFont('FFFFFFFF', { bold: true }), fill: createFill('FFB3261E') },
};

const CELL_STYLE_NAMES = Object.keys(CELL_STYLES);
const ALIGNMENTS = [undefined, 'left', 'center', 'right'];

export const getStyleFont = (styleName: CellStyleName): Partial<Font> => CELL_STYLES[styleName].font ?? {};

/** Registers each distinct style once and caches its ID. Registering a style is far slower than writing a cell. */
export class StyleRegistry {
  readonly #registerStyle: (style: Partial<Style>) => number;
  readonly #formats = new Set<string>();
  /** Style IDs by number format, then by a bit field of all other properties. */
  readonly #ids = new Map<string | undefined, Map<number, number>>();

  constructor(registerStyle: (style: Partial<Style>) => number) {
    this.#registerStyle = registerStyle;
  }

  getStyleId(cell: SheetCell, styleName: CellStyleName): number {
    const { value, align, bold = false, indent = 0 } = cell;
    const format = typeof value === 'boolean' ? BOOLEAN_FORMAT : cell.format;
    const isText = typeof value === 'string';
    const indentLevel = Math.min(indent, MAX_INDENT_LEVEL);
    const ids = this.#ids.getOrInsertComputed(format, () => new Map());
    const key =
      (CELL_STYLE_NAMES.indexOf(styleName) << 8) |
      (ALIGNMENTS.indexOf(align) << 6) |
      (+bold << 5) |
      (+isText << 4) |
      indentLevel;
    const cachedId = ids.get(key);
    if (cachedId !== undefined) return cachedId;

    const baseStyle = CELL_STYLES[styleName];
    const id = this.#registerStyle({
      ...baseStyle,
      ...(format && { numFmt: this.#registerFormat(format) }),
      font: bold ? { ...baseStyle.font, bold } : baseStyle.font,
      alignment: {
        vertical: styleName === 'header' ? 'bottom' : 'top',
        horizontal: align ?? (indent > 0 ? 'left' : undefined),
        indent: indentLevel,
        wrapText: isText,
      },
    });
    ids.set(key, id);
    return id;
  }

  /** Returns `format`, or the closest built-in Excel format once `MAX_NUMBER_FORMAT_COUNT` is reached. */
  #registerFormat(format: string): string {
    if (this.#formats.size < MAX_NUMBER_FORMAT_COUNT) this.#formats.add(format);
    if (this.#formats.has(format)) return format;
    if (format.includes('yy')) return 'mm-dd-yy';
    return format.includes('%') ? '0.00%' : 'General';
  }
}
