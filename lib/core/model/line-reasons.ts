/** The reason codes for a line's class, each with its label per language. */
export const LINE_REASONS = {
  'numbered-heading': { en: 'Numbered heading', de: 'Nummerierte Überschrift' },
  'large-heading': { en: 'Heading in larger type', de: 'Überschrift in größerer Schrift' },
  'bold-heading': { en: 'Heading in bold type or capitals', de: 'Überschrift in Fett- oder Großschrift' },
  'styled-heading': { en: 'Heading in a typeface of its own', de: 'Überschrift in eigener Schriftart' },
  'shaded-heading': { en: 'Heading on a shaded band', de: 'Überschrift auf farbigem Balken' },
  'margin-heading': { en: 'Heading in the margin', de: 'Überschrift am Rand' },
  'outdented-heading': { en: 'Heading over indented fields', de: 'Überschrift über eingerückten Feldern' },
  title: { en: 'Title of the document', de: 'Titel des Dokuments' },
  label: { en: 'Label of an input', de: 'Beschriftung eines Eingabefelds' },
  question: { en: 'Question over inputs', de: 'Frage über Eingabefeldern' },
  option: { en: 'Text of a tick box', de: 'Text eines Ankreuzfelds' },
  'input-mark': { en: 'Format, unit or line of an input', de: 'Format, Einheit oder Linie eines Eingabefelds' },
  value: { en: 'Value filled in', de: 'Eingetragener Wert' },
  instruction: { en: 'Worded as an instruction', de: 'Als Anweisung formuliert' },
  explanation: { en: 'Explains a label or heading', de: 'Erläutert eine Beschriftung oder Überschrift' },
  footnote: { en: 'Footnote', de: 'Fußnote' },
  table: { en: 'A table stands here', de: 'Hier steht eine Tabelle' },
  watermark: { en: 'Watermark', de: 'Wasserzeichen' },
  'running-head': { en: 'Repeats from page to page', de: 'Wiederholt sich von Seite zu Seite' },
  'page-number': { en: 'Page number', de: 'Seitenzahl' },
  'repeated-header': {
    en: 'Table header, repeated after a page break',
    de: 'Nach dem Seitenwechsel wiederholter Tabellenkopf',
  },
  'repeated-title': { en: 'Title or note of a continued table', de: 'Titel oder Vermerk einer fortgesetzten Tabelle' },
  'carried-forward': { en: 'Subtotal carried over a page break', de: 'Übertrag beim Seitenwechsel' },
  'line-number': { en: 'Line number', de: 'Zeilennummer' },
  declaration: { en: 'Declaration or legal notice', de: 'Erklärung oder Rechtshinweis' },
  text: { en: 'Running text', de: 'Fließtext' },
} as const;

export type LineReason = keyof typeof LINE_REASONS;
