import { groupAdjacent } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { getHeight, getWidth } from '../../geometry/box.ts';
import { isOnSameLine } from '../../geometry/neighbours.ts';
import { detectLanguage } from '../../language/detect-language.ts';
import { buildTopicPattern } from '../../language/vocabulary.ts';
import type { Field } from '../../model/result.ts';
import { evaluateTrees, type Measurements, type TreeModel } from '../../scoring/boosted-trees.ts';
import { countWords } from '../../text/patterns.ts';
import {
  buildKeywordRegex,
  buildPrefixRegex,
  buildSuffixRegex,
  COMMON_LABEL,
  CURRENCY,
  MEASURE,
} from '../../text/prompts.ts';
import type { FieldCandidate, TextInput } from './elements.ts';
import { isPlaceholder } from './field-values.ts';
import { type FormLayout, SIDES } from './form-layout.ts';
import trees from './weights/amount.json' with { type: 'json' };

export type AllowedInput = Pick<Field, 'type' | 'maxLength' | 'format' | 'unit'>;

export interface TypeEvidence {
  readonly field: FieldCandidate;
  readonly label: string;
  /** `label` without its parentheticals, which may mention anything. */
  readonly subject: string;
  /** The formats and units that are printed in and around the first row of inputs. */
  readonly formatHints: string;
  /** The format actions of the widgets. */
  readonly actions: string;
  readonly page: FormLayout;
}

/** Maximum gap between an input and a unit beside it. */
const MAX_UNIT_GAP_EM = 2.5;
/** Maximum gap between an input and a format above or below it. */
const MAX_FORMAT_GAP_EM = 1.2;

