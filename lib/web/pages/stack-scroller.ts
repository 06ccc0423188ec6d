import type { Signal } from '@preact/signals';
import { computeScrollPosition } from '../controls/scrolling.ts';
import type { SourceLocation } from '../grid/grid.ts';
import type { PagePoint, StackLayout } from './stack-layout.ts';

/** Margin around a box that is scrolled into view. */
const SCROLL_MARGIN_PX = 32;

/**
 * Scrolls the page stack in one layout, and keeps `anchor` at the page point that is at the reference position: the
 * centre of the viewport, or the centre of the first visible page if pages are shorter than the viewport.
 */
export class StackScroller {
  readonly #element: HTMLElement;
  readonly #layout: StackLayout;
  readonly #anchor: Signal<PagePoint | undefined>;
  /** The scroll position that `anchor` belongs to. A position that is clamped at an end must not move the anchor. */
  #anchoredPosition = '';

  constructor(element: HTMLElement, layout: StackLayout, anchor: Signal<PagePoint | undefined>) {
    this.#element = element;
    this.#layout = layout;
    this.#anchor = anchor;
  }

  /** Must be called on each scroll event. */
  updateAnchor(): void {
    if (this.#getPosition() !== this.#anchoredPosition)
      this.#scrollTo(this.#element.scrollLeft, this.#element.scrollTop);
  }

  restoreAnchor(): void {
    const anchor = this.#anchor.value;
    if (!anchor) {
      this.#scrollTo((this.#layout.size.width - this.#element.clientWidth) / 2, 0);
      return;
    }
    const { left, top } = this.#layout.toStackBox(anchor.page, [anchor.x, anchor.y, anchor.x, anchor.y]);
    const [x, y] = this.#getReferenceOffset();
    this.#scrollTo(left - x, top - y, anchor);
  }

  /** Makes the centre of `location` the anchor if it is visible, so that it stays visible in the next layout. */
  anchorIfVisible(location: SourceLocation | undefined): void {
    if (!location?.page || !location.box || !this.isVisible(location)) return;
    const [left, top, right, bottom] = location.box;
    this.#anchor.value = { page: location.page, x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  isVisible({ page, box }: SourceLocation): boolean {
    if (!page || !box) return false;
    const { top, bottom } = this.#layout.toStackBox(page, box);
    const { scrollTop, clientHeight } = this.#element;
    return bottom > scrollTop && top < scrollTop + clientHeight;
  }

  scrollToPage(page: number): void {
    const [left, top] = [this.#element.scrollLeft, this.#layout.offsets[page - 1] as number];
    const [x, y] = this.#getReferenceOffset();
    this.#scrollTo(left, top, { ...this.#layout.toPagePoint(left + x, top + y), page });
  }

  /** A location without a box does not scroll if its page is already the current one. */
  scrollToLocation({ page, box }: SourceLocation): void {
    if (!page || page >= this.#layout.offsets.length) return;
    if (!box) {
      if (page !== (this.#anchor.value?.page ?? 1)) this.scrollToPage(page);
      return;
    }
    const { left, top, right, bottom } = this.#layout.toStackBox(page, box);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#element;
    this.#scrollTo(
      computeScrollPosition([left - SCROLL_MARGIN_PX, right + SCROLL_MARGIN_PX], scrollLeft, clientWidth),
      computeScrollPosition([top - SCROLL_MARGIN_PX, bottom + SCROLL_MARGIN_PX], scrollTop, clientHeight),
    );
  }

  #scrollTo(left: number, top: number, anchor?: PagePoint): void {
    const element = this.#element;
    // Setting the current position would cancel a smooth scroll.
    if (left !== element.scrollLeft || top !== element.scrollTop) element.scrollTo(left, top);
    const [x, y] = this.#getReferenceOffset();
    const { scrollLeft, scrollTop } = element;
    const isAtStart = scrollLeft === 0 && scrollTop === 0;
    this.#anchor.value = anchor ?? (isAtStart ? undefined : this.#layout.toPagePoint(scrollLeft + x, scrollTop + y));
    this.#anchoredPosition = this.#getPosition();
  }

  #getPosition(): string {
    return `${this.#element.scrollLeft} ${this.#element.scrollTop}`;
  }

  #getReferenceOffset(): [x: number, y: number] {
    const [{ clientWidth, clientHeight }, { size, offsets }] = [this.#element, this.#layout];
    return [Math.min(clientWidth, size.width) / 2, Math.min(clientHeight, offsets[1] as number) / 2];
  }
}
