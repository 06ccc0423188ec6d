import type { ResultBox } from '../model/result.ts';
import { getEnclosingResultBox } from '../model/result-box.ts';
import type { CheckboxOption } from './checkboxes.ts';
import type { ColumnDays } from './dates/yearless.ts';
import type { LabelMatch } from './labels.ts';

export interface PageLocation {
  readonly page: number;
  readonly box: ResultBox;
}

/** The unparsed text of a value whose label matches a field of the template. */
export interface FieldEntry extends PageLocation {
  readonly match: LabelMatch;
  /** Empty if the label has no value. */
  readonly text: string;
  /** The options of a form field, whose `text` does not include its checkboxes. */
  readonly options?: readonly CheckboxOption[] | undefined;
  /** Whether OCR may have misread the number in `text`. */
  readonly uncertain?: boolean;
  readonly rowContext?: RowContext;
}

/** Information about a value from its table row and column. */
export interface RowContext {
  /** The cell's number or ISO date, if column typing determined one. */
  readonly typedValue: number | string | undefined;
  /** Whether the value is one whole cell, which column typing left as text. */
  readonly isTextCell: boolean;
  /** From a column of debit and credit marks. */
  readonly sign: 1 | -1 | undefined;
  /** A date with a year in the same row. */
  readonly date: string | undefined;
  /** Each method scans the whole column on its first call, and caches the result. */
  readonly column: {
    getDays(): ColumnDays;
    /** Returns true if the column marks its credits and leaves other amounts unmarked. */
    marksOnlyCredits(): boolean;
  };
}

/** Returns the page of the first of `locations`, and the bounding box of those on that page. */
export function mergeLocations(locations: readonly [PageLocation, ...PageLocation[]]): PageLocation {
  const [{ page }] = locations;
  return locations.length === 1
    ? { page, box: locations[0].box }
    : { page, box: getEnclosingResultBox(locations.filter((location) => location.page === page)) };
}