const DATE_PART = `[(（]?${buildTopicPattern('datePart')}[)）]?`;
const DATE_FORMAT = new RegExp(
  `(?<!\\p{L})(?:${DATE_PART}(?:[ ./,-]{1,3}${DATE_PART}){1,7}|(?:tt|dd|gg|mm|jjjj|yyyy|aaaa|jj|yy|aa){2,3}|年\\s*月\\s*日)(?!\\p{L})`,
  'iu',
);
/** Two slashes divide an input into day, month and year. */
const DATE_SLASHES = /\/[^\p{L}/]*\//u;
const DATE_ACTION = /AFDate_Format(?:Ex)?\(\s*(?:["']([^"']+))?/;
const DECIMAL_ACTION = /AF(?:Number_Format\([1-9]|Percent)/;
const DECIMAL_PLACES = /[.,]\s?(?:[-–—]|00)|^00\b/;
const UNIT = new RegExp(`${CURRENCY}|${MEASURE}`, 'i');
const UNIT_IN_LABEL = new RegExp(`(?:${CURRENCY}|${MEASURE})(?!\\s?\\d)(?<!\\d\\s?\\S{1,4})`, 'i');
const SIGNING = buildKeywordRegex('signing');
/** Matches the date or the place of signing. */
const OF_SIGNING = new RegExp(
  `^\\p{L}+ (?:(?!${buildTopicPattern('conjunction')} )${buildTopicPattern('linking')} ){1,2}${buildTopicPattern('signing')}(?: \\(.*)?$`,
  'iu',
);
const DATING = buildKeywordRegex('dating');
const QUANTITY = buildKeywordRegex('quantity');
const LEADING_QUANTITY = buildPrefixRegex('quantity');
const NAME_OR_PLACE = buildKeywordRegex('nameOrPlace');
const IDENTIFIER = buildKeywordRegex('identifying');
const UNTIL_OR_SINCE = buildSuffixRegex('untilOrSince');

export const AMOUNT_MODEL: TreeModel<TypeEvidence> = { measure: measureAmount, trees };

/** Infers the type and the constraints of `field`, whose label has the text `label`. */
export function inferAllowedInput(field: FieldCandidate, label: string, page: FormLayout): AllowedInput {
  const { inputs, options, repeats } = field;
  if (options.length > 0)
    return { type: options.length > 1 && options.some(({ text }) => text) ? 'choice' : 'checkbox' };
  const [firstRow = []] = groupAdjacent(inputs, isOnSameLine);
  const formatHints = firstRow.flatMap((input) => listFormatHints(input, page)).join(' ');
  const actions = inputs.map((input) => input.widget?.formatAction ?? '').join('');
  const subject = label.replace(/\s*[(（][^)）]*[)）]/g, '').trim();
  const type = inferType({ field, label, subject, formatHints, actions, page });
  const lengths = (repeats ? firstRow : inputs).map(
    (input) => input.widget?.maxLength ?? input.cellCount ?? Number.NaN,
  );
  const maxLength = lengths.reduce((sum, length) => sum + length, 0) || undefined;
  if (type === 'date') {
    const printedFormat = DATE_FORMAT.exec(`${formatHints} | ${label}`)?.[0].replace(
      /^\((?!.*\()|(?<!\(.+\(.*)\)$/g,
      '',
    );
    return { type, maxLength, format: printedFormat ?? DATE_ACTION.exec(actions)?.[1] };
  }
  if (type !== 'number') return { type, maxLength };
  const actionUnit = actions.includes('AFPercent') ? '%' : UNIT.exec(actions.replaceAll('\\u20ac', '€'))?.[0];
  return { type, maxLength, unit: UNIT.exec(formatHints)?.[0] ?? UNIT_IN_LABEL.exec(label)?.[0] ?? actionUnit };
}

function inferType(evidence: TypeEvidence): Field['type'] {
  const { field, label, subject, formatHints, actions } = evidence;
  const hasWidget = (kind: string): boolean => field.inputs.some((input) => input.widget?.kind === kind);
  if (field.inputs.every((input) => input.widget?.kind === 'list') && field.inputs.length < 3) return 'choice';
  if (hasWidget('signature') || isSignature(evidence)) return 'signature';
  if (DATE_FORMAT.test(`${label} | ${formatHints}`) || DATE_ACTION.test(actions)) return 'date';
  const hasUnit = UNIT.test(formatHints) || UNIT_IN_LABEL.test(label) || DECIMAL_ACTION.test(actions);
  const isCount = LEADING_QUANTITY.test(subject) && !IDENTIFIER.test(subject);
  if (hasUnit || isCount || evaluateTrees(AMOUNT_MODEL, evidence) > 0) return 'number';
  const isDate = DATE_SLASHES.test(formatHints) || UNTIL_OR_SINCE.test(subject) || DATING.test(subject);
  return isDate && !NAME_OR_PLACE.test(subject) ? 'date' : 'text';
}

function isSignature({ label, subject, page }: TypeEvidence): boolean {
  // "Firma" is a signature in Italian and Spanish, and a company in German.
  if (/(?:^| [ey] )firma$/i.test(subject))
    return detectLanguage(page.blocks.map(({ text }) => text).join(' ')) !== 'de';
  return SIGNING.test(subject) && !OF_SIGNING.test(label);
}

/** Returns the formats and units that are printed in `input`, or nearer to it than to any other input. */
function listFormatHints(input: TextInput, page: FormLayout): string[] {
  const texts = SIDES.flatMap((side) =>
    page.getNeighbours(input)[side].flatMap(({ element, gap }) => {
      const maxGap = side === 'above' || side === 'below' ? MAX_FORMAT_GAP_EM : MAX_UNIT_GAP_EM;
      if (element.kind !== 'block' || !element.isMinor || gap > maxGap) return [];
      const hasNearerInput = SIDES.map((other) => page.findNearest(element, other)).some(
        (rival) => rival && rival.element !== input && rival.element.kind !== 'block' && rival.gap < gap,
      );
      return hasNearerInput ? [] : element.text;
    }),
  );
  const words = input.words.filter((word) => !/[\p{L}1-9]/u.test(word.text) || isPlaceholder(input));
  return [...texts, ...words.map((word) => word.text)];
}

function measureAmount({ field, subject, formatHints, actions, page }: TypeEvidence): Measurements {
  const input = field.inputs[0] as TextInput;
  const { above, below } = page.getNeighbours(input);
  const column = [...above, ...below].filter(
    ({ element }) =>
      element.kind === 'input' && Math.abs(element.left - input.left) + Math.abs(element.right - input.right) < page.em,
  );
  return {
    isQuantity: QUANTITY.test(subject),
    isGroupQuantity: QUANTITY.test(field.group?.text ?? ''),
    isIdentifier: IDENTIFIER.test(subject),
    isCommonLabel: COMMON_LABEL.test(subject) || NAME_OR_PLACE.test(subject),
    isDate: DATING.test(subject) || UNTIL_OR_SINCE.test(subject),
    hasDecimalPlaces: DECIMAL_PLACES.test(formatHints),
    hasCounter: /\p{L}/u.test(formatHints),
    hasNumberAction: actions.includes('AFNumber'),
    repeatsNumber: !!field.number && formatHints.split(/[ .]/).includes(field.number),
    isNumbered: !!field.number,
    wordCount: countWords(subject),
    width: getWidth(input) / page.em,
    height: getHeight(input) / page.em,
    pagePosition: input.left / page.layout.width,
    labelGap: (input.left - field.label.left) / page.em,
    columnLength: column.length,
    columnUnitCount: countMatches(column, ({ element }) =>
      listFormatHints(element as TextInput, page).some((text) => UNIT.test(text) || DECIMAL_PLACES.test(text)),
    ),
    isRightAligned: !page.findNearest(input, 'right') && isOnSameLine(input, field.label),
    isComb: input.appearance === 'comb' || !!input.widget?.comb,
  };
}
