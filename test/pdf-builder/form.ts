import { PDFHexString, PDFName } from '@cantoo/pdf-lib';
import { type Block, drawRectangle } from './blocks.ts';
import type { Area, Canvas } from './canvas.ts';
import { A4 } from './pdf.ts';

export const LABEL_POSITIONS = ['above', 'left', 'below', 'inside'] as const;
export const INPUT_APPEARANCES = ['box', 'white box', 'comb', 'underline', 'dots', 'underscores', 'nothing'] as const;

export interface TextInputSetup {
  /** Position of the label relative to the input. */
  readonly place?: (typeof LABEL_POSITIONS)[number];
  /** How the input is drawn. 'white box' needs `drawGreyBackground`. */
  readonly look?: (typeof INPUT_APPEARANCES)[number];
  /** Adds a widget over the input, which then contains `value`. Without a widget, `value` is drawn as page content. */
  readonly widget?: boolean | { maxLength?: number; required?: boolean; options?: string[]; format?: string };
  readonly value?: string;
  readonly width?: number;
  /** Line number, drawn in the margin. */
  readonly number?: string;
  /** Drawn after the input. */
  readonly unit?: string;
}

const LABEL_STYLE = { size: 9 };
const VALUE_STYLE = { font: 'mono', size: 10 } as const;
const INPUT_HEIGHT_PT = 18;
const LABEL_COLUMN_WIDTH_PT = 150;
export const COMB_PITCH = 16;

export const drawGreyBackground = (): Block =>
  drawRectangle({ x: 48, y: 40, width: A4[0] - 88, height: A4[1] - 80, fill: 0xd9d9d9 });

/** Draws a text input and its `label`. */
export function drawTextInput(label: string, setup: TextInputSetup = {}): Block {
  const { place = 'above', look = 'box', widget, value, number, unit } = setup;
  return (canvas, frame) => {
    const x = frame.x + (place === 'left' ? LABEL_COLUMN_WIDTH_PT : 0);
    const width = setup.width ?? Math.min(14 * COMB_PITCH, frame.x + frame.width - x);
    const area = { x, y: frame.y + (place === 'above' || place === 'inside' ? 12 : 0), width, height: INPUT_HEIGHT_PT };
    drawInputAppearance(
      canvas,
      place === 'inside' ? { ...area, y: frame.y, height: INPUT_HEIGHT_PT + 12 } : area,
      look,
    );
    const baseline = frame.y + { above: 9, inside: 10, left: 14, below: INPUT_HEIGHT_PT + 10 }[place];
    canvas.drawText(label, {
      ...(place === 'below' ? { size: 7 } : LABEL_STYLE),
      x: frame.x + (place === 'inside' ? 3 : 0),
      y: baseline,
    });
    if (number) canvas.drawText(number, { ...LABEL_STYLE, x: frame.x - 16, y: area.y + 12, align: 'right' });
    if (unit) canvas.drawText(unit, { ...LABEL_STYLE, x: x + width + 4, y: area.y + 13 });
    if (widget) addWidget(canvas, area, widget === true ? {} : widget, value);
    else if (value) drawValue(canvas, area, value, look);
    return place === 'left' ? INPUT_HEIGHT_PT : INPUT_HEIGHT_PT + 12;
  };
}

function drawInputAppearance(canvas: Canvas, area: Area, appearance: TextInputSetup['look']): void {
  const { x, y, width, height } = area;
  const leader = { dots: '.', underscores: '_' }[appearance];
  if (appearance === 'box') canvas.strokeArea(area);
  if (appearance === 'white box') canvas.fillArea(area, 0xffffff);
  if (appearance === 'underline')
    canvas.drawLine([
      [x, y + height],
      [x + width, y + height],
    ]);
  if (leader)
    canvas.drawText(leader.repeat(Math.floor(width / canvas.measureText(leader, LABEL_STYLE))), {
      ...LABEL_STYLE,
      x,
      y: y + height - 2,
    });
  if (appearance !== 'comb') return;
  for (let left = x; left + COMB_PITCH <= x + width; left += COMB_PITCH)
    canvas.strokeArea({ ...area, x: left, width: COMB_PITCH });
}

function drawValue(canvas: Canvas, { x, y }: Area, value: string, appearance: TextInputSetup['look']): void {
  const segments = appearance === 'comb' ? [...value] : [value];
  for (const [i, segment] of segments.entries())
    canvas.drawText(segment, { ...VALUE_STYLE, x: x + 4 + i * COMB_PITCH, y: y + 14 });
}

function getWidgetOptions(canvas: Canvas, { x, y, width, height }: Area) {
  return {
    x,
    y: canvas.height - y - height,
    width,
    height,
    borderWidth: 0,
    backgroundColor: undefined,
    borderColor: undefined,
  };
}

/** Returns a meaningless field name, as real forms have. */
const getNextFieldName = (canvas: Canvas): string => `f${canvas.document.getForm().getFields().length}`;

function addWidget(canvas: Canvas, area: Area, { maxLength, required, options, format }, value?: string): void {
  const { document, page } = canvas;
  const form = document.getForm();
  const field = options
    ? form.createDropdown(getNextFieldName(canvas))
    : form.createTextField(getNextFieldName(canvas));
  if ('addOptions' in field) {
    field.addOptions(options);
    if (value) field.select(value);
  } else {
    field.setMaxLength(maxLength);
    field.setText(value);
  }
  if (required) field.enableRequired();
  if (format)
    field.acroField.dict.set(
      PDFName.of('AA'),
      document.context.obj({ F: { S: 'JavaScript', JS: PDFHexString.fromText(format) } }),
    );
  field.addToPage(page, getWidgetOptions(canvas, area));
}

