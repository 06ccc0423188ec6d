import { minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getOverlapX } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import { getLeftStrip, isOnSameLine } from '../../geometry/neighbours.ts';
import { parseNumbering } from '../../text/numbering.ts';
import { type Block, type FieldCandidate, getInputs } from './elements.ts';
import type { FormLayout } from './form-layout.ts';
import type { Role } from './roles.ts';
import { isNumberOnly } from './segments.ts';

/** Maximum distance from a numbered question down to the label of one of its fields. */
const MAX_QUESTION_DISTANCE_EM = 28;
/** Maximum gap between an input and a number that is printed before it. */
const MAX_NUMBER_GAP_EM = 3;
/** Line numbers are within this fraction of the page width from its left edge. */
const MAX_MARGIN_RATIO = 0.2;

const getNumber = ({ number, text }: Block): string | undefined =>
  number ?? (isNumberOnly(text) ? parseNumbering(text)?.number : undefined);

/**
 * Gives each of `fields` the number of its label, or else that of its line, its input or the question above it. Such a
 * question is also its group.
 */
export function assignNumbers(
  fields: readonly FieldCandidate[],
  roles: ReadonlyMap<Block, Role>,
  page: FormLayout,
): FieldCandidate[] {
  const { em } = page;
  const querySources = indexBoxes(
    page.blocks.filter(
      (block) => (getNumber(block) && roles.get(block) !== 'option') || roles.get(block) === 'section',
    ),
  );
  const answeredLabels = new Set(
    fields.filter(({ inputs }) => inputs[0]?.appearance !== 'implicit').map(({ label }) => label),
  );
  const choiceLabels = new Set(fields.filter(({ options }) => options.length > 0).map(({ label }) => label));
  const findInMargin = (row: Box): Block | undefined =>
    minBy(
      querySources({ ...row, left: 0, right: Math.min(row.left, MAX_MARGIN_RATIO * page.layout.width) }).filter(
        (source) => isOnSameLine(source.lines[0], row) && roles.get(source) !== 'section',
      ),
      (source) => (source.isMinor ? -source.left : source.left),
    );
  return fields.map((field) => {
    const { label } = field;
    const input = getInputs(field)[0] ?? label;
    const atInput = querySources(getLeftStrip(input, MAX_NUMBER_GAP_EM * em)).find(
      (source) => source.isMinor && isOnSameLine(source, input),
    );
    if (label.number) {
      // The item "b" is often printed in full, as "2b", before its input.
      const rowNumbers = querySources({ ...input, left: label.left }).flatMap(
        (source) => (source.isMinor && getNumber(source)) || [],
      );
      const isFull = (number: string): boolean => number.replace(/^\d+/, '') === label.number;
      return { ...field, number: rowNumbers.find(isFull) ?? label.number };
    }
    const previous = minBy(
      querySources({
        left: 0,
        top: label.top - MAX_QUESTION_DISTANCE_EM * em,
        right: label.left + em,
        bottom: label.top + em / 2,
      }),
      // A number in another column of the page comes second to one straight above.
      (source) => Math.max(0, -getOverlapX(source, label)) / 3 - source.top,
    );
    const isQuestion = previous && !answeredLabels.has(previous) && roles.get(previous) !== 'section';
    const inMargin = [input, label.lines[0], expandBox(input, 0, em / 2)].map(findInMargin).find(Boolean);
    // The numbers beside a grid count its rows.
    const lineNumber = inMargin?.isMinor && field.repeats && inMargin.text === '1' ? undefined : inMargin;
    const isInRightColumn = previous && previous.left > 2 * MAX_MARGIN_RATIO * page.layout.width && !previous.isMinor;
    const continuesField =
      previous && answeredLabels.has(previous) && !choiceLabels.has(previous) && !choiceLabels.has(label);
    const source =
      (isInRightColumn ? undefined : lineNumber) ??
      (isQuestion ? previous : field.repeats ? undefined : (atInput ?? (continuesField ? previous : undefined)));
    const group = isQuestion && !previous.isMinor ? previous : undefined;
    return { ...field, number: source && getNumber(source), group };
  });
}
