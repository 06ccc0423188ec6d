import { countMatches, getRatio } from '../../collections/statistics.ts';
import { type Box, getWidth } from '../../geometry/box.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { isCaption, isNumericText } from '../../text/patterns.ts';
import { COLON_END, COMMON_LABEL, EMPTY_BOX } from '../../text/prompts.ts';
import { type Block, hasWritingSpace, type TextInput } from './elements.ts';
import { type Form, readForm } from './read-form.ts';
import pageTrees from './weights/page.json' with { type: 'json' };
import prefilterTrees from './weights/page-prefilter.json' with { type: 'json' };

/** A page and its text outside the tables. */
export interface PageText {
  readonly layout: Layout;
  readonly phrases: readonly Phrase[];
}

/** A page with lower log odds is not read as a form. The threshold is low because a skipped form loses all its fields. */
export const MIN_PREFILTER_LOG_ODDS = -2;
/** Below 0 for the same reason. */
const MIN_PAGE_LOG_ODDS = -0.6;
const MIN_BLANK_FIELD_COUNT = 3;
/** A longer phrase is prose. */
const MAX_LABEL_LENGTH = 50;

/** Decides from counts alone, so that the pages of a report cost almost nothing. */
export const PREFILTER_MODEL: TreeModel<PageText> = { measure: measurePageText, trees: prefilterTrees };
export const PAGE_MODEL: TreeModel<Form> = { measure: measureForm, trees: pageTrees };

export const isFillable = (layout: Layout): boolean => layout.widgets.some((widget) => widget.kind !== 'signature');

/** The selection step needs the form of the whole page for each table candidate. */
const wholePageCache = new WeakMap<Layout, Form | undefined>();

/** Returns the form on the page `layout`, if there is one. `phrases` is the text outside `tables`. */
export function detectForm(layout: Layout, tables: readonly Box[] = [], phrases = layout.phrases): Form | undefined {
  const detect = (): Form | undefined => {
    if (isFillable(layout)) return readForm(layout, phrases, tables);
    const hasTypedInputs = countMatches(phrases, ({ text }) => /☐|____/.test(text)) >= MIN_BLANK_FIELD_COUNT;
    if (!hasTypedInputs && evaluateTrees(PREFILTER_MODEL, { layout, phrases }) < MIN_PREFILTER_LOG_ODDS)
      return undefined;
    const form = readForm(layout, phrases, tables);
    const isRestOfForm =
      tables.length > 0 && form.fields.length >= MIN_BLANK_FIELD_COUNT && !!wholePageCache.get(layout);
    return isRestOfForm ||
      isBlankForm(form, form.page.blocks) ||
      (form.fields.length > 0 && evaluateTrees(PAGE_MODEL, form) > MIN_PAGE_LOG_ODDS)
      ? form
      : undefined;
  };
  return tables.length === 0 ? wholePageCache.getOrInsertComputed(layout, detect) : detect();
}

/** Returns true if at least half of `blocks` label an input that is printed and empty, which data never does. */
export function isBlankForm({ fields, values, roles, page }: Form, blocks: readonly Block[]): boolean {
  const texts = new Set(blocks.filter((block) => !block.isMinor && roles.get(block) !== 'option'));
  const isBlank = (input: TextInput): boolean => input.appearance !== 'implicit' && !values.has(input);
  const blankCount = countMatches(
    fields,
    ({ label, inputs, options }) =>
      texts.has(label) &&
      (options.length > 1
        ? options.every(({ checkbox }) => !checkbox.ticked)
        : page.inputLabels.has(label) && inputs.length > 0 && inputs.every(isBlank)),
  );
  const numberCount = countMatches(blocks, (block) => block.isMinor && /[1-9]/.test(block.text));
  return blankCount >= Math.max(MIN_BLANK_FIELD_COUNT, texts.size / 2, numberCount);
}

function measurePageText({ layout, phrases }: PageText): Measurements {
  let [typedInputs, emptyBoxes, prompts, commonLabels, numbers, prose, captions] = [0, 0, 0, 0, 0, 0, 0];
  for (const { text, words } of phrases) {
    if (text.includes('__') || text.includes('[ ]') || (words.length > 0 && words.at(-1)?.kind === 'leader'))
      typedInputs++;
    for (const word of words) if (word.text.length === 1 && EMPTY_BOX.test(word.text)) emptyBoxes++;
    if (isNumericText(text)) numbers += +/\d\S*\d\S*\d/.test(text);
    else if (/[:：?？]$/.test(text)) prompts++;
    else if (isCaption(text)) captions++;
    if (text.length > MAX_LABEL_LENGTH) prose++;
    else if (COMMON_LABEL.test(text)) commonLabels++;
  }
  const toRatio = (count: number): number => count / (phrases.length + 1);
  const horizontalCount = countMatches(layout.rules, (rule) => rule.horizontal);
  const shortCount = countMatches(layout.rules, (rule) => !rule.horizontal && rule.bottom - rule.top < 3 * layout.em);
  return {
    typedInputRatio: toRatio(typedInputs),
    emptyBoxRatio: toRatio(emptyBoxes),
    promptRatio: toRatio(prompts),
    commonLabelRatio: toRatio(commonLabels),
    numberRatio: toRatio(numbers),
    proseRatio: toRatio(prose),
    captionCount: captions,
    horizontalRuleRatio: toRatio(horizontalCount),
    shortRuleRatio: toRatio(shortCount),
    fillRatio: toRatio(layout.fills.length),
    shapeRatio: toRatio(layout.shapes.length),
  };
}

function measureForm({ page, fields, roles, values }: Form): Measurements {
  const countInputs = (...appearances: TextInput['appearance'][]): number =>
    countMatches(
      fields,
      ({ inputs: [input] }) => !!input && appearances.includes(input.appearance) && !values.has(input),
    );
  const textBlocks = page.blocks.filter((block) => !block.isMinor);
  return {
    ...measurePageText(page),
    fieldCount: fields.length,
    leaderCount: countInputs('leader'),
    emptyInputCount: countInputs('leader', 'underline', 'box', 'comb'),
    implicitRatio: countInputs('implicit') / fields.length,
    choiceCount: countMatches(fields, ({ options }) => options.some(({ checkbox }) => !checkbox.ticked)),
    labelRatio: getRatio(textBlocks, (block) => roles.get(block) === 'label'),
    otherRatio: getRatio(textBlocks, (block) => roles.get(block) === 'other'),
    writingSpaceCount: countMatches(fields, ({ label }) => hasWritingSpace(label, page.em)),
    valueCount: values.size,
    colonRatio: getRatio(fields, ({ label }) => COLON_END.test(label.text)),
    commonLabelCount: countMatches(fields, ({ label }) => COMMON_LABEL.test(label.text)),
    confidentCount: countMatches(fields, ({ label }) => (page.inputLabels.get(label)?.logOdds ?? 0) > 2),
    wideShapeCount: countMatches(page.layout.shapes, (shape) => !shape.filled && getWidth(shape) > 3 * page.em),
  };
}
