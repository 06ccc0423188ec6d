import { flatMapFast, groupBy } from '../../collections/arrays.ts';
import { countMatches } from '../../collections/statistics.ts';
import { type Box, containsCentre, invertRotation, type Rotation, rotateBox } from '../../geometry/box.ts';
import { indexBoxes } from '../../geometry/box-index.ts';
import { mergeCollinear } from '../../geometry/rules.ts';
import { sortByPosition } from '../../layout/phrases.ts';
import { rotateGraphics, rotatePhrase } from '../../layout/rotation.ts';
import type { Layout, Phrase, Word } from '../../model/layout.ts';
import type { PageTable } from '../../model/page-table.ts';
import { computeLogOdds } from '../../scoring/model.ts';
import { isDataNumber } from '../../text/patterns.ts';
import { proposeAlignedGrids } from './aligned/find-aligned.ts';
import { isTypedRule } from './borders.ts';
import { type Grid, getGridPhrases } from './grid.ts';
import { buildPageIndex, findRegionDelimiters, type PageIndex } from './page-index.ts';
import { createPageTable } from './page-table.ts';
import { findRuledGrids } from './ruled/find-ruled.ts';
import { createGridProfile, isSentence } from './scoring/grid-profile.ts';
import { findNearbyCaptionKind } from './scoring/nearby-caption.ts';
import { ALIGNED_STRUCTURE_MODEL, RULED_STRUCTURE_MODEL } from './scoring/structure-model.ts';
import { ALIGNED_TABLE_MODEL, MARGIN_RATIO, RULED_TABLE_MODEL } from './scoring/table-model.ts';

/** A possible table. Candidates may overlap: the selection step chooses among them. */
export interface TableCandidate extends Box {
  readonly table: PageTable;
  /** The words of the layout that it contains. */
  readonly words: readonly Word[];
  /** The log odds that there is a table here, and that this is its structure. */
  readonly tableLogOdds: number;
  readonly structureLogOdds: number;
  /** True if rules are drawn between all of its columns. */
  readonly isDrawn: boolean;
}

/** Drawn rules show what the author meant, so no other reading is sought unless the grid's structure has lower log odds. */
const MIN_DRAWN_LOG_ODDS = -0.5;
/** A grid whose structure has lower log odds is reported as uncertain. */
const MIN_CERTAIN_LOG_ODDS = -1;

/** Fewer phrases with the same rotation are header cells or axis labels, not a table. */
const MIN_ROTATED_PHRASE_COUNT = 12;
/** Rotated text with more numbers or sentences than this is not a header row. */
const MAX_ROTATED_DATA_COUNT = 3;

/** Returns the candidates for the tables of `layout`, in every rotation. */
export function detectTables(layout: Layout): TableCandidate[] {
  const rotatedCandidates = [...groupBy(layout.phrases, (phrase) => phrase.rotation)]
    .filter(([rotation, phrases]) => rotation !== 0 && phrases.length >= MIN_ROTATED_PHRASE_COUNT)
    .flatMap(([rotation, phrases]) => detectRotatedTables(layout, phrases, rotation));
  return [...detectUnrotatedTables(layout), ...rotatedCandidates];
}

function detectUnrotatedTables(layout: Layout): TableCandidate[] {
  const page = buildPageIndex(layout);
  const candidates: TableCandidate[] = [];
  const propose = (grid: Grid): TableCandidate | undefined => {
    const candidate = scoreGrid(grid, page);
    if (candidate) candidates.push(candidate);
    return candidate;
  };
  for (const grid of findRuledGrids(page)) propose(grid);

  const drawnTables = candidates.filter(
    ({ isDrawn, structureLogOdds }) => isDrawn && structureLogOdds > MIN_DRAWN_LOG_ODDS,
  );
  const queryDrawnTables = indexBoxes(drawnTables);
  const phrases = layout.phrases.filter(
    (phrase) => !isTypedRule(phrase) && !queryDrawnTables(phrase).some((table) => containsCentre(table, phrase)),
  );
  proposeAlignedGrids(
    selectHorizontalText(phrases, layout),
    page,
    drawnTables,
    (grid) => propose(grid)?.structureLogOdds,
  );
  return candidates;
}

