import { flattenFast, groupBy } from '../../../collections/arrays.ts';
import { getRatio } from '../../../collections/statistics.ts';
import {
  type Box,
  expandBox,
  getBoundingBox,
  getCentreX,
  getCentreY,
  getOverlapX,
  getOverlapY,
  getWidth,
  intersects,
} from '../../../geometry/box.ts';
import { findRulesInRange } from '../../../geometry/rules.ts';
import type { Phrase } from '../../../model/layout.ts';
import { isNumberOrPlaceholder } from '../../../text/patterns.ts';
import type { Grid } from '../grid.ts';
import type { PageIndex } from '../page-index.ts';
import { buildTableLines } from '../table-lines.ts';
import type { TextLine } from '../text-lines.ts';
import { buildAlignedGrid } from './aligned-grid.ts';
import { proposeRegions } from './find-regions.ts';
import { splitIntoZones } from './zones.ts';

/** Rules of the same extent that are at least this wide may delimit a table. */
const MIN_STRIP_WIDTH_EM = 8;
/** A header may start this far above a table's first rule. */
const MAX_HEADER_HEIGHT_EM = 4;

/**
 * Calls `propose` with each grid that the alignment of `phrases` forms. Grids may overlap, but none extends across one
 * of `obstacles`. `propose` returns the log odds of the grid's structure or, if it is no table, undefined.
 */
export function proposeAlignedGrids(
  phrases: readonly Phrase[],
  page: PageIndex,
  obstacles: readonly Box[],
  propose: (grid: Grid) => number | undefined,
): void {
  let minLogOdds = Infinity;
  const proposeLines = (lines: readonly TextLine[]): boolean => {
    const logOdds = propose(buildAlignedGrid(lines, page));
    minLogOdds = Math.min(minLogOdds, logOdds ?? Infinity);
    return logOdds !== undefined;
  };
  const searchZone = (zone: readonly Phrase[]): void => proposeRegions(buildTableLines(zone), page, proposeLines);
  const zones = splitIntoZones(phrases, page.borders.horizontal);
  for (const zone of zones.flatMap((other) => splitAtObstacles(obstacles, other))) {
    const strips = findRuledStrips(zone, page);
    const sideBySide = strips.filter(
      (strip) =>
        isTabular(strip) &&
        strips.some((other) => isTabular(other) && getOverlapY(strip, other) > 0 && getOverlapX(strip, other) < 0),
    );
    searchZone(
      sideBySide.length > 0 ? zone.filter((phrase) => !sideBySide.some((strip) => intersects(strip, phrase))) : zone,
    );
    for (const half of splitIndependentHalves(zone)) searchZone(half);
    for (const strip of strips) {
      if (strip.hasTextBeside && isTabular(strip))
        searchZone(zone.filter((phrase) => intersects(phrase, expandBox(strip, 0, MAX_HEADER_HEIGHT_EM * page.em))));
      // A table of one column has no alignment to show it, only its top, header and bottom rules.
      if (
        strip.ruleCount === 3 &&
        strip.lines.length > 2 &&
        strip.lines.every(({ cellTexts }) => cellTexts.length === 1)
      )
        proposeLines(strip.lines);
    }
  }
  // A table with long row labels may have been taken for two page columns.
  if (zones.length > 1 && minLogOdds < 0)
    for (const zone of splitAtObstacles(obstacles, [...phrases])) searchZone(zone);
}

/** The area between several horizontal borders of the same extent. */
interface RuledStrip extends Box {
  readonly ruleCount: number;
  readonly hasTextBeside: boolean;
  /** Only of a strip that has text beside it or three rules, since no other is searched by itself. */
  readonly lines: readonly TextLine[];
}

/** Returns true if most lines of `strip` have a label and further cells. */
const isTabular = ({ lines }: RuledStrip): boolean =>
  getRatio(lines, ({ cellTexts }) => cellTexts.length > 1 && !isNumberOrPlaceholder(cellTexts[0].text)) > 1 / 3;

function findRuledStrips(zone: readonly Phrase[], { borders, em }: PageIndex): RuledStrip[] {
  const box = expandBox(getBoundingBox(zone), 0, em);
  const rules = findRulesInRange(borders.horizontal, box.top, box.bottom).filter(
    (rule) => getWidth(rule) > MIN_STRIP_WIDTH_EM * em && getOverlapX(rule, box) > 0,
  );
  const stacks = [
    ...groupBy(rules, ({ left, right }) => `${Math.round(left / em)} ${Math.round(right / em)}`).values(),
  ];
  return stacks
    .filter((stack) => stack.length > 1)
    .map((stack) => {
      const strip = getBoundingBox(stack);
      const band = zone.filter((phrase) => getOverlapY(phrase, strip) > 0);
      const phrases = band.filter((phrase) => getOverlapX(phrase, strip) > 0);
      const hasTextBeside = band.length - phrases.length > 1;
      return {
        ...strip,
        ruleCount: stack.length,
        hasTextBeside,
        lines: hasTextBeside || stack.length === 3 ? buildTableLines(phrases) : [],
      };
    });
}

/** Splits `zone` at its centre if little text crosses it and few lines share a baseline, as with two page columns. */
function splitIndependentHalves(zone: readonly Phrase[]): Phrase[][] {
  const x = getCentreX(getBoundingBox(zone));
  const halves = [zone.filter(({ right }) => right < x), zone.filter(({ left }) => left > x)];
  const [left, right] = halves.map((half) => new Set(half.map(({ baseline }) => Math.round(baseline)))) as [
    Set<number>,
    Set<number>,
  ];
  const lineCount = Math.min(left.size, right.size);
  return flattenFast(halves).length > 0.95 * zone.length &&
    lineCount > 3 &&
    left.intersection(right).size < lineCount / 2
    ? halves
    : [];
}

/** Fraction of a zone's width. A narrower obstacle does not split the zone. */
const MIN_SEPARATOR_WIDTH_RATIO = 0.5;

function splitAtObstacles(obstacles: readonly Box[], phrases: Phrase[]): Phrase[][] {
  const zone = getBoundingBox(phrases);
  const innerObstacles = obstacles.filter(
    (obstacle) => getCentreY(obstacle) > zone.top && getCentreY(obstacle) < zone.bottom,
  );
  const separator = innerObstacles.find(
    (obstacle) => getOverlapX(zone, obstacle) >= MIN_SEPARATOR_WIDTH_RATIO * getWidth(zone),
  );
  if (!separator) return [phrases];
  const remainingObstacles = innerObstacles.slice(innerObstacles.indexOf(separator) + 1);
  return [
    phrases.filter((phrase) => getCentreY(phrase) < getCentreY(separator)),
    phrases.filter((phrase) => getCentreY(phrase) >= getCentreY(separator)),
  ].flatMap((group) => splitAtObstacles(remainingObstacles, group));
}
