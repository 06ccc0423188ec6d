import type { Field, Section } from '../model/result.ts';
import { createListSheet } from './list-sheet.ts';
import type { WorkbookMessages } from './messages.ts';
import type { CellInput, Sheet } from './sheet.ts';

export function createFieldsSheet(
  fields: readonly Field[],
  sections: readonly Section[],
  name: string,
  messages: WorkbookMessages,
): Sheet {
  return createListSheet(name, getFieldHeadings(messages), () =>
    mergeFieldsAndSections(fields, sections).map((item) =>
      'label' in item ? createFieldRow(item, sections[item.section ?? -1], messages) : createSectionRow(item),
    ),
  );
}

/**
 * Returns `fields` in order, and among them the `sections` of their pages that need a row of their own: those with a
 * help text, and those with no field directly under them.
 */
export function mergeFieldsAndSections(fields: readonly Field[], sections: readonly Section[]): (Field | Section)[] {
  const fieldsBySection = Map.groupBy(fields, (field) => field.section ?? -1);
  const formPages = new Set(fields.map((field) => field.page));
  return [
    ...(fieldsBySection.get(-1) ?? []),
    ...sections.flatMap((section, index) => {
      const ownFields = fieldsBySection.get(index) ?? [];
      const needsRow = formPages.has(section.page) && (section.hint || ownFields.length === 0);
      return needsRow ? [section, ...ownFields] : ownFields;
    }),
  ];
}

/** Returns a row with only the title, the help text and the page of `section`. */
const createSectionRow = (section: Section): CellInput[] => [
  formatSectionTitle(section),
  ...new Array<undefined>(5),
  section.hint,
  undefined,
  section.page,
];

export const getFieldHeadings = (messages: WorkbookMessages): string[] => [
  messages.section,
  messages.number,
  messages.label,
  messages.type,
  messages.allowedInputs,
  messages.required,
  messages.helpText,
  messages.value,
  messages.page,
  messages.condition,
  messages.group,
];

export const formatSectionTitle = ({ number, title }: Section): string => [number, title].filter(Boolean).join(' ');

/** Returns the row for `field`, in the column order of `getFieldHeadings`. */
export function createFieldRow(field: Field, section: Section | undefined, messages: WorkbookMessages): CellInput[] {
  return [
    section && formatSectionTitle(section),
    field.number,
    field.label,
    messages.types[field.type],
    formatAllowedInputs(field, messages),
    field.required ? messages.yes : undefined,
    field.hint,
    field.value,
    field.page,
    field.condition,
    field.group,
  ];
}

export function formatAllowedInputs(
  { options = [], format, unit, maxLength, repeats }: Field,
  messages: WorkbookMessages,
): string {
  return [
    ...options.map((option) => `• ${option}`),
    format && `${messages.format}: ${format}`,
    unit && `${messages.unit}: ${unit}`,
    maxLength && messages.formatMaxLength(maxLength),
    repeats && messages.formatMaxRepeats(repeats),
  ]
    .filter(Boolean)
    .join('\n');
}
