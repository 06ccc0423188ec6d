import { minBy } from '../../collections/statistics.ts';
import { type Box, expandBox, getBoundingBox, getOverlapX, getOverlapY } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import { type Measurements, selectBest, type TreeModel } from '../../scoring/boosted-trees.ts';
import { countWords } from '../../text/patterns.ts';
import { BRACKETED, COLON_END, CONDITIONAL } from '../../text/prompts.ts';
import { SUPERSCRIPT } from '../../text/superscripts.ts';
import { type Block, type FieldCandidate, getInputs } from './elements.ts';
import type { FormLayout } from './form-layout.ts';
import { FAR } from './measurements.ts';
import type { Role } from './roles.ts';
import trees from './weights/hint-owner.json' with { type: 'json' };

/** A field that `hint` may explain. */
export interface OwnerCandidate {
  readonly hint: Block;
  readonly field: FieldCandidate;
  /** The bounding box of the field's label, inputs and options. */
  readonly extent: Box;
  /** The number of nearer fields. */
  readonly rank: number;
  readonly page: FormLayout;
}

const HORIZONTAL_SEARCH_DISTANCE_EM = 30;
const VERTICAL_SEARCH_DISTANCE_EM = 4;
/** Low, because the labels name the field of only some of the hints that have one. */
const MIN_OWNER_LOG_ODDS = -2.5;
/** A hint that is about equally far from two fields belongs to the second. */
const LEAD_IN_TOLERANCE_EM = 0.2;

const FOOTNOTE_MARK = new RegExp(`^(?:${SUPERSCRIPT}+|\\*+|\\(\\d\\))`);

export const HINT_OWNER_MODEL: TreeModel<OwnerCandidate> = { measure: measureOwner, trees };

/** Returns the hints of each label and heading: the footnotes that it references, and the texts that explain it. */
export function assignHints(
  fields: readonly FieldCandidate[],
  roles: ReadonlyMap<Block, Role>,
  page: FormLayout,
): Map<Block, Block[]> {
  const { em } = page;
  const queryExtents = indexBoxes(
    fields.map((field) => ({
      ...getBoundingBox([field.label, ...getInputs(field), ...field.options.flatMap(({ text }) => text ?? [])]),
      field,
    })),
  );
  const hints = new Map<Block, Block[]>();
  const owners = new Map<Box | undefined, Block>();
  for (const hint of page.blocks.filter((block) => roles.get(block) === 'hint')) {
    const mark = FOOTNOTE_MARK.exec(hint.lines[0].text)?.[0].replace('⁾', '');
    const isReferrer = (block: Block): boolean =>
      /label|section/.test(roles.get(block) ?? '') && block.words.some((word) => word.text.includes(mark as string));
    const getGap = (box: Box): number => -Math.min(0, getOverlapX(box, hint)) - Math.min(0, getOverlapY(box, hint));
    const candidates = queryExtents(
      expandBox(hint, HORIZONTAL_SEARCH_DISTANCE_EM * em, VERTICAL_SEARCH_DISTANCE_EM * em),
    )
      .filter((extent) => !(isLeadIn(hint, roles, page) && extent.top < hint.top))
      .sort((a, b) => getGap(a) - getGap(b))
      .map((extent, rank) => ({ hint, field: extent.field, extent, rank, page }));
    // A hint that explains no field belongs to the heading before it, or to the owner of the hint that it continues.
    const previous = minBy([page.findNearest(hint, 'above'), page.findNearest(hint, 'left')], (neighbour) =>
      neighbour?.element.kind === 'block' && /section|hint/.test(roles.get(neighbour.element) ?? '')
        ? neighbour.gap
        : Infinity,
    );
    const previousBlock =
      previous && previous.gap < VERTICAL_SEARCH_DISTANCE_EM ? (previous.element as Block) : undefined;
    const previousOwner = owners.get(previousBlock) ?? previousBlock;
    const owner =
      selectBest(HINT_OWNER_MODEL, candidates, MIN_OWNER_LOG_ODDS)?.field.label ??
      (previousOwner && roles.get(previousOwner) === 'section' ? previousOwner : undefined);
    if (owner) owners.set(hint, owner);
    for (const block of mark ? page.blocks.filter(isReferrer) : owner ? [owner] : [])
      hints.getOrInsert(block, []).push(hint);
  }
  return hints;
}

/** Returns true if `hint` introduces the label below it, instead of explaining the field above it. */
function isLeadIn(hint: Block, roles: ReadonlyMap<Block, Role>, page: FormLayout): boolean {
  const [above, below] = [page.findNearest(hint, 'above'), page.findNearest(hint, 'below')];
  return (
    below?.element.kind === 'block' &&
    roles.get(below.element) === 'label' &&
    !page.findNearest(hint, 'left') &&
    below.gap < (above?.gap ?? FAR) + LEAD_IN_TOLERANCE_EM
  );
}

function measureOwner({ hint, field, extent, rank, page }: OwnerCandidate): Measurements {
  const { em } = page;
  const { label } = field;
  const [above, below] = [page.findNearest(hint, 'above'), page.findNearest(hint, 'below')];
  return {
    rank,
    gapX: -getOverlapX(extent, hint) / em,
    gapY: -getOverlapY(extent, hint) / em,
    labelGapY: -getOverlapY(label, hint) / em,
    offsetY: (hint.top - label.top) / em,
    indent: (hint.left - label.left) / em,
    isBelowLabel: above?.element === label,
    isAfterLabel: page.findNearest(hint, 'left')?.element === label,
    spaceDifference: (below?.gap ?? FAR) - (above?.gap ?? FAR),
    isSameCell: hint.region === label.region && hint.region.isRectangular,
    sizeRatio: hint.style.size / label.style.size,
    wordCount: countWords(hint.text),
    isBracketed: BRACKETED.test(hint.text),
    isLeadIn: COLON_END.test(hint.text) || CONDITIONAL.test(hint.text),
  };
}
