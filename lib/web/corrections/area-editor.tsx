import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Size } from '../../core/geometry/box.ts';
import { containsPoint } from '../../core/model/result-box.ts';
import { toPagePoint, type Vector } from '../pages/screen-coordinates.ts';
import { messages } from '../preferences.ts';
import type { ViewState } from '../review/view-state.ts';
import { type AreaDraft, addColumnEdge, drawArea, type Edge, getEdgeAxis, listEdges, moveEdge } from './area-draft.ts';
import { EdgeHandle } from './edge-handle.tsx';

/** A pointer that moves less than this between down and up has clicked. */
const MIN_DRAG_DISTANCE_PT = 3;

interface Drag {
  readonly startPoint: Vector;
  /** Each move is applied to this draft, so that columns return if a side is dragged over them and back. */
  readonly startDraft: AreaDraft;
  /** Undefined if a new area is drawn. */
  readonly edge: Edge | undefined;
  hasMoved: boolean;
}

interface Props {
  readonly page: number;
  readonly size: Size;
  readonly view: ViewState;
  readonly draft: AreaDraft;
}

/**
 * The overlay of a page while an area is edited. Dragging moves an edge or draws a new area, and a click inside the area
 * adds a column edge.
 */
export function AreaEditor({ page, size, view, draft }: Props): VNode {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<Drag>(null);
  const [left, top, right, bottom] = draft.box;
  const { kind, index } = draft.selectedEdge;
  useLayoutEffect(
    () => svg.current?.querySelector<SVGElement>('[data-selected]')?.focus({ preventScroll: true }),
    [kind, index, draft.page, draft.columns.length],
  );

  function startDrag(event: PointerEvent, edge?: Edge): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    (event.target as Element).setPointerCapture(event.pointerId);
    drag.current = {
      startPoint: toPagePoint(svg.current as SVGSVGElement, event),
      startDraft: draft,
      edge,
      hasMoved: false,
    };
  }

  function continueDrag(event: PointerEvent): void {
    if (!drag.current) return;
    const { startPoint, startDraft, edge } = drag.current;
    const point = toPagePoint(svg.current as SVGSVGElement, event);
    drag.current.hasMoved ||= Math.hypot(point[0] - startPoint[0], point[1] - startPoint[1]) >= MIN_DRAG_DISTANCE_PT;
    if (!drag.current.hasMoved) return;
    view.areaDraft.value = edge
      ? moveEdge(startDraft, edge, point[getEdgeAxis(startDraft, edge)], size)
      : drawArea(startDraft, page, [startPoint, point], size);
  }

  function endDrag(): void {
    const { startPoint, edge, hasMoved } = drag.current ?? {};
    drag.current = null;
    if (startPoint && !edge && !hasMoved && draft.page === page && containsPoint(draft.box, ...startPoint, 0))
      view.areaDraft.value = addColumnEdge(draft, startPoint[draft.columnAxis]);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset.
    <svg
      ref={svg}
      class="area-editor"
      role="group"
      aria-label={`${messages.value.tableArea}, ${messages.value.page} ${page}`}
      viewBox={`0 0 ${size.width} ${size.height}`}
      preserveAspectRatio="none"
      data-detects-columns={draft.detectsColumns ? '' : undefined}
      onPointerDown={(event) => startDrag(event)}
      onPointerMove={continueDrag}
      onPointerUp={endDrag}
      onPointerCancel={() => (drag.current = null)}
    >
      {draft.page === page && (
        <>
          <rect x={left} y={top} width={right - left} height={bottom - top} />
          {listEdges(draft).map((edge) => (
            <EdgeHandle
              key={`${edge.kind} ${edge.index}`}
              view={view}
              draft={draft}
              edge={edge}
              size={size}
              onPointerDown={(event) => startDrag(event, edge)}
            />
          ))}
        </>
      )}
    </svg>
  );
}
