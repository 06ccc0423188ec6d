/** The English messages of the correction tools. */
export const enCorrections = {
  corrections: 'Corrections',
  drawTable: 'Draw a table',
  editArea: 'Area and columns',
  joinNext: 'Join with the next',
  splitHere: 'Split here',
  removeTable: 'Not a table',
  removeTableHelp: 'Remove this table. Its text becomes lines.',
  editCell: 'Edit',
  cellText: 'Text of the cell',
  undo: 'Undo',
  redo: 'Redo',
  correctedNote: 'Corrected by hand.',

  tableArea: 'Area of the table',
  areaHelp:
    'Drag on the page to draw the area, or drag an edge. Click inside to add a column edge. With the keyboard: Tab to an edge, then arrows or Delete.',
  sides: ['Left edge', 'Top edge', 'Right edge', 'Bottom edge'],
  columnEdge: (number: number) => `Column edge ${number}`,
  edge: 'Column edge',
  addColumnEdge: 'Add a column edge',
  removeColumnEdge: 'Remove the column edge',
  headerRows: 'Header rows',
  detected: 'auto',
  detectColumns: 'Detect columns',

  noCorrections: 'There are no corrections. Edit a cell or a table in the review, or load saved corrections.',
  correctionTexts: {
    table: (pages: string, columnCount: number | undefined) =>
      `Page ${pages}: table area${columnCount ? `, columns: ${columnCount}` : ''}`,
    removal: (pages: string) => `Page ${pages}: not a table`,
    join: (after: number) => `Page ${after}: joined to the next page`,
    split: (after: number) => `Page ${after}: split from the next page`,
    cell: (page: number, text: string) => `Page ${page}: cell set to ${text}`,
  },
  load: 'Load',
  save: 'Save',
  close: 'Close',
  sameLayout: 'Files of the same layout',
  sameLayoutHelp: 'They get the table areas, removals and joins. Cell texts stay with this file.',
  runningAgain: 'The files are converted again.',
};
