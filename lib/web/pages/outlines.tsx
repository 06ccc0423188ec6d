import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Size } from '../../core/geometry/box.ts';
import type { ResultBox } from '../../core/model/result.ts';
import type { SourceLocation } from '../grid/grid.ts';
import type { CellMark, CellMarks } from '../review/cell-marks.ts';
import { findTargetAt, type PageItems, type TableFragment, type Target } from '../review/page-items.ts';
import type { Review } from '../review/review.ts';
import { toPagePoint } from './screen-coordinates.ts';

export const OUTLINE_KINDS = ['table', 'section', 'field', 'furniture'] as const;
type OutlineKind = (typeof OUTLINE_KINDS)[number];

/** For each kind of outline, whether the user has enabled it. */
export const outlineVisibility = signal<Record<OutlineKind, boolean>>({
  table: true,
  section: true,
  field: true,
  furniture: true,
});

/** Margin between a text box and its outline, so that the outline does not touch the glyphs. */
const TEXT_MARGIN_PT = 1.5;

interface Props {
  readonly page: number;
  readonly size: Size;
  readonly review: Review;
  readonly highlight: SourceLocation | undefined;
}

/**
 * An SVG overlay in page coordinates (points), and thus independent of the zoom.
 */
export function Outlines({ page, size: { width, height }, review, highlight }: Props): VNode {
  const pageItems = useMemo(() => review.getPageItems(page), [review, page]);
  const paths = useMemo(() => buildPaths(pageItems, review.cellMarks), [pageItems, review]);
  const [hovered, setHovered] = useState<SourceLocation>();
  const visibility = outlineVisibility.value;

  const findTargetAtPointer = (event: MouseEvent): Target | undefined =>
    findTargetAt(
      pageItems,
      ...toPagePoint(event.currentTarget as SVGSVGElement, event),
      review.view.tab.value === 'records',
    );

  return (
    <div class="outlines" aria-hidden="true" data-pointing={hovered && ''}>
      {/* biome-ignore lint/a11y: hidden from assistive technology, since the result pane has the same functions. */}
      <svg
        viewBox={`0 0 ${width} ${height}`}
        preserveAspectRatio="none"
        onPointerMove={(event) => setHovered(findTargetAtPointer(event)?.location)}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(event) => {
          const target = findTargetAtPointer(event);
          if (target) review.select(target);
        }}
      >
        {paths.map(
          ({ kind, name, d }) => visibility[kind] && d && <path key={name} class={name} data-kind={kind} d={d} />,
        )}
        {hovered?.box && <path class="hovered" d={buildRectanglePath(hovered.box, TEXT_MARGIN_PT)} />}
        {highlight?.box && <path class="chosen" d={buildRectanglePath(highlight.box, TEXT_MARGIN_PT)} />}
      </svg>
      {visibility.table &&
        pageItems.fragments.map(({ table, box: [left, top] }) => (
          <span
            key={table}
            class="tag"
            style={{
              '--left': `${(100 * (left - TEXT_MARGIN_PT)) / width}%`,
              top: `${(100 * (top - TEXT_MARGIN_PT)) / height}%`,
            }}
          >
            {table + 1}
          </span>
        ))}
    </div>
  );
}

/** Returns one SVG path per CSS class, regardless of the number of cells on the page. */
function buildPaths(
  { fragments, sections, fields, lines }: PageItems,
  marks: CellMarks,
): { kind: OutlineKind; name: string; d: string }[] {
  const buildBoxesPath = (items: readonly { box: ResultBox }[], margin = 0): string =>
    items.map(({ box }) => buildRectanglePath(box, margin)).join('');
  const cells = fragments.flatMap((fragment) => fragment.cells);
  const buildMarksPath = (variant: CellMark['variant']): string =>
    buildBoxesPath(cells.filter((cell) => marks.get(cell)?.variant === variant));
  const furniture = lines.filter((line) => line.class === 'furniture');
  return [
    { kind: 'furniture', name: 'furniture', d: buildBoxesPath(furniture, TEXT_MARGIN_PT) },
    { kind: 'section', name: 'sections', d: buildBoxesPath(sections, TEXT_MARGIN_PT) },
    { kind: 'field', name: 'fields', d: buildBoxesPath(fields, TEXT_MARGIN_PT) },
    { kind: 'table', name: 'cells', d: buildBoxesPath(cells) },
    { kind: 'table', name: 'uncertain', d: buildMarksPath('uncertain') },
    { kind: 'table', name: 'corrected', d: buildMarksPath('corrected') },
    { kind: 'table', name: 'problems', d: buildMarksPath('problem') },
    { kind: 'table', name: 'tables', d: buildBoxesPath(fragments, TEXT_MARGIN_PT) },
    { kind: 'table', name: 'seams', d: fragments.map(buildJoinPath).join('') },
  ];
}

const buildRectanglePath = ([left, top, right, bottom]: ResultBox, margin = 0): string =>
  `M${left - margin} ${top - margin}H${right + margin}V${bottom + margin}H${left - margin}Z`;

const buildJoinPath = ({ box: [left, top, right, bottom], joinAbove, joinBelow }: TableFragment): string =>
  (joinAbove ? `M${left} ${top - TEXT_MARGIN_PT}H${right}` : '') +
  (joinBelow ? `M${left} ${bottom + TEXT_MARGIN_PT}H${right}` : '');
