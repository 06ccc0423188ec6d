import { roundSum } from '../../core/model/check.ts';
import type { Check, Problem, Result, Table, Warning } from '../../core/model/result.ts';
import { getProblemMessage } from '../../core/sheets/record-sheets.ts';
import { findUiMessage, type UiMessages } from '../messages/en.ts';
import { getServiceDetail } from '../messages/errors.ts';
import type { Finding, FindingCause } from '../review/findings.ts';
import { formatTableTitle, formatValue } from './format.ts';

const MAX_EXAMPLE_CELL_COUNT = 3;
const MAX_LISTED_HEADING_COUNT = 10;

export const getProblemText = (problem: Problem, messages: UiMessages): string =>
  findUiMessage(messages.problemKinds, problem.code) ?? getProblemMessage(problem, messages);

export function getFindingSummary(cause: FindingCause, messages: UiMessages): string {
  switch (cause.kind) {
    case 'check':
      return messages.checkKinds[cause.check.kind];
    case 'problem':
      return messages.recordProblem(cause.template, cause.problem.field);
    case 'warning':
      return findUiMessage(messages.warningKinds, cause.warning.code) ?? messages.warningKinds.other;
  }
}

/** Returns what is known about `finding` beyond its summary, built from its data wherever it has any. */
export function getFindingDetails(finding: Finding, result: Result, messages: UiMessages): string {
  const { cause, cells, table } = finding;
  if (cause.kind === 'problem') return getProblemText(cause.problem, messages);
  const { col } = cause.kind === 'check' ? cause.check : cause.warning;
  const location = [
    table !== undefined && formatTableTitle(table, undefined, messages),
    col !== undefined && `${messages.column} ${col + 1}`,
    cause.kind === 'check' && cause.check.label && messages.quote(cause.check.label),
  ]
    .filter(Boolean)
    .join(', ');
  if (cause.kind === 'check') return [location, formatComparison(cause.check, messages)].filter(Boolean).join(': ');
  if (cells.length === 0) return getWarningDetails(cause.warning, result, messages) || location;
  const examples = cells.slice(0, MAX_EXAMPLE_CELL_COUNT).map(({ text }) => messages.quote(text));
  return `${location}: ${messages.affectedCells(cells.length, examples.join(', '))}`;
}

export function formatComparison({ printed, computed }: Check, messages: UiMessages): string {
  const amounts = [printed, computed, roundSum(Math.abs(printed - computed))];
  const decimalCount = amounts.every(Number.isInteger) ? 0 : 2;
  const texts = amounts.map((amount) => formatValue(amount, messages, decimalCount));
  return messages.comparison(...(texts as [string, string, string]));
}

function getWarningDetails({ message, template }: Warning, { tables }: Result, messages: UiMessages): string {
  const serviceDetail = getServiceDetail(message, messages);
  if (serviceDetail || !template) return serviceDetail;
  const headings = [...new Set(tables.flatMap(getHeaderTexts))].slice(0, MAX_LISTED_HEADING_COUNT);
  const name = findUiMessage(messages.builtinTemplates, template) ?? template;
  return messages.unmatchedDetails(messages.quote(name), headings.map(messages.quote).join(', '));
}

const getHeaderTexts = ({ cells, headerRows }: Table): string[] =>
  cells.filter(({ row }) => row < headerRows).map(({ text }) => text);
