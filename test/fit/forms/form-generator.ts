import {
  ARRANGEMENTS,
  CHECKBOX_KINDS,
  COMB_PITCH,
  drawCheckboxMatrix,
  drawChoice,
  drawGreyBackground,
  drawInputGrid,
  drawTextInput,
  type TextInputSetup,
} from '../../pdf-builder/form.ts';
import {
  A4,
  type Block,
  buildPdf,
  createGap,
  createPage,
  drawColumns,
  drawLine,
  drawParagraph,
  drawRuledTable,
  drawRunningFooter,
  drawStack,
  drawTable,
  drawText,
} from '../../pdf-builder/index.ts';
import type { Random } from '../random.ts';
import { TextGenerator } from '../text-generator.ts';
import type { FieldLabel, PageLabels } from './alignment.ts';

const COMMON_LABELS = [
  'Name',
  'Street',
  'City',
  'Date of birth',
  'Telephone',
  'Vorname',
  'Ort',
  'IBAN',
  'Adresse',
  'Signature',
];
const MARGIN_WIDTH_PT = 100;

/** Generates a one-page form in one random style, with its labels. Every text input has a widget. */
export async function generateForm(
  random: Random,
): Promise<{ pdf: Uint8Array; labels: PageLabels; cellWidth?: number }> {
  const text = new TextGenerator(random);
  const labels = { fields: [] as FieldLabel[], sections: [], hints: [] };
  const place = random.pick('above', 'above', 'left', 'left', 'below', 'inside');
  const look =
    place === 'inside'
      ? random.pick('box', 'white box')
      : random.pick('box', 'white box', 'comb', 'underline', 'dots', 'underscores');
  const choiceSetup = {
    box: random.pick(...CHECKBOX_KINDS),
    arrangement: random.pick(...ARRANGEMENTS),
    textFirst: random.chance(0.25),
  };
  const colon = place !== 'below' && random.chance(0.4) ? ':' : '';
  const numbering = random.pick('none', 'none', 'none', 'prefix', 'margin');
  const commonLabelRatio = random.pick(0, 0.3, 0.6);
  const lineGap = random.number(-24, -21);
  const translator = Object.assign(new TextGenerator(random), { isIdeographic: false });
  const translationSize = random.pick(7, 8, 9);
  const isBilingual = random.chance(text.isIdeographic ? 0.8 : 0.06) && /left|above/.test(place);
  const isTicked = random.chance(0.3);
  let lastNumber = 0;

  const createText = (maxWordCount: number): string =>
    !text.isIdeographic && random.chance(commonLabelRatio)
      ? random.pick(...COMMON_LABELS)
      : text.createLabel(1, maxWordCount);
  const addField = (label: string, details: Partial<FieldLabel> = {}): string => {
    labels.fields.push({ label, type: 'text', ...details });
    return label;
  };
  const createNumber = (): string | undefined => (numbering === 'none' ? undefined : String(++lastNumber));
  const drawInput = (number: string | undefined, setup: TextInputSetup = {}, isFirstInRow = true): Block => {
    const unit = random.chance(0.08) ? '€' : undefined;
    const isQuantity = !text.isIdeographic && random.chance(0.06);
    const subject = isQuantity
      ? `${random.pick('Number of', 'Amount of', 'Total')} ${text.createLabel(1, 1, 'lower')}`
      : createText(3);
    const label = addField(subject, { number, type: unit || isQuantity ? 'number' : 'text' });
    const prefix = numbering === 'prefix' && number ? `${number}. ` : '';
    const marginNumber = numbering === 'margin' && isFirstInRow ? number : undefined;
    return drawTextInput(prefix + label + colon, { place, look, widget: true, unit, number: marginNumber, ...setup });
  };
  const drawHint = (field?: FieldLabel): Block => {
    const hint = `${text.isIdeographic ? '请' : random.pick('Please enter ', 'Note: ', 'See ', 'The ')}${text.createLabel(4, 24, 'lower')}.`;
    labels.hints.push({ text: hint, field });
    return drawParagraph(hint, { size: random.pick(8, 9) });
  };
  /** Draws `lines` so that the next block continues the same text. */
  const drawLeadingLines = (lines: readonly string[]): Block[] =>
    lines.flatMap((line) => [drawParagraph(line, { size: 9 }), createGap(lineGap)]);
  const drawLongLabel = (): Block => {
    if (place !== 'above') return drawInput(createNumber());
    const first = text.createLabel(5, 9);
    const rest = random.pick(
      text.createLabel(1, 5, 'lower'),
      text.createLabel(1, 3),
      `(${text.createLabel(2, 5)})`,
      `- ${text.createLabel(2, 4, 'lower')}`,
    );
    addField(`${first} ${rest}`);
    return drawStack(...drawLeadingLines([first]), drawTextInput(rest + colon, { place, look, widget: true }));
  };
  const drawTranslatedLabel = (): Block => {
    const [original, translation] = [
      text.createLabel(1, 3),
      translator.createLabel(1, 3, random.pick('title', 'sentence', 'upper')),
    ];
    addField(`${original} ${translation}`);
    const isBeside = place === 'left';
    return (canvas, frame) => {
      canvas.drawText(original, { x: frame.x, y: frame.y + 8, size: 9 });
      canvas.drawText(translation, { x: frame.x, y: frame.y + 18, size: translationSize, italic: !text.isIdeographic });
      const offset = isBeside ? 1 : 21;
      return (
        offset +
        drawTextInput('', { place: 'left', look, widget: true })(canvas, {
          ...frame,
          x: frame.x - (isBeside ? 0 : 150),
          y: frame.y + offset,
        })
      );
    };
  };
  const drawExplainedLabel = (): Block => {
    if (place !== 'above') return drawInput(createNumber());
    const label = addField(text.createLabel(1, 4) + random.pick('.', '?'));
    const hint = `${random.pick('If', 'Enter', 'See', 'Please give')} ${text.createLabel(3, 6, 'lower')}.`;
    labels.hints.push({ text: hint, field: labels.fields.at(-1) });
    return drawTextInput(`${label} ${hint}`, { place, look, widget: true });
  };
  const drawQuestion = (): Block => {
    const kind = random.pick('yes or no', 'yes or no', 'words', 'words', 'phrases');
    const casing = random.pick('lower', 'sentence');
    const options =
      kind === 'yes or no'
        ? random.pick(['Yes', 'No'], ['ja', 'nein'])
        : [
            ...new Set(
              random.repeat(3, 4, () =>
                kind === 'words' ? text.createLabel(1, 1, casing) : text.createLabel(2, 8, casing),
              ),
            ),
          ];
    const number = numbering === 'prefix' ? createNumber() : undefined;
    const ending = kind === 'yes or no' ? '?' : kind === 'words' ? random.pick(':', '', '?') : random.pick(':', '?');
    const question =
      (number ? `${number}. ` : '') +
      addField(text.createLabel(kind === 'words' ? 1 : 3, kind === 'words' ? 3 : 6) + ending, {
        type: 'choice',
        options,
        number,
      });
    const setup = kind === 'phrases' ? { ...choiceSetup, arrangement: 'list' as const, textFirst: false } : choiceSetup;
    if (!/list|row/.test(setup.arrangement) || random.chance(0.75))
      return drawChoice(question, options, { ...setup, ticked: isTicked ? options.slice(0, 1) : [] });
    const remark = random.pick(
      'Select one of the options',
      `(${text.createLabel(2, 4)})`,
      'Please tick as applicable.',
    );
    labels.hints.push({ text: remark, field: labels.fields.at(-1) });
    return drawStack(...drawLeadingLines([question]), drawChoice(remark, options, setup));
  };
  const drawSharedLine = (): Block => {
    const bracketed = random.chance(0.3);
    const texts = random.repeat(2, 3, () => addField(bracketed ? `(${createText(2)})` : createText(2)));
    const isSplit = random.chance(0.5);
    return (canvas, { x, y, width }) => {
      for (const [i, label] of texts.entries()) {
        const left = x + (i * width) / texts.length;
        canvas.drawLine([
          [left, y + 18],
          [left + width / texts.length - (isSplit ? 20 : 0), y + 18],
        ]);
        canvas.drawText(label, { x: left, y: y + 27, size: 8 });
      }
      return 28;
    };
  };
  const drawBarePrompts = (): Block =>
    drawStack(
      ...random.repeat(2, 3, () => drawParagraph(`${addField(createText(2))}:`, { size: random.pick(9, 10) })),
      createGap(0),
    );
  const drawInputMatrix = (): Block => {
    const headers = random.repeat(2, 2, () => text.createLabel(1, 1));
    const rowLabels = random.repeat(3, 4, () => addField(createText(2)));
    if (random.chance(0.4)) {
      return drawRuledTable(
        [
          ['', ...headers.map((header) => ({ text: header, bold: true }))],
          ...rowLabels.map((label) => [label, '', '']),
        ],
        { widths: [150, 150, 150], size: 9 },
      );
    }
    return (canvas, frame) => {
      for (const [column, header] of headers.entries()) {
        canvas.drawText(header, { x: frame.x + 180 + 110 * column, y: frame.y + 8, size: 9 });
        for (const [row, label] of rowLabels.entries()) {
          const cell = { ...frame, x: frame.x + 110 * column, y: frame.y + 13 + 24 * row };
          drawTextInput(column === 0 ? label : '', { place: 'left', look, width: 96, widget: true })(canvas, cell);
        }
      }
      return 13 + 24 * rowLabels.length;
    };
  };
  const drawLabelledCells = (): Block => {
    const createRow = () => random.repeat(2, 2, () => `${addField(createText(3))}${colon}\n `);
    return drawRuledTable(random.repeat(1, 3, createRow), {
      widths: [220, 240],
      size: 8,
      padding: [3, 3],
      verticalAlign: 'top',
    });
  };
  const drawCellTable = (): Block => {
    const pairCount = random.pick(1, 2);
    const createRow = () => random.repeat(pairCount, pairCount, () => [addField(createText(2)) + colon, '']).flat();
    const widths = pairCount === 1 ? [150, 300] : [100, 130, 100, 130];
    return drawRuledTable(random.repeat(2, 4, createRow), { widths, size: 9, padding: [4, random.integer(3, 7)] });
  };
  const drawDataTable = (): Block => {
    const columnCount = random.integer(2, 4);
    const createCell = random.pick(
      () => text.createNumber(4, 2),
      () => text.createLabel(1, 2),
    );
    const createRow = (create: () => string) => [
      text.createLabel(1, 2),
      ...random.repeat(columnCount - 1, columnCount - 1, create),
    ];
    return drawRuledTable(
      [createRow(() => text.createLabel(1, 2)), ...random.repeat(2, 4, () => createRow(createCell))],
      { size: 9 },
    );
  };
  /** A text whose inputs have their own labels. It is their group, and not a field. */
  const drawGroup = (): Block => {
    const number = numbering === 'prefix' ? createNumber() : undefined;
    const question = `${number ? `${number}. ` : ''}${text.createLabel(2, 5)}${random.pick('', '?', '?', ':')}`;
    const drawPart = (): Block => {
      const label = addField(createText(2), { number });
      return drawTextInput(label + colon, { place, look, widget: true, width: place === 'left' ? 70 : undefined });
    };
    return drawStack(
      drawParagraph(question, { size: 9 }),
      createGap(random.integer(-22, -12)),
      drawColumns([drawPart()], [drawPart()]),
    );
  };
  const drawSentence = (): Block => {
    const lines = random.repeat(1, 3, (row) =>
      random
        .repeat(
          1,
          2,
          (i) =>
            `${addField(text.createLabel(1, 3, row + i > 0 ? 'lower' : 'sentence'))} ${'_'.repeat(random.integer(8, 16))}`,
        )
        .join(random.pick(' ', ', ')),
    );
    return drawStack(
      ...lines.flatMap((line) => [drawParagraph(line, { size: 9 }), createGap(random.integer(-22, -19))]),
      createGap(0),
    );
  };
  const drawProse = (): Block =>
    drawParagraph(`${random.pick('I declare ', '')}${text.createSentences(1, 3)}`, { size: 9 });
  const isQuestionnaire = random.chance(0.08);
  const drawItem = (): Block =>
    isQuestionnaire
      ? drawQuestion()
      : random.pick(
          ...Array(8).fill(() => (isBilingual ? drawTranslatedLabel() : drawInput(createNumber()))),
          () => drawStack(drawInput(createNumber()), createGap(-20), drawHint(labels.fields.at(-1))),
          () => {
            if (place === 'left') return drawInput(createNumber(), { width: 90 });
            const number = createNumber();
            return drawColumns(
              [drawInput(number)],
              [drawInput(numbering === 'prefix' ? createNumber() : number, {}, false)],
            );
          },
          drawQuestion,
          () => random.pick(drawLongLabel, drawLongLabel, drawExplainedLabel, drawSharedLine, drawLabelledCells)(),
          () =>
            random.pick(
              drawLongLabel,
              drawSharedLine,
              drawLabelledCells,
              drawBarePrompts,
              drawBarePrompts,
              drawInputMatrix,
            )(),
          drawQuestion,
          drawQuestion,
          () => {
            const statements = random.repeat(1, 3, () => addField(`${text.createLabel(4, 9)}.`, { type: 'checkbox' }));
            const box = choiceSetup.box === 'radio' ? 'drawn' : choiceSetup.box;
            return drawStack(createGap(-6), drawChoice('', statements, { box, arrangement: 'list' }));
          },
          () => drawHint(),
          () =>
            random.pick(
              drawCellTable,
              drawCellTable,
              drawDataTable,
              () =>
                drawInputGrid(
                  random.repeat(2, 4, () => addField(createText(2))),
                  random.integer(2, 4),
                  [],
                ),
              () => {
                const options = random.pick(
                  ['Yes', 'No'],
                  random.repeat(3, 3, () => text.createLabel(1, 1)),
                );
                return drawCheckboxMatrix(
                  options,
                  random.repeat(2, 4, () => [addField(`${text.createLabel(3, 6)}.`, { type: 'choice', options })]),
                );
              },
              drawProse,
            )(),
          () => random.pick(drawGroup, drawGroup, drawSentence, drawProse)(),
        )();

  const drawSectionHeading = createHeadingStyle(random);
  const blocks: Block[] = look === 'white box' ? [drawGreyBackground()] : [];
  if (random.chance(0.3)) {
    const letterhead = random.repeat(
      2,
      4,
      () => text.createLabel(1, 3, 'title') + random.pick('', '', ` ${random.integer(100, 99999)}`),
    );
    blocks.push(
      drawParagraph(letterhead.join('\n'), { size: 9, bold: random.chance(0.3), align: random.pick('left', 'right') }),
    );
  }
  if (random.chance(0.7))
    blocks.push(
      drawParagraph(text.createLabel(2, 5), { bold: true, size: random.integer(14, 20) }),
      createGap(random.integer(0, 20)),
    );
  const headingGap = random.integer(0, 10);
  const sectionCount = random.pick(0, 0, 2, 2, 3);
  for (let index = 0; index < Math.max(1, sectionCount); index++) {
    if (sectionCount > 0) {
      const section = {
        title: text.createLabel(1, random.pick(2, 3, 6)),
        number: drawSectionHeading.createNumber(index),
      };
      labels.sections.push(section);
      blocks.push(
        createGap(headingGap - 12),
        drawSectionHeading.draw([section.number && `${section.number}.`, section.title].filter(Boolean).join(' ')),
      );
    }
    const isProseSection = index > 0 && random.chance(0.2);
    blocks.push(
      ...(isProseSection
        ? [createGap(-20), drawProse()]
        : random.repeat(sectionCount ? 2 : 3, sectionCount ? 4 : 9, drawItem)),
    );
  }
  if (random.chance(0.3))
    blocks.push(
      drawRunningFooter(`${text.createLabel(1, 4)} ${text.createCodeGenerator()()}`, {
        size: 7,
        align: random.pick('left', 'centre'),
      }),
    );
  const { indent } = drawSectionHeading;
  const drawPage = (height: number) =>
    buildPdf(
      createPage({ size: [A4[0] + indent, height] }, (canvas, frame) =>
        drawStack(...blocks)(canvas, { ...frame, x: frame.x + indent, width: frame.width - indent }),
      ),
    );
  const pdf = await drawPage(A4[1]).catch(() => drawPage(2 * A4[1]));
  return { pdf, labels, cellWidth: look === 'comb' ? COMB_PITCH : undefined };
}

