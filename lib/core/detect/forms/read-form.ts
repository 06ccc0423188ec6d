import type { Box } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import { measureBlocks } from './block-features.ts';
import { type Choice, findQuestions } from './choices.ts';
import type { Block, FieldCandidate } from './elements.ts';
import { buildFieldCandidates } from './field-candidates.ts';
import { assignValues, type InputValues } from './field-values.ts';
import { separateValues } from './flattened-values.ts';
import { buildFormLayout } from './form-layout.ts';
import { assignGroups } from './groups.ts';
import { findInputs } from './inputs/find-inputs.ts';
import { assignNumbers } from './numbers.ts';
import { groupOptions, type LinkedLayout, linkLabels } from './options.ts';
import { type FormPageIndex, indexFormPage } from './page-index.ts';
import { assignRoles, type Role } from './roles.ts';
import { buildSegments, type PageWithInputs } from './segments.ts';

export interface Form {
  readonly page: LinkedLayout;
  readonly roles: ReadonlyMap<Block, Role>;
  readonly fields: readonly FieldCandidate[];
  readonly values: InputValues;
}

/** Reads the page `layout` as a form. `phrases` is its text outside `tables`. */
export function readForm(layout: Layout, phrases: readonly Phrase[], tables: readonly Box[]): Form {
  const inputPage = addInputs(separateValues(indexFormPage(layout, phrases, tables)));
  const page = linkLabels(measureBlocks(buildFormLayout(buildSegments(inputPage), inputPage)));
  const { roles, choices } = assignRoles(page, findQuestions(groupOptions(page), page));
  return buildForm(page, choices, roles);
}

export function addInputs(page: FormPageIndex): PageWithInputs {
  const inputs = findInputs(page);
  return { ...page, inputs, queryInputs: indexBoxes(inputs) };
}

export function buildForm(page: LinkedLayout, choices: readonly Choice[], roles: ReadonlyMap<Block, Role>): Form {
  const fields = assignGroups(assignNumbers(buildFieldCandidates(page, choices, roles), roles, page), roles, page);
  return { page, roles, fields, values: assignValues(fields, roles, page) };
}
