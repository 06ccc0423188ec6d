import { type Box, containsCentre } from '../../../lib/core/geometry/box.ts';
import { indexBoxes } from '../../../lib/core/geometry/box-index.ts';
import type { Layout, Word } from '../../../lib/core/model/layout.ts';

export interface CellPosition {
  readonly row: number;
  readonly col: number;
  readonly rowSpan: number;
  readonly colSpan: number;
}

export interface LabelledTable {
  readonly headerRows: number;
  /** `boxes` cover the cell's text. */
  readonly cells: readonly (CellPosition & { readonly boxes: readonly Box[] })[];
}

/** The spans are 0 for a word that is within the table, but whose cell is unknown. */
export interface WordLabel extends CellPosition {
  readonly table: LabelledTable;
}

export interface LabelledPage {
  readonly name: string;
  /** The publisher, or the generator's seed. */
  readonly group: string;
  readonly layout: Layout;
  /** The words of one cell share one label. A word without a label is in no table. */
  readonly labels: ReadonlyMap<Word, WordLabel>;
  /** If true, only some rows are labelled, so that a word without a label may still be in a table. */
  readonly isPartial?: boolean;
  /** The cost of an error on this page, relative to a generated page. */
  readonly weight: number;
}

export const listWords = (layout: Layout): Word[] =>
  layout.phrases.flatMap((phrase) => phrase.words).filter((word) => word.kind !== 'leader');

export function labelWords(layout: Layout, tables: readonly LabelledTable[]): Map<Word, WordLabel> {
  const queryBoxes = indexBoxes(
    tables.flatMap((table) =>
      table.cells.flatMap(({ boxes, ...position }) => {
        const label = { ...position, table };
        return boxes.map((box) => ({ ...box, label }));
      }),
    ),
  );
  const labels = new Map<Word, WordLabel>();
  for (const word of listWords(layout)) {
    const box = queryBoxes(word).find((other) => containsCentre(other, word));
    if (box) labels.set(word, box.label);
  }
  return labels;
}
