import type { JoinedTable, TypedTable } from '../model/document.ts';
import type { Field, Line, Section } from '../model/result.ts';

/** The parts of a document to which a template is applied. */
export interface DocumentContent {
  readonly tables: readonly TypedTable[];
  /**
   * The same tables with the line breaks in their cells preserved, since a line break may separate a label from its
   * value.
   */
  readonly joined: readonly JoinedTable[];
  readonly fields: readonly Field[];
  readonly sections: readonly Section[];
  lines(): Iterable<Line>;
}
