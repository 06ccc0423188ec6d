import { isSameLocation, type SourceLocation } from '../grid/grid.ts';
import type { Finding } from './findings.ts';
import type { TableFragment, Target } from './page-items.ts';

/** Orders locations by page, then from the top. A location without a box is at the top of its page. */
export const compareLocations = (a: SourceLocation, b: SourceLocation): number =>
  (a.page ?? 0) - (b.page ?? 0) || (a.box?.[1] ?? 0) - (b.box?.[1] ?? 0);

/** Returns what a user should verify, in document order: each seam, each finding with a location, and each uncertain cell. */
export function listCheckpoints(fragments: readonly TableFragment[], findings: readonly Finding[]): Target[] {
  const tableTargets = fragments.flatMap(({ table, page, box, cells, joinAbove: join }) =>
    [...(join ? [{ page, box, join }] : []), ...cells.filter(({ uncertain }) => uncertain)].map(
      (location): Target => ({ tab: 'tables', table, location }),
    ),
  );
  const findingTargets = findings
    .filter(({ page, box, cause }) => (cause.kind === 'problem' ? box : page))
    .map(getFindingTarget);
  const uniqueTargets = new Map([...tableTargets, ...findingTargets].map((target) => [target.location, target]));
  return [...uniqueTargets.values()].sort((a, b) => compareLocations(a.location, b.location));
}

function getFindingTarget(finding: Finding): Target {
  const [cell] = finding.cells;
  return cell ? { tab: 'tables', table: finding.table, location: cell } : { tab: 'warnings', location: finding };
}

/**
 * Returns the index of the target after `location`, or before it if `step` is -1, wrapping around. `targets` must be in
 * document order and not empty.
 */
export function findAdjacentTarget(
  targets: readonly Target[],
  location: SourceLocation | undefined,
  step: 1 | -1,
): number {
  const currentIndex = findTargetIndex(targets, location);
  if (currentIndex >= 0) return (currentIndex + step + targets.length) % targets.length;
  const nextIndex = targets.findIndex((target) => compareLocations(target.location, location ?? {}) >= 0);
  return step === 1 ? Math.max(0, nextIndex) : (nextIndex > 0 ? nextIndex : targets.length) - 1;
}

export const findTargetIndex = (targets: readonly Target[], location: SourceLocation | undefined): number =>
  location ? targets.findIndex((target) => isSameLocation(target.location, location)) : -1;