function createHeadingStyle(random: Random): {
  createNumber(index: number): string | undefined;
  draw(title: string): Block;
  indent: number;
} {
  const style = random.pick(
    { size: 13, bold: true },
    { size: 11, bold: true },
    { size: 10, bold: true },
    { size: 9, bold: true },
    { size: 9, bold: true },
    { size: 12 },
    { size: 9 },
    { size: 9 },
    { size: random.pick(9, 10.5), colour: 0x0050a0 },
  );
  const isPlain = style.size === 9 && !style.bold && !style.colour;
  const decoration = isPlain
    ? random.pick('underline', 'band', 'dark band')
    : random.pick(
        'none',
        'none',
        'none',
        'rule below',
        'rule above',
        'rule after',
        'underline',
        'band',
        'dark band',
        'cells',
        'margin',
        'margin',
      );
  const numbers = random.pick([], [], ['A', 'B', 'C'], ['1', '2', '3'], ['I', 'II', 'III']);
  const suffix = random.chance(0.15) ? ':' : '';
  const draw =
    (title: string): Block =>
    (canvas, frame) => {
      const { x, y, width } = frame;
      const [baseline, end] = [y + style.size + 1, x + canvas.measureText(title + suffix, style)];
      const band = { x: x - 2, y, width, height: style.size + 5 };
      if (decoration === 'margin') {
        drawParagraph(title, { ...style, size: 9 })(canvas, {
          x: x - MARGIN_WIDTH_PT,
          y: y + 2,
          width: MARGIN_WIDTH_PT - 14,
        });
        return -12;
      }
      if (decoration.endsWith('band')) canvas.fillArea(band, decoration === 'band' ? 0xc8c8c8 : 0x203060);
      if (decoration === 'cells') canvas.strokeArea(band);
      const rule = {
        'rule below': [x, x + width, baseline + 3],
        'rule above': [x, x + width, y],
        'rule after': [end + 5, x + width, baseline - 3],
        underline: [x, end, baseline + 1.5],
      }[decoration];
      if (rule) drawLine([rule[0], rule[2]], [rule[1], rule[2]])(canvas, frame);
      drawText(title + suffix, { x, y: baseline, ...style, ...(decoration === 'dark band' && { colour: 0xffffff }) })(
        canvas,
        frame,
      );
      return style.size + 5;
    };
  return { createNumber: (index) => numbers[index], draw, indent: decoration === 'margin' ? MARGIN_WIDTH_PT : 0 };
}

