import { getBoundingBox } from '../../geometry/box.ts';
import { copyBox } from '../../geometry/neighbours.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { PageField } from '../../model/page.ts';
import { buildKeywordRegex } from '../../text/prompts.ts';
import { type FieldCandidate, getInputs } from './elements.ts';
import { formatLabel } from './explanations.ts';
import { inferAllowedInput } from './field-types.ts';
import { formatOption, readValue, TICKED } from './field-values.ts';
import type { Form } from './read-form.ts';

const MANDATORY = buildKeywordRegex('mandatory');
const VOLUNTARY = buildKeywordRegex('voluntary');

/** Matches "Wenn ja: …", "If 8a is “Yes,” …", or a parenthetical such as "(falls abweichend)". */
const CONDITION = new RegExp(
  `^(${buildTopicPattern('condition')}(?![a-z]).{1,80}?)(?:[:：，]|,(?!\\d)(”|")?)|[(（](${buildTopicPattern('condition')}(?![a-z])[^)）]+)[)）]`,
  'i',
);

/** Returns the specification and the value of `field`. */
export function createField(field: FieldCandidate, form: Form): PageField {
  const { inputs, number, repeats } = field;
  const label = formatLabel(field.label);
  const allowedInput = inferAllowedInput(field, label, form.page);
  const listEntries = inputs.flatMap((input) => input.widget?.options ?? []).map((entry) => entry.trim());
  const options = [...new Set([...field.options.map(formatOption), ...listEntries])].filter(Boolean);
  const [, prefix, quote = '', parenthetical] = CONDITION.exec(label) ?? CONDITION.exec(field.group?.text ?? '') ?? [];
  return {
    ...getBoundingBox([field.label, ...getInputs(field), ...field.options.flatMap((option) => option.text ?? [])]),
    number,
    label,
    group: field.group && formatLabel(field.group),
    ...allowedInput,
    options: allowedInput.type === 'choice' && options.length > 0 ? options : undefined,
    required: inferRequired(field, form),
    condition: prefix ? prefix + quote : parenthetical,
    repeats,
    ...readValue(field, allowedInput.type, form.values),
  };
}

function inferRequired(field: FieldCandidate, { page }: Form): boolean | undefined {
  const { label } = field;
  if (VOLUNTARY.test(label.text)) return false;
  if (getInputs(field).some((input) => input.widget?.required) || MANDATORY.test(label.text)) return true;
  if (!label.lines.some((line) => line.text.includes('*'))) return undefined;
  const legends = page.blocks.filter((block) => block !== label && block.text.includes('*'));
  if (legends.some((block) => MANDATORY.test(block.text))) return true;
  return legends.some((block) => VOLUNTARY.test(block.text)) ? false : undefined;
}

/** Returns a field for each widget that has a value but no printed label, so that the value is not lost. */
export function createUnlabelledFields({ fields, page }: Form): PageField[] {
  const labelledInputs = new Set(fields.flatMap(getInputs));
  return page.inputs.flatMap((input): PageField[] => {
    const { widget } = input;
    const value = input.kind === 'checkbox' ? input.ticked && TICKED : widget?.value?.trim();
    if (!widget || !value || labelledInputs.has(input)) return [];
    const type = input.kind === 'checkbox' ? 'checkbox' : 'text';
    return [{ ...copyBox(input), label: widget.tooltip ?? widget.name, type, value }];
  });
}
