import type { Box } from '../../../core/geometry/box.ts';
import type { Widget } from '../../../core/model/page-content.ts';
import {
  getAncestors,
  getDict,
  getInherited,
  getName,
  resolveItems,
  toDict,
  toName,
  toNumber,
  toText,
} from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

/** Bit positions in a field's `/Ff` entry, 1-based as in the PDF standard. */
const FIELD_FLAG_BITS = {
  readOnly: 1,
  required: 2,
  multiline: 13,
  password: 14,
  radio: 16,
  pushButton: 17,
  comb: 25,
} as const;

/** A widget annotation followed by its ancestor fields, from which it inherits missing entries. */
type FieldHierarchy = readonly [Dict, ...Dict[]];

type WidgetProperties = Omit<Widget, keyof Box | 'name'>;

const getFieldFlag = (field: FieldHierarchy, flag: keyof typeof FIELD_FLAG_BITS): true | undefined =>
  ((toNumber(getInherited(field, 'Ff')) ?? 0) >> (FIELD_FLAG_BITS[flag] - 1)) & 1 ? true : undefined;

/**
 * Returns true for a signature field that has a value. In a document without other fields it certifies the document and
 * is not an input.
 */
export function isSignedSignature(annotation: Dict): boolean {
  const field = getAncestors(annotation);
  return toName(getInherited(field, 'FT')) === 'Sig' && toDict(getInherited(field, 'V')) !== undefined;
}

/**
 * Returns the widget for `annotation` as a one-element array, or an empty array for a push button, which takes no
 * input.
 */
export function parseWidget(annotation: Dict, box: Box): Widget[] {
  const field: FieldHierarchy = [annotation, ...getAncestors(annotation).slice(1)];
  const properties = parseWidgetProperties(field);
  if (!properties) return [];
  const widget = {
    ...box,
    name: field
      .flatMap((dict) => toText(dict.get('T')) || [])
      .reverse()
      .join('.'),
    tooltip: toText(getInherited(field, 'TU'))?.trim() || undefined,
    required: getFieldFlag(field, 'required'),
    readOnly: getFieldFlag(field, 'readOnly'),
    formatAction: field.map((dict) => toText(getDict(getDict(dict, 'AA'), 'F').get('JS'))).find(Boolean),
    ...properties,
  };
  return [Object.fromEntries(Object.entries(widget).filter(([, value]) => value !== undefined)) as unknown as Widget];
}

function parseWidgetProperties(field: FieldHierarchy): WidgetProperties | undefined {
  switch (toName(getInherited(field, 'FT'))) {
    case 'Tx':
      return parseTextField(field);
    case 'Btn':
      return getFieldFlag(field, 'pushButton') ? undefined : parseButtonField(field);
    case 'Ch':
      return parseChoiceField(field);
    case 'Sig':
      return { kind: 'signature', value: toText(toDict(getInherited(field, 'V'))?.get('Name')) };
    default:
      return undefined;
  }
}

function parseTextField(field: FieldHierarchy): WidgetProperties {
  const maxLength = toNumber(getInherited(field, 'MaxLen')) ?? 0;
  const hasMaxLength = Number.isInteger(maxLength) && maxLength > 0;
  const value = toText(getInherited(field, 'V'))?.replace(/\r\n?/g, '\n').trim();
  return {
    kind: 'text',
    // A password field's value is masked on screen, so it is omitted.
    value: (!getFieldFlag(field, 'password') && value) || undefined,
    maxLength: hasMaxLength ? maxLength : undefined,
    comb: hasMaxLength ? getFieldFlag(field, 'comb') : undefined,
    multiline: getFieldFlag(field, 'multiline'),
  };
}

function parseButtonField(field: FieldHierarchy): WidgetProperties {
  const [annotation] = field;
  const states = [...getDict(getDict(annotation, 'AP'), 'N').getKeys()];
  const isRadio = getFieldFlag(field, 'radio');
  const onState = states.find((state) => state !== 'Off');
  const value = getInherited(field, 'V');
  const currentState = getName(annotation, 'AS') ?? toName(value) ?? toText(value) ?? 'Off';
  // A numeric state name is an index into the field's `/Opt` array.
  const option = toText(resolveItems(getInherited(field, 'Opt'), annotation)[Number(onState)]);
  return {
    kind: isRadio ? 'radio' : 'checkbox',
    value: option ?? (onState === undefined ? undefined : decodeName(onState)),
    ticked:
      onState === undefined
        ? !['Off', ''].includes(currentState) && (!isRadio || annotation.has('AS'))
        : currentState === onState,
  };
}

/**
 * Decodes the bytes of `name` as UTF-8, as the standard specifies, or else as a PDF text string, as older files
 * require.
 */
function decodeName(name: string): string {
  const text = Buffer.from(name, 'latin1').toString();
  return text.includes('\ufffd') ? (toText(name) ?? name) : text;
}

function parseChoiceField(field: FieldHierarchy): WidgetProperties {
  const [annotation] = field;
  const entries = resolveItems(getInherited(field, 'Opt'), annotation).map((entry) =>
    resolveItems(entry, annotation).map(toText),
  );
  const getDisplayText = (value: string | undefined): string | undefined =>
    entries.find(([key]) => key === value)?.at(-1) ?? value;
  const selectedOptions = resolveItems(getInherited(field, 'V'), annotation).map((value) =>
    getDisplayText(toText(value))?.trim(),
  );
  return {
    kind: 'list',
    options: entries.flatMap((entry) => entry.at(-1)?.trim() || []),
    value: selectedOptions.filter(Boolean).join(', ') || undefined,
  };
}
