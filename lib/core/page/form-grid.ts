import { countMatches, getRatio } from '../collections/statistics.ts';
import { getInputs, hasWritingSpace, type TextInput } from '../detect/forms/elements.ts';
import { detectForm, isBlankForm, isFillable } from '../detect/forms/form-detection.ts';
import type { Form } from '../detect/forms/read-form.ts';
import { containsCentre, expandBox, getArea } from '../geometry/box.ts';
import type { Layout } from '../model/layout.ts';
import type { PageCell, PageTable } from '../model/page-table.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../scoring/boosted-trees.ts';
import { isNumericText, startsMidSentence } from '../text/patterns.ts';
import { COMMON_LABEL, isPrompt } from '../text/prompts.ts';
import trees from './form-grid-weights.json' with { type: 'json' };

/** A table candidate on a page that also reads as a form. */
export interface GridCandidate {
  readonly table: PageTable;
  readonly form: Form;
}

/** Matches a number that a blank form does not print, unlike line numbers and the zeros after a decimal point. */
const AMOUNT_PATTERN = /[1-9][.,]\d|\d[.,]\d*[1-9]|\d{3}/;
/** Added for a table without amounts, since a form loses more as a table than a table of text does as lines. */
const NO_AMOUNT_LOG_ODDS = 0.7;

export const FORM_GRID_MODEL: TreeModel<GridCandidate> = { measure: measureGrid, trees };

/** Returns the log odds that the candidate `table` is really the labels and inputs of a form. */
export function computeFormLogOdds(table: PageTable, layout: Layout): number {
  // The rest of a row from the page before has one text beside empty cells, but no label starts mid-sentence.
  const isRowRemainder = table.rowEdges.length === 2 && table.cells.every(({ text }) => startsMidSentence(text));
  const form = !isRowRemainder && detectForm(layout);
  if (!form) return -Infinity;
  const hasOwnValueFont = 2 * form.values.size > form.fields.length;
  if (!isFillable(layout) && !hasOwnValueFont && hasLabelValuePairs(table)) return -Infinity;
  const blocks = form.page.queryElements(expandBox(table, -1)).filter((element) => element.kind === 'block');
  // A heading in cells, a column of line numbers and a filled comb have no other text.
  const hasNoData =
    blocks.every((block) => form.roles.get(block) === 'section' || block.isMinor) &&
    (blocks.length === 0 || !table.cells.some(isAmount));
  if (hasNoData || isBlankForm(form, blocks) || hasLinesToWriteOn(table, form)) return Infinity;
  return evaluateTrees(FORM_GRID_MODEL, { table, form }) + (table.cells.some(isAmount) ? 0 : NO_AMOUNT_LOG_ODDS);
}

/** Returns true for a form that was typed into a table of two columns, with a value beside nearly every label. */
function hasLabelValuePairs({ cells, columnEdges, ruling }: PageTable): boolean {
  const [labels = [], values = []] = [0, 1].map((col) => cells.filter((cell) => cell.col === col && cell.text));
  const countLabels = (column: readonly PageCell[]): number =>
    countMatches(column, ({ text }) => COMMON_LABEL.test(text));
  return (
    (ruling === 'rows' || (ruling === 'grid' && values.some(isAmount))) &&
    columnEdges.length === 3 &&
    values.length >= labels.length - 1 &&
    countLabels(labels) > 2 * countLabels(values) + 1
  );
}

/** Returns true if `table` has no amounts, and several labels in it have an empty line to write on. */
function hasLinesToWriteOn(table: PageTable, { fields, values }: Form): boolean {
  const isEmptyLine = (input: TextInput): boolean =>
    /leader|underline/.test(input.appearance) && !values.has(input) && containsCentre(table, input);
  return (
    !table.cells.some(isAmount) &&
    countMatches(fields, ({ label, inputs }) => containsCentre(table, label) && inputs.some(isEmptyLine)) > 1
  );
}

const isAmount = ({ text }: PageCell): boolean => isNumericText(text) && AMOUNT_PATTERN.test(text);

function measureGrid({ table, form: { page, roles, fields, values } }: GridCandidate): Measurements {
  const { cells, rowEdges, columnEdges } = table;
  const area = expandBox(table, page.em / 2);
  const elements = page.queryElements(area).filter((element) => containsCentre(area, element));
  const blocks = elements.filter((element) => element.kind === 'block');
  const textBlocks = blocks.filter((block) => !block.isMinor);
  const inputs = fields.flatMap(getInputs).filter((input) => containsCentre(area, input));
  const toRatio = (count: number): number => count / (cells.length + 1);
  const coveredCount = cells.reduce((sum, cell) => sum + (cell.text ? cell.rowSpan * cell.colSpan : 0), 0);
  return {
    rowCount: rowEdges.length - 1,
    isRuled: table.ruling === 'grid',
    filledRatio: coveredCount / ((rowEdges.length - 1) * (columnEdges.length - 1)),
    amountRatio: getRatio(cells, isAmount),
    promptRatio: getRatio(cells, ({ text }) => isPrompt(text) || COMMON_LABEL.test(text)),
    widgetRatio: toRatio(countMatches(elements, (element) => element.kind !== 'block' && !!element.widget)),
    checkboxRatio: toRatio(countMatches(inputs, (input) => input.kind === 'checkbox')),
    emptyInputRatio: toRatio(
      countMatches(inputs, (input) => input.kind === 'input' && input.appearance !== 'implicit' && !values.has(input)),
    ),
    valueRatio: toRatio(countMatches(page.values, (value) => containsCentre(area, value))),
    labelRatio: getRatio(textBlocks, (block) => /label|option/.test(roles.get(block) ?? '')),
    sectionRatio: getRatio(textBlocks, (block) => roles.get(block) === 'section'),
    combRatio:
      inputs.reduce((sum, input) => sum + (input.kind === 'input' && input.cellCount ? getArea(input) : 0), 0) /
      getArea(table),
    writingSpaceRatio: getRatio(textBlocks, (block) => hasWritingSpace(block, page.em)),
    dataRatio: getRatio(textBlocks, (block) => roles.get(block) === 'other'),
    dataCount: countMatches(textBlocks, (block) => roles.get(block) === 'other'),
    pageFieldCount: fields.length,
  };
}
