import type { enCorrections } from './en-corrections.ts';

export const deCorrections: typeof enCorrections = {
  corrections: 'Korrekturen',
  drawTable: 'Tabelle zeichnen',
  editArea: 'Bereich und Spalten',
  joinNext: 'Mit der nächsten verbinden',
  splitHere: 'Hier trennen',
  removeTable: 'Keine Tabelle',
  removeTableHelp: 'Diese Tabelle entfernen. Ihr Text wird zu Zeilen.',
  editCell: 'Ändern',
  cellText: 'Text der Zelle',
  undo: 'Rückgängig',
  redo: 'Wiederholen',
  correctedNote: 'Von Hand korrigiert.',

  tableArea: 'Bereich der Tabelle',
  areaHelp:
    'Ziehen Sie auf der Seite den Bereich auf oder verschieben Sie einen Rand. Ein Klick hinein setzt eine Spaltengrenze. Mit der Tastatur: Tab bis zum Rand, dann Pfeile oder Entf.',
  sides: ['Linker Rand', 'Oberer Rand', 'Rechter Rand', 'Unterer Rand'],
  columnEdge: (number) => `Spaltengrenze ${number}`,
  edge: 'Spaltengrenze',
  addColumnEdge: 'Spaltengrenze hinzufügen',
  removeColumnEdge: 'Spaltengrenze entfernen',
  headerRows: 'Kopfzeilen',
  detected: 'autom.',
  detectColumns: 'Spalten erkennen',

  noCorrections:
    'Es gibt keine Korrekturen. Ändern Sie eine Zelle oder Tabelle, oder laden Sie gespeicherte Korrekturen.',
  correctionTexts: {
    table: (pages, columnCount) => `Seite ${pages}: Tabellenbereich${columnCount ? `, Spalten: ${columnCount}` : ''}`,
    removal: (pages) => `Seite ${pages}: keine Tabelle`,
    join: (after) => `Seite ${after}: mit der nächsten Seite verbunden`,
    split: (after) => `Seite ${after}: von der nächsten Seite getrennt`,
    cell: (page, text) => `Seite ${page}: Zelle auf ${text} gesetzt`,
  },
  load: 'Laden',
  save: 'Speichern',
  close: 'Schließen',
  sameLayout: 'Dateien mit demselben Aufbau',
  sameLayoutHelp: 'Sie erhalten Tabellenbereiche, Entfernungen und Verbindungen. Zelltexte bleiben bei dieser Datei.',
  runningAgain: 'Die Dateien werden erneut umgewandelt.',
};
