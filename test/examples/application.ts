import { type PDFDocument, type PDFPage, rgb } from '@cantoo/pdf-lib';
import {
  A4,
  type Block,
  buildPdf,
  createPage,
  drawRectangle,
  drawRunningFooter,
  drawText,
  withPdfLib,
} from '../pdf-builder/index.ts';

const [LEFT, RIGHT] = [74, 539];
const INPUT_HEIGHT = 18;
const GREEN = 0x1d5040;

/** Converts a box with a top-left origin to pdf-lib's widget options, whose origin is at the bottom left. */
const getWidgetOptions = (x: number, top: number, width: number, height: number) => ({
  x,
  y: A4[1] - top - height,
  width,
  height,
  borderWidth: 0.5,
  borderColor: rgb(0.35, 0.35, 0.35),
});

const updateForm = (add: (form: ReturnType<PDFDocument['getForm']>, page: PDFPage) => void): Block =>
  withPdfLib((page, document) => add(document.getForm(), page));

const drawSectionHeader = (y: number, title: string): Block[] => [
  drawRectangle({ x: 56, y, width: RIGHT - 56, height: 18, fill: 0xdfece6 }),
  drawText(title, { x: 60, y: y + 13, size: 11, bold: true, colour: GREEN }),
];

const drawRowNumber = (y: number, rowNumber: number): Block =>
  drawText(String(rowNumber), { x: 66, y, size: 8, bold: true, align: 'right' });

const drawHint = (y: number, content: string): Block =>
  drawText(content, { x: LEFT, y, size: 7.5, italic: true, colour: 0x444444 });

interface Input {
  readonly label: string;
  readonly width: number;
  readonly value?: string;
  readonly comb?: number;
  readonly required?: boolean;
}

/** A numbered row of inputs, each under its label. */
function drawInputRow(y: number, rowNumber: number, ...row: Input[]): Block[] {
  let nextX = LEFT;
  return [
    drawRowNumber(y + 16, rowNumber),
    ...row.flatMap(({ label, width, value, comb, required }, index) => {
      const x = nextX;
      nextX += width + 10;
      const widget = updateForm((form, page) => {
        const field = form.createTextField(`zeile${rowNumber}_${index + 1}`);
        if (comb) field.setMaxLength(comb);
        if (comb) field.enableCombing();
        if (required) field.enableRequired();
        field.setText(value);
        field.addToPage(page, getWidgetOptions(x, y + 4, width, INPUT_HEIGHT));
        field.setFontSize(10);
      });
      return [drawText(label, { x, y, size: 8 }), widget];
    }),
  ];
}

/** A numbered question, with a row of checkboxes below it. */
function drawCheckboxRow(
  y: number,
  rowNumber: number,
  question: string,
  options: string[],
  checkedOptions: string[],
): Block[] {
  return [
    drawRowNumber(y, rowNumber),
    drawText(question, { x: LEFT, y, size: 9 }),
    ...options.flatMap((option, index) => {
      const x = LEFT + index * 116;
      const widget = updateForm((form, page) => {
        const box = form.createCheckBox(`zeile${rowNumber}_${index + 1}`);
        box.addToPage(page, getWidgetOptions(x, y + 7, 10, 10));
        if (checkedOptions.includes(option)) box.check();
      });
      return [widget, drawText(option, { x: x + 15, y: y + 15, size: 9 })];
    }),
  ];
}

/** A German application form with widgets, filled in with specimen values. */
export function buildApplicationPdf(): Promise<Uint8Array> {
  return buildPdf(
    createPage(
      drawText('Stadt Musterstadt, Ordnungsamt', { x: 56, y: 48, size: 9, colour: GREEN }),
      drawText('Antrag auf Sondernutzung einer öffentlichen Fläche', { x: 56, y: 76, size: 17, bold: true }),
      drawText('Bitte reichen Sie den Antrag spätestens vier Wochen vor Beginn der Nutzung ein.', {
        x: 56,
        y: 94,
        size: 9,
      }),

      ...drawSectionHeader(112, 'A  Angaben zur Organisation'),
      ...drawInputRow(148, 1, {
        label: 'Name der Organisation',
        width: 465,
        value: 'Musterverein e. V.',
        required: true,
      }),
      ...drawInputRow(184, 2, { label: 'Straße und Hausnummer', width: 465, value: 'Musterstraße 1' }),
      ...drawInputRow(
        220,
        3,
        { label: 'Postleitzahl', width: 85, value: '01234', comb: 5 },
        { label: 'Ort', width: 370, value: 'Musterstadt' },
      ),
      ...drawInputRow(
        256,
        4,
        { label: 'E-Mail-Adresse', width: 285, value: 'verein@example.org' },
        { label: 'Telefon', width: 170 },
      ),
      drawHint(289, 'Bitte geben Sie eine Adresse an, unter der wir Sie bei Rückfragen erreichen.'),

      ...drawSectionHeader(304, 'B  Angaben zur Nutzung'),
      ...drawCheckboxRow(
        342,
        5,
        'Art der Nutzung',
        ['Informationsstand', 'Straßenfest', 'Verkaufsstand', 'Baugerüst'],
        ['Straßenfest'],
      ),
      ...drawInputRow(382, 6, { label: 'Ort der Nutzung', width: 465, value: 'Marktplatz, Nordseite', required: true }),
      ...drawInputRow(
        418,
        7,
        { label: 'Beginn (TT.MM.JJJJ)', width: 148, value: '13.06.2026' },
        { label: 'Ende (TT.MM.JJJJ)', width: 148, value: '14.06.2026' },
        { label: 'Fläche in m²', width: 149, value: '120,5' },
      ),
      drawHint(451, 'Bitte rechnen Sie die Tage für Aufbau und Abbau mit.'),
      ...drawCheckboxRow(474, 8, 'Wird ein Stromanschluss benötigt?', ['Ja', 'Nein'], ['Ja']),
      ...drawInputRow(514, 9, { label: 'Wenn ja: Anzahl der Anschlüsse', width: 148, value: '3' }),

      ...drawSectionHeader(552, 'C  Anlagen'),
      ...drawCheckboxRow(
        590,
        10,
        'Welche Unterlagen fügen Sie bei?',
        ['Lageplan', 'Haftpflichtnachweis', 'Sicherheitskonzept'],
        ['Lageplan', 'Haftpflichtnachweis'],
      ),
      drawHint(621, 'Bitte fügen Sie nur Kopien bei. Originale senden wir nicht zurück.'),

      ...drawSectionHeader(638, 'D  Erklärung'),
      drawText('Ich versichere, dass meine Angaben richtig und vollständig sind.', { x: LEFT, y: 676, size: 9 }),
      ...drawInputRow(
        700,
        11,
        { label: 'Datum (TT.MM.JJJJ)', width: 148, value: '04.05.2026' },
        { label: 'Unterschrift', width: 307 },
      ),
      drawRunningFooter('Muster: Diese Stadt und dieses Formular gibt es nicht.', { colour: 0x555555 }),
    ),
  );
}
