import { LINE_REASONS } from '../../core/model/line-reasons.ts';
import type { Field, Line, LineClass, Result, ResultRecord, Section } from '../../core/model/result.ts';
import { formatAllowedInputs, formatSectionTitle, mergeFieldsAndSections } from '../../core/sheets/fields-sheet.ts';
import { translateCode } from '../../core/sheets/messages.ts';
import type { CellContent, Grid, SourceLocation } from '../grid/grid.ts';
import { buildListGrid, type Column } from '../grid/list-grid.ts';
import type { UiMessages } from '../messages/en.ts';
import type { Finding } from '../review/findings.ts';
import { getFindingDetails, getFindingSummary, getProblemText } from './finding-text.ts';
import { formatTableTitle, formatValue } from './format.ts';

const LINE_VARIANTS: Partial<Record<LineClass, CellContent['variant']>> = { section: 'strong', furniture: 'muted' };

const createPageColumn = (messages: UiMessages): Column<SourceLocation> => ({
  header: messages.page,
  align: 'right',
  variant: 'muted',
  getValue: ({ page }) => page,
});

export function buildOutlineGrid({ lines, tables }: Result, messages: UiMessages): Grid {
  const getLineText = ({ table, text = '' }: Line): string =>
    table === undefined ? text : formatTableTitle(table, tables[table]?.name ?? tables[table]?.caption, messages);
  return buildListGrid(lines, {
    columns: [
      { header: messages.text, getValue: (line) => ({ text: getLineText(line), variant: LINE_VARIANTS[line.class] }) },
      { header: messages.class, getValue: (line) => messages.classes[line.class] },
      {
        header: messages.why,
        variant: 'muted',
        getValue: ({ reason }) => reason && translateCode(reason, LINE_REASONS, messages),
      },
      createPageColumn(messages),
    ],
  });
}

export function buildFieldsGrid({ fields, sections }: Result, messages: UiMessages): Grid {
  const formatConstraints = (field: Field): string =>
    [field.required && messages.required, field.condition, formatAllowedInputs(field, messages)]
      .filter(Boolean)
      .join('\n');
  const createFieldColumn = (header: string, getValue: (field: Field) => string | undefined) => ({
    header,
    getValue: (item: Field | Section) => ('label' in item ? getValue(item) : undefined),
  });
  const getSection = (item?: Field | Section): Section | undefined =>
    item && 'label' in item ? sections[item.section ?? -1] : item;
  return buildListGrid(mergeFieldsAndSections(fields, sections), {
    columns: [
      { ...createFieldColumn(messages.numberShort, (field) => field.number), variant: 'muted' },
      createFieldColumn(messages.label, ({ group, label }) => (group ? `${group} › ${label}` : label)),
      createFieldColumn(messages.type, (field) => messages.types[field.type]),
      createFieldColumn(messages.allowedInputs, formatConstraints),
      createFieldColumn(messages.value, (field) => field.value),
      { header: messages.helpText, variant: 'muted', getValue: (item) => item.hint },
    ],
    getBandAbove: (item, previous) => {
      const section = getSection(item) === getSection(previous) ? undefined : getSection(item);
      return section && { text: formatSectionTitle(section), variant: 'band', location: section };
    },
  });
}

/** `fields` are the field names of the records' template. A value with a problem is shown as its source text. */
export function buildRecordsGrid(
  records: readonly ResultRecord[],
  fields: readonly string[],
  messages: UiMessages,
): Grid {
  const columns = fields.map((field): Column<ResultRecord> => {
    const getFieldValue = ({ values }: ResultRecord): unknown =>
      Object.hasOwn(values, field) ? values[field] : undefined;
    const numbers = records.map(getFieldValue).filter((value) => typeof value === 'number');
    const decimalCount = numbers.every(Number.isInteger) ? 0 : 2;
    return {
      header: field,
      align: numbers.length > 0 ? 'right' : undefined,
      getValue: (record) => {
        const problem = record.problems.find((candidate) => candidate.field === field);
        if (problem) return { text: problem.text ?? '', variant: 'problem', location: problem.box ? problem : record };
        const value = getFieldValue(record);
        const numericValue = typeof value === 'number' ? value : undefined;
        return { text: formatValue(value, messages, decimalCount), numericValue };
      },
    };
  });
  const problemsColumn: Column<ResultRecord> = {
    header: messages.problems,
    getValue: ({ problems }) =>
      problems.map((problem) => `${problem.field}: ${getProblemText(problem, messages)}`).join('\n'),
  };
  return buildListGrid(records, { columns: [...columns, problemsColumn, createPageColumn(messages)] });
}

export function buildWarningsGrid(findings: readonly Finding[], result: Result, messages: UiMessages): Grid {
  return buildListGrid(findings, {
    columns: [
      { header: messages.warningKinds.other, getValue: ({ cause }) => getFindingSummary(cause, messages) },
      {
        header: messages.details,
        variant: 'muted',
        getValue: (finding) => getFindingDetails(finding, result, messages),
      },
      createPageColumn(messages),
    ],
  });
}
