import { readFileSync } from 'node:fs';
import { getCentreY, getHeight, getWidth } from '../../../lib/core/geometry/box.ts';
import { buildLayout } from '../../../lib/core/layout/build-layout.ts';
import type { Layout } from '../../../lib/core/model/layout.ts';
import type { Font, Glyph, PageContent } from '../../../lib/core/model/page-content.ts';
import { openPdf } from '../../../lib/sources/pdf/open-pdf.ts';
import { listTrainingDocuments } from '../corpus.ts';
import { Random } from '../random.ts';
import { TextGenerator } from '../text-generator.ts';
import type { PageLabels } from './alignment.ts';
import { generateFilledTable, generateForm } from './form-generator.ts';

/** One page to fit on. */
export interface Sample {
  readonly name: string;
  /** The publisher, or the generator's seed. */
  readonly group: string;
  readonly kind: 'labelled' | 'augmented' | 'generated' | 'unlabelled' | 'report';
  readonly layout: Layout;
  readonly labels?: PageLabels;
  /** The font object of the values that `flattenWidgets` added. */
  readonly valueFont?: Font;
}

const GENERATED_FORM_COUNT = 200;
const GENERATED_TABLE_COUNT = 80;
const REPORT_SUITES = ['tables', 'filings', 'layout', 'joins', 'statements', 'invoices'];
const MAX_PAGES_PER_DOCUMENT = 12;

/** A form's file name starts with its country and its publisher. */
export const getPublisher = (name: string): string => name.split('-', 2).join('-');

export async function readPages(data: Uint8Array, name: string): Promise<PageContent[]> {
  using pdf = await openPdf(data, { name });
  const pages: PageContent[] = [];
  for (let number = 1; number <= Math.min(pdf.pageCount, MAX_PAGES_PER_DOCUMENT); number++)
    pages.push(await pdf.draw(number));
  return pages;
}

/** Returns the labelled form pages in `corpusDirectory`, variants of them without widgets, and their other pages. */
export async function loadFormSamples(corpusDirectory: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const [seed, { name, path, labels }] of listTrainingDocuments(corpusDirectory, 'forms').entries()) {
    const group = getPublisher(name);
    for (const content of await readPages(new Uint8Array(readFileSync(path)), name)) {
      const isOnPage = (item): boolean => item.page === content.number;
      if (!labels.pages.includes(content.number)) {
        if (content.widgets.length > 4)
          samples.push({ name, group, kind: 'unlabelled', layout: buildLayout({ ...content, widgets: [] }) });
        continue;
      }
      const pageLabels = {
        fields: labels.fields.filter(isOnPage),
        sections: labels.sections.filter(isOnPage),
        hints: labels.hints.filter(isOnPage).map((hint) => ({ ...hint, field: labels.fields[hint.field] })),
      };
      samples.push({ name, group, kind: 'labelled', labels: pageLabels, layout: buildLayout(content) });
      if (content.widgets.some((widget) => widget.kind === 'text')) {
        for (const fillRatio of [0, 0.7]) {
          samples.push({
            name,
            group,
            kind: 'augmented',
            labels: pageLabels,
            ...flattenWidgets(content, fillRatio, new Random(seed)),
          });
        }
      }
    }
  }
  return samples;
}

export async function generateFormSamples(): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (let seed = 0; seed < GENERATED_FORM_COUNT; seed++) {
    const random = new Random(seed);
    const { pdf, labels, cellWidth } = await generateForm(random);
    const name = `generated-${seed}`;
    const [content] = await readPages(pdf, name);
    const page = random.chance(0.2)
      ? { layout: buildLayout(content) }
      : flattenWidgets(content, random.pick(0, 0, 0.8), random, cellWidth);
    samples.push({ name, group: name, kind: 'generated', labels, ...page });
  }
  for (let seed = 0; seed < GENERATED_TABLE_COUNT; seed++) {
    const name = `generated-table-${seed}`;
    const [content] = await readPages(await generateFilledTable(new Random(seed)), name);
    samples.push({ name, group: name, kind: 'report', layout: buildLayout(content) });
  }
  return samples;
}

/** Returns the pages of the labelled documents that are not forms. */
export async function loadReportSamples(corpusDirectory: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const { name, path } of REPORT_SUITES.flatMap((suite) => listTrainingDocuments(corpusDirectory, suite))) {
    for (const content of await readPages(new Uint8Array(readFileSync(path)), name)) {
      samples.push({ name, group: name, kind: 'report', layout: buildLayout(content) });
    }
  }
  return samples;
}

/** Removes the text widgets of `content`, and prints a random value in about `fillRatio` of them. */
function flattenWidgets(
  content: PageContent,
  fillRatio: number,
  random: Random,
  cellWidth?: number,
): Pick<Sample, 'layout' | 'valueFont'> {
  const text = new TextGenerator(random);
  const pageFont = random.pick(...content.glyphs.filter(({ font }) => !font.bold).slice(0, 500))?.font.name;
  const valueFont = {
    name: random.pick('Courier', 'Courier', 'Helvetica', 'Verdana', pageFont ?? 'Arial'),
    bold: random.chance(0.1),
    italic: false,
  };
  const [fontSize, colour, padding] = [
    random.pick(8, 9, 10, 10, 11, 12),
    random.pick(0, 0, 0, 0x00008b),
    random.number(1, 5),
  ];
  const createDate = text.createDateGenerator();
  const glyphs = content.widgets.flatMap((widget): Glyph[] => {
    if (widget.kind !== 'text' || !random.chance(fillRatio)) return [];
    const size = Math.min(fontSize, getHeight(widget));
    const value = random.pick(
      () => text.createLabel(1, 1),
      () => text.createLabel(1, 3, 'title'),
      () => `${text.createLabel(1, 2)} ${random.integer(1, 99)}`,
      () => text.createNumber(5, random.pick(0, 2)),
      createDate,
    )();
    const advance = (text.isIdeographic ? 1 : 0.55) * size;
    const pitch = widget.comb && widget.maxLength ? getWidth(widget) / widget.maxLength : (cellWidth ?? advance);
    const top =
      getHeight(widget) > 3 * size
        ? widget.top + 2
        : getCentreY(widget) - size / 2 + random.number(0, (getHeight(widget) - size) / 3);
    return [...value].slice(0, Math.floor((getWidth(widget) - padding) / pitch)).map((character, i) => {
      const left = widget.left + padding + i * pitch;
      return {
        left,
        top,
        right: left + advance,
        bottom: top + size,
        text: character,
        size,
        angle: 0,
        font: valueFont,
        colour,
      };
    });
  });
  const widgets = content.widgets.filter(({ kind }) => kind === 'checkbox' || kind === 'radio');
  return { layout: buildLayout({ ...content, glyphs: [...content.glyphs, ...glyphs], widgets }), valueFont };
}
