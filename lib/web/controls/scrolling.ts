import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { findPartitionPoint } from '../../core/collections/arrays.ts';

/** The scroll position is rounded to a multiple of this, so that most frames cause no render. */
const SCROLL_STEP_PX = 120;
/** A scroll distance below this fraction of the viewport size counts as near. */
const MAX_NEAR_SCROLL_RATIO = 0.25;

export interface Viewport {
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Returns the scroll position and the size of `scrollContainer`, in pixels. */
export function useViewport(scrollContainer: RefObject<HTMLElement | null>): Viewport {
  const [top, setTop] = useState(0);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = scrollContainer.current as HTMLElement;
    const updateTop = (): void => setTop(Math.round(element.scrollTop / SCROLL_STEP_PX) * SCROLL_STEP_PX);
    const updateSize = (): void => {
      // `clientWidth` may be rounded up, and content of that width would overflow horizontally.
      setWidth(Math.floor(element.getBoundingClientRect().width) - (element.offsetWidth - element.clientWidth));
      setHeight(element.clientHeight);
    };
    const observer = new ResizeObserver(updateSize);
    updateSize();
    observer.observe(element);
    element.addEventListener('scroll', updateTop, { passive: true });
    return () => observer.disconnect();
  }, [scrollContainer]);
  return { top, width, height };
}

/** Returns the prefix sums of `sizes`: the start offset of each item, then the end offset of the last one. */
export function computeOffsets(sizes: readonly number[]): number[] {
  let end = 0;
  return [0, ...sizes.map((size) => (end += size))];
}

/** Returns the index of the item that contains `position`, or of the nearest item. */
export const findItemIndex = (offsets: readonly number[], position: number): number =>
  Math.max(
    0,
    Math.min(
      offsets.length - 1,
      findPartitionPoint(offsets, (offset) => offset > position),
    ) - 1,
  );

/** Returns the indexes of the items in the viewport or within `overscan` pixels of it. */
export function getVisibleIndexes(offsets: readonly number[], { top, height }: Viewport, overscan: number): number[] {
  const [first, last] = [
    findItemIndex(offsets, top - SCROLL_STEP_PX - overscan),
    findItemIndex(offsets, top + height + SCROLL_STEP_PX + overscan),
  ];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/**
 * Returns the scroll position on one axis at which the range from `start` to `end` is visible. If the range is near,
 * scrolls the minimum distance from `position`, so that keyboard navigation is smooth. Otherwise centres the range.
 */
export function computeScrollPosition(
  [start, end]: readonly [number, number],
  position: number,
  viewportSize: number,
): number {
  if (end - start > viewportSize) return start;
  const nearestPosition = Math.min(start, Math.max(position, end - viewportSize));
  return Math.abs(nearestPosition - position) < viewportSize * MAX_NEAR_SCROLL_RATIO
    ? nearestPosition
    : (start + end - viewportSize) / 2;
}