export const CHECKBOX_KINDS = ['drawn', 'typed', 'checkbox', 'radio'] as const;
export const ARRANGEMENTS = ['list', 'row', 'beside', 'far'] as const;

export interface ChoiceSetup {
  readonly box?: (typeof CHECKBOX_KINDS)[number];
  /**
   * 'list' and 'row' are below the question. 'beside' and 'far' are on its line: next to it, or at the right margin.
   */
  readonly arrangement?: (typeof ARRANGEMENTS)[number];
  readonly textFirst?: boolean;
  readonly ticked?: readonly string[];
}

const CHECKBOX_SIZE_PT = 10;

/** Draws `question` and its `options`. If `question` is empty, the options are independent checkboxes. */
export function drawChoice(question: string, options: readonly string[], setup: ChoiceSetup = {}): Block {
  const { box = 'drawn', arrangement = 'row', textFirst, ticked = [] } = setup;
  return (canvas, frame) => {
    const widths = options.map((option) => canvas.measureText(option, LABEL_STYLE) + CHECKBOX_SIZE_PT + 4);
    const totalWidth = widths.reduce((sum, width) => sum + width + 18, 0);
    const starts = { beside: canvas.measureText(question, LABEL_STYLE) + 20, far: frame.width - totalWidth };
    let x = frame.x + (starts[arrangement] ?? 0);
    let y = frame.y + (arrangement in starts || !question ? 0 : 15);
    if (question) canvas.drawText(question, { ...LABEL_STYLE, x: frame.x, y: frame.y + 8.5 });
    const group = box === 'radio' ? canvas.document.getForm().createRadioGroup(getNextFieldName(canvas)) : undefined;
    for (const [i, option] of options.entries()) {
      const area = {
        x: textFirst ? x + widths[i] - CHECKBOX_SIZE_PT : x,
        y,
        width: CHECKBOX_SIZE_PT,
        height: CHECKBOX_SIZE_PT,
      };
      canvas.drawText(option, { ...LABEL_STYLE, x: textFirst ? x : x + CHECKBOX_SIZE_PT + 4, y: y + 8.5 });
      group?.addOptionToPage(`o${i}`, canvas.page, getWidgetOptions(canvas, area));
      if (ticked.includes(option)) group?.select(`o${i}`);
      if (!group) drawCheckbox(canvas, area, box, ticked.includes(option));
      if (arrangement === 'list') y += 15;
      else x += widths[i] + 18;
    }
    return y - frame.y + (arrangement === 'list' ? -5 : CHECKBOX_SIZE_PT);
  };
}

export function drawCheckbox(canvas: Canvas, area: Area, box: ChoiceSetup['box'], ticked: boolean): void {
  const { x, y, width, height } = area;
  if (box === 'typed') canvas.drawText(ticked ? '☒' : '☐', { x, y: y + 8.5 });
  if (box === 'drawn') canvas.strokeArea(area);
  if (box === 'drawn' && ticked)
    canvas.drawLine(
      [
        [x + 2, y + 5],
        [x + 4, y + height - 2],
        [x + width - 1, y + 1],
      ],
      { thickness: 1 },
    );
  if (box !== 'checkbox') return;
  const field = canvas.document.getForm().createCheckBox(getNextFieldName(canvas));
  field.addToPage(canvas.page, getWidgetOptions(canvas, area));
  if (ticked) field.check();
}

/** Draws `rowCount` empty ruled rows below `headerTexts`. If `entries` is given, each cell is a widget. */
export function drawInputGrid(
  headerTexts: readonly string[],
  rowCount: number,
  entries?: readonly (readonly string[])[],
): Block {
  return (canvas, frame) => {
    const width = frame.width / headerTexts.length;
    for (const [column, headerText] of headerTexts.entries()) {
      const getCellArea = (row: number): Area => ({
        x: frame.x + column * width,
        y: frame.y + row * 20,
        width,
        height: 20,
      });
      canvas.drawText(headerText, { ...LABEL_STYLE, x: getCellArea(0).x + 4, y: frame.y + 13 });
      for (let row = 0; row <= rowCount; row++) canvas.strokeArea(getCellArea(row));
      for (let row = 1; entries && row <= rowCount; row++)
        addWidget(canvas, getCellArea(row), {}, entries[row - 1]?.[column]);
    }
    return 20 * (rowCount + 1);
  };
}

/** Draws one statement per row, with an unlabelled checkbox below each of `headerTexts`. */
export function drawCheckboxMatrix(
  headerTexts: readonly string[],
  rows: readonly (readonly [string, string?])[],
): Block {
  return (canvas, frame) => {
    const getColumnCentre = (column: number): number => frame.x + frame.width - 60 * (headerTexts.length - column);
    for (const [column, headerText] of headerTexts.entries())
      canvas.drawText(headerText, { ...LABEL_STYLE, x: getColumnCentre(column), y: frame.y + 9, align: 'centre' });
    for (const [row, [statement, answer]] of rows.entries()) {
      const y = frame.y + 16 * (row + 1);
      canvas.drawText(statement, { ...LABEL_STYLE, x: frame.x, y: y + 8.5 });
      for (const [column, headerText] of headerTexts.entries())
        drawCheckbox(
          canvas,
          { x: getColumnCentre(column) - CHECKBOX_SIZE_PT / 2, y, width: CHECKBOX_SIZE_PT, height: CHECKBOX_SIZE_PT },
          'drawn',
          headerText === answer,
        );
    }
    return 16 * (rows.length + 1);
  };
}
