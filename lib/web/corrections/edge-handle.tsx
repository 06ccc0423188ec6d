import type { VNode } from 'preact';
import type { Size } from '../../core/geometry/box.ts';
import { getArrowDirection } from '../pages/screen-coordinates.ts';
import { messages } from '../preferences.ts';
import type { ViewState } from '../review/view-state.ts';
import {
  type AreaDraft,
  type Edge,
  getEdgeAxis,
  getEdgePosition,
  getEdgeRange,
  moveEdge,
  removeColumnEdge,
} from './area-draft.ts';

const KEY_STEP_PT = 1;
const SHIFT_KEY_STEP_PT = 10;

interface Props {
  readonly view: ViewState;
  readonly draft: AreaDraft;
  readonly edge: Edge;
  readonly size: Size;
  readonly onPointerDown: (event: PointerEvent) => void;
}

/** One edge of an area, as a slider. Delete or a double-click removes a column edge. */
export function EdgeHandle({ view, draft, edge, size, onPointerDown }: Props): VNode {
  const { sides, columnEdge } = messages.value;
  const [axis, position] = [getEdgeAxis(draft, edge), getEdgePosition(draft, edge)];
  const [min, max] = getEdgeRange(draft, edge, size);
  const [left, top, right, bottom] = draft.box;
  const path = axis === 0 ? `M${position} ${top}V${bottom}` : `M${left} ${position}H${right}`;
  const isSelected = draft.selectedEdge.kind === edge.kind && draft.selectedEdge.index === edge.index;
  const isVertical = (axis === 0) === (view.rotation.value % 180 === 0);

  /** Reads the draft from the signal, since key presses can be faster than rendering. */
  function updateDraft(update: (current: AreaDraft) => AreaDraft): void {
    view.areaDraft.value &&= update(view.areaDraft.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const direction = getArrowDirection(event.key, view.rotation.value);
    const step = event.shiftKey ? SHIFT_KEY_STEP_PT : KEY_STEP_PT;
    if (direction?.[axis])
      updateDraft((current) => moveEdge(current, edge, getEdgePosition(current, edge) + step * direction[axis], size));
    else if (event.key === 'Delete' || event.key === 'Backspace')
      updateDraft((current) => removeColumnEdge(current, edge));
    else return;
    event.preventDefault();
  }

  return (
    <g
      role="slider"
      tabindex={0}
      aria-label={edge.kind === 'side' ? sides[edge.index] : columnEdge(edge.index + 1)}
      aria-orientation={isVertical ? 'horizontal' : 'vertical'}
      aria-valuenow={position}
      aria-valuemin={min}
      aria-valuemax={max}
      data-edge={edge.kind}
      data-selected={isSelected ? '' : undefined}
      onFocus={() => isSelected || updateDraft((current) => ({ ...current, selectedEdge: edge }))}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onDblClick={() => updateDraft((current) => removeColumnEdge(current, edge))}
    >
      <path class="grip" d={path} />
      <path d={path} />
    </g>
  );
}
