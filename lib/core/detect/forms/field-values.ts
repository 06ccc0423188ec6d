import { groupAdjacent } from '../../collections/arrays.ts';
import { minBy } from '../../collections/statistics.ts';
import { expandBox, getHeight, getOverlapX, getOverlapY, getWidth } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import { getLeftStrip, isOnSameLine } from '../../geometry/neighbours.ts';
import type { Word } from '../../model/layout.ts';
import type { Field } from '../../model/result.ts';
import { joinLineWords } from '../../text/line-text.ts';
import { BRACKETED, COLON_END, endsSentence, INSTRUCTION } from '../../text/prompts.ts';
import type { Block, FieldCandidate, Option, TextInput } from './elements.ts';
import { formatLabel, splitIntoLines } from './explanations.ts';
import type { FormLayout } from './form-layout.ts';
import type { Role } from './roles.ts';

/** The flattened words of each input. */
export type InputValues = ReadonlyMap<TextInput, readonly Word[]>;

export const TICKED = '☑';

/** A wider part of a split input takes more than one character. */
const MAX_CELL_ASPECT_RATIO = 1.3;

/** Assigns each flattened value of `page` to the input that it overlaps most. */
export function assignValues(
  fields: readonly FieldCandidate[],
  roles: ReadonlyMap<Block, Role>,
  page: FormLayout,
): InputValues {
  const values = new Map<TextInput, Word[]>();
  const queryInputs = indexBoxes(fields.flatMap((field) => field.inputs));
  for (const value of page.values) {
    const input = minBy(
      queryInputs(expandBox(value, 0, page.em / 2)),
      (other) => -getOverlapX(other, value) * (getOverlapY(other, value) + page.em),
    );
    // The cell of a label may end before its value starts.
    const owner =
      input ??
      minBy(queryInputs(getLeftStrip(value, value.left)), (other) =>
        other.appearance === 'implicit' && isOnSameLine(other, value) ? -other.right : Infinity,
      );
    if (owner) values.getOrInsert(owner, []).push(...value.words);
  }
  const isValueLike = (block: Block): boolean =>
    roles.get(block) === 'other' ||
    (roles.get(block) === 'hint' &&
      !endsSentence(block.text) &&
      !INSTRUCTION.test(block.text) &&
      !BRACKETED.test(block.text));
  // A value in the font of its label is recognized only by its position, after a colon or at the end of a leader.
  for (const { label, inputs } of fields) {
    const [input] = inputs;
    const isAfterColon = input?.appearance === 'implicit' && COLON_END.test(label.text);
    if (!input || !(isAfterColon || input.appearance === 'leader')) continue;
    const next = page.findNearest(isAfterColon ? label : input, 'right')?.element;
    if (next?.kind !== 'block' || !isValueLike(next)) continue;
    if (
      isAfterColon ||
      (/^[\p{Lu}\p{Lo}]/u.test(next.text) &&
        !page.findNearest(next, 'right') &&
        input.words.every(({ text }) => !text.includes('_')) &&
        !page.layout.widgets.length)
    )
      values.getOrInsert(input, [...next.words]);
  }
  return values;
}

export const formatOption = ({ checkbox, text }: Option): string =>
  text ? formatLabel(text) : (checkbox.widget?.tooltip ?? '');

/** Returns what was written or ticked in `field`. A field that repeats has one line for each row. */
export function readValue(
  field: FieldCandidate,
  type: Field['type'],
  values: InputValues,
): Pick<Field, 'value' | 'ticked'> {
  const value = [readOptions(field, type), readInputs(field, values)].filter(Boolean).join('; ');
  if (!value || type !== 'choice') return { value: value || undefined };
  const ticked = field.options.filter((option) => option.checkbox.ticked).map(formatOption);
  return { value, ticked: field.options.length > 0 ? ticked : [value] };
}

function readOptions({ options, repeats = 1 }: FieldCandidate, type: Field['type']): string {
  return groupAdjacent(options, (_, __, row) => row.length < options.length / repeats)
    .map((row) =>
      row
        .filter(({ checkbox }) => checkbox.ticked)
        .map((option) => (type === 'checkbox' ? TICKED : formatOption(option)))
        .join('; '),
    )
    .join('\n')
    .trimEnd();
}

function readInputs({ inputs, repeats }: FieldCandidate, values: InputValues): string {
  const rows = groupAdjacent(inputs, isOnSameLine);
  const lines = (repeats && rows.length === 1 ? inputs.map((input) => [input]) : rows).map((parts) => {
    const texts = parts.map((part) => readInput(part, values.get(part) ?? [])).filter(Boolean);
    // Cells for one character each form one word. Wider parts, such as day and month, stay separate.
    const areCells = parts.every(
      (part) => (part.widget?.maxLength ?? getWidth(part) / getHeight(part)) < MAX_CELL_ASPECT_RATIO,
    );
    return texts.join(areCells && texts.every((text) => text.length === 1) ? '' : ' ');
  });
  return (repeats ? lines : lines.filter(Boolean)).join('\n').trimEnd();
}

function readInput(input: TextInput, words: readonly Word[]): string {
  if (input.widget) return input.widget.value?.trim() ?? '';
  if (input.appearance !== 'comb') return splitIntoLines(words).map(joinLineWords).join('\n');
  const text = joinCells([...(isPlaceholder(input) ? [] : input.words), ...words]);
  return /[\p{L}\p{N}]/u.test(text) ? text.replace(/^\p{Sc}/u, '').replace(/[·•]/, '.') : '';
}

const joinCells = (words: readonly Word[]): string =>
  words
    .toSorted((a, b) => a.left - b.left)
    .map((word) => word.text)
    .join('');

/** Returns true if the cells of `comb` contain a format such as `DDMMYYYY`, or the zeros after a decimal point. */
export const isPlaceholder = (comb: TextInput): boolean =>
  /^(?:[TDMJYA]{4,8}|\p{Sc}?[.,·•]00)$/iu.test(joinCells(comb.words).replace(/[/ -]|\.(?!00)/g, ''));
