import { getInputs } from '../../../lib/core/detect/forms/elements.ts';
import {
  isFillable,
  MIN_PREFILTER_LOG_ODDS,
  PAGE_MODEL,
  PREFILTER_MODEL,
} from '../../../lib/core/detect/forms/form-detection.ts';
import { type Form, readForm } from '../../../lib/core/detect/forms/read-form.ts';
import { detectTables } from '../../../lib/core/detect/tables/detect-tables.ts';
import { containsCentre } from '../../../lib/core/geometry/box.ts';
import type { PageTable } from '../../../lib/core/model/page-table.ts';
import { FORM_GRID_MODEL } from '../../../lib/core/page/form-grid.ts';
import { evaluateTrees } from '../../../lib/core/scoring/boosted-trees.ts';
import type { TreeFitter } from '../tree-fitter.ts';
import { alignLabels, type LabelledText } from './alignment.ts';
import { getWeightsPath } from './fit-reader.ts';
import type { Sample } from './samples.ts';
import { TREE_OPTIONS } from './tree-options.ts';

/** Report pages up to this far below the pre-filter's threshold are also examples for the later models. */
const PREFILTER_MARGIN_LOG_ODDS = 2.5;

/** Returns true if `table` contains labelled texts, or undefined if the page has no labels to tell. */
function isPartOfForm(
  table: PageTable,
  { kind, texts, form }: Sample & { form: Form; texts?: LabelledText[] },
): boolean | undefined {
  if (!texts) return kind === 'report' ? false : undefined;
  const inputs = form.fields
    .flatMap(getInputs)
    .filter((input) => input.kind === 'input' && input.appearance === 'comb');
  if (inputs.some((input) => containsCentre(input, table))) return true;
  return texts.some(({ role, words: [word] }) => role !== 'hint' && word && containsCentre(table, word));
}

/** Fits the models that decide whether a page, and a table candidate on it, is a form. */
export function fitDetection(fitter: TreeFitter, samples: readonly Sample[]) {
  const getPageTarget = (_, { kind, layout }: Sample) =>
    kind === 'report' && isFillable(layout) ? undefined : { isCorrect: kind !== 'report' };
  const prefiltered = fitter.fitStage(
    samples.map((sample) => ({ ...sample, weight: sample.kind === 'report' || sample.kind === 'labelled' ? 1 : 0.5 })),
    [
      {
        ...TREE_OPTIONS['page-prefilter'],
        path: getWeightsPath('page-prefilter'),
        model: PREFILTER_MODEL,
        getTarget: getPageTarget,
      },
    ],
    ({ layout }) => ({ prefilterLogOdds: evaluateTrees(PREFILTER_MODEL, { layout, phrases: layout.phrases }) }),
  );
  const pages = prefiltered
    .filter(
      ({ kind, prefilterLogOdds }) =>
        kind !== 'report' || prefilterLogOdds > MIN_PREFILTER_LOG_ODDS - PREFILTER_MARGIN_LOG_ODDS,
    )
    .map((state) => ({
      ...state,
      form: fitter.withHeldOutModels(state.group, () => readForm(state.layout, state.layout.phrases, [])),
      tables: detectTables(state.layout).map(({ table }) => table),
      texts: state.labels && alignLabels(state.labels, state.layout.phrases),
    }));
  return fitter.fitStage(
    pages,
    [
      { ...TREE_OPTIONS.page, path: getWeightsPath('page'), model: PAGE_MODEL, getTarget: getPageTarget },
      {
        ...TREE_OPTIONS['form-grid'],
        path: 'lib/core/page/form-grid-weights.json',
        model: FORM_GRID_MODEL,
        getTarget({ table }, state) {
          const isCorrect = isPartOfForm(table, state);
          return isCorrect === undefined ? undefined : { isCorrect };
        },
      },
    ],
    ({ form, tables }) => ({
      pageLogOdds: form.fields.length > 0 ? evaluateTrees(PAGE_MODEL, form) : -Infinity,
      gridLogOdds: tables.map((table) => evaluateTrees(FORM_GRID_MODEL, { table, form })),
    }),
  );
}