/** Returns `grid` as a candidate, or undefined if it is probably no table. */
function scoreGrid(grid: Grid, page: PageIndex): TableCandidate | undefined {
  const profile = createGridProfile(grid, page);
  const isRuled = grid.source === 'rules';
  // Without a grid, only a body row of several cells shows columns.
  if (!isRuled && profile.columns.length > 1 && !profile.rows.some((row) => row.length > 1)) return undefined;
  const tableLogOdds = computeLogOdds(isRuled ? RULED_TABLE_MODEL : ALIGNED_TABLE_MODEL, profile);
  if (tableLogOdds <= 0) return undefined;
  const structureLogOdds = computeLogOdds(isRuled ? RULED_STRUCTURE_MODEL : ALIGNED_STRUCTURE_MODEL, profile);
  // What is neither clearly a table nor well formed is better left as text.
  if (tableLogOdds < -MIN_CERTAIN_LOG_ODDS && structureLogOdds < MIN_CERTAIN_LOG_ODDS) return undefined;
  return {
    ...profile.box,
    table: { ...createPageTable(grid), ...(structureLogOdds < MIN_CERTAIN_LOG_ODDS && { isUncertain: true }) },
    words: flatMapFast(getGridPhrases(grid), (phrase) => phrase.words),
    tableLogOdds,
    isDrawn: isRuled && profile.drawnEdgeRatio === 1,
    structureLogOdds,
  };
}

/** Returns the unrotated `phrases`, and those that run upwards if they may be header cells. */
function selectHorizontalText(phrases: readonly Phrase[], { width }: Layout): Phrase[] {
  const dataCount = countMatches(
    phrases,
    ({ rotation, text }) => rotation === 270 && (isDataNumber(text) || isSentence(text)),
  );
  return phrases.filter(
    ({ rotation, left, right }) =>
      rotation === 0 ||
      (rotation === 270 && dataCount <= MAX_ROTATED_DATA_COUNT && Math.min(left, width - right) > MARGIN_RATIO * width),
  );
}

/** Detects tables among the `phrases` of `layout` that have the given non-zero `rotation`. */
function detectRotatedTables(layout: Layout, phrases: readonly Phrase[], rotation: Rotation): TableCandidate[] {
  const delimiters = findRegionDelimiters(layout.phrases.filter((phrase) => phrase.rotation === 0));
  // The labels of a figure may have any rotation, while its caption is unrotated.
  return detectInRotation(layout, phrases, rotation, detectUnrotatedTables).filter(
    (candidate) => findNearbyCaptionKind(delimiters, candidate, layout.em) !== 'figure',
  );
}

/** Calls `detect` on `layout` rotated so that text with `rotation` is horizontal, and rotates its candidates back. */
export function detectInRotation(
  layout: Layout,
  phrases: readonly Phrase[],
  rotation: Rotation,
  detect: (rotatedLayout: Layout) => TableCandidate[],
): TableCandidate[] {
  const inverse = invertRotation(rotation);
  const graphics = rotateGraphics(layout, inverse);
  const rotatedPhrases = phrases.map((phrase) => rotatePhrase(phrase, inverse, layout));
  const originalWords = new Map(
    rotatedPhrases.flatMap(({ words }, index) =>
      words.map((word, wordIndex) => [word, phrases[index]?.words[wordIndex] as Word]),
    ),
  );
  return detect({
    ...layout,
    ...graphics,
    rules: mergeCollinear(graphics.rules),
    phrases: sortByPosition(rotatedPhrases),
  }).map(({ table, words, ...candidate }) => {
    const box = rotateBox(table, rotation, graphics);
    const cells = table.cells.map((cell) => ({ ...cell, ...rotateBox(cell, rotation, graphics) }));
    return {
      ...candidate,
      ...box,
      table: { ...table, ...box, rotation, cells },
      words: words.map((word) => originalWords.get(word) as Word),
    };
  });
}