/** Generates a page on which labels and values were typed into a table or a list. It is data, and not a form. */
export function generateFilledTable(random: Random): Promise<Uint8Array> {
  const text = new TextGenerator(random);
  const createDate = text.createDateGenerator();
  const colon = random.pick('', '', text.isIdeographic ? '：' : ':');
  const bold = random.chance(0.4);
  const createLabel = () => ({
    text: (text.isIdeographic || random.chance(0.4) ? text.createLabel(1, 2) : random.pick(...COMMON_LABELS)) + colon,
    bold,
  });
  const createValue = (): string =>
    random.pick(
      () => text.createLabel(1, 3, 'title'),
      () => text.createLabel(1, 2, 'title'),
      () => text.createNumber(5, random.pick(0, 2)),
      createDate,
      () => (random.chance(0.3) ? '' : `☑ ${text.createLabel(1, 1)} ☐ ${text.createLabel(1, 1)}`),
    )();
  const pairCount = random.pick(1, 2);
  const isStacked = random.chance(0.15);
  const drawBlock = (): Block => {
    const rows = isStacked
      ? random.repeat(1, 3, () => [random.repeat(3, 3, createLabel), random.repeat(3, 3, createValue)]).flat()
      : random.repeat(3, 7, () => random.repeat(pairCount, pairCount, () => [createLabel(), createValue()]).flat());
    return drawTable(rows, {
      ruling: random.pick('grid', 'grid', 'grid', 'rows', 'none'),
      padding: [random.integer(4, 12), random.integer(3, 6)],
    });
  };
  return buildPdf(
    createPage(drawParagraph(text.createLabel(1, 3), { bold: true, size: 14 }), ...random.repeat(1, 3, drawBlock)),
  );
}
