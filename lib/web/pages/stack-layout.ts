import { type Box, invertRotation, type Rotation, rotateBox, type Size } from '../../core/geometry/box.ts';
import type { ResultBox } from '../../core/model/result.ts';
import { computeOffsets, findItemIndex } from '../controls/scrolling.ts';

/** Gap beside and between the pages. */
export const PAGE_GAP_PX = 20;

/** A point on a page, in the coordinates of a result's boxes. */
export interface PagePoint {
  readonly page: number;
  readonly x: number;
  readonly y: number;
}

/** The geometry of all pages, one below the other at one width. Stack coordinates are pixels of the scrolled content. */
export class StackLayout {
  /** The top of the gap above each page, followed by the bottom of the last page. */
  readonly offsets: readonly number[];
  readonly size: Size;
  readonly #pageSizes: readonly Size[];
  readonly #pageWidth: number;
  readonly #rotation: Rotation;

  /** `pageSizes` are in points. `pageWidth` is the width in pixels of each page after `rotation`. */
  constructor(pageSizes: readonly Size[], pageWidth: number, rotation: Rotation) {
    this.#pageSizes = pageSizes;
    this.#pageWidth = pageWidth;
    this.#rotation = rotation;
    this.offsets = computeOffsets(pageSizes.map((_, index) => this.#getPageHeight(index + 1) + PAGE_GAP_PX));
    this.size = { width: pageWidth + 2 * PAGE_GAP_PX, height: (this.offsets.at(-1) as number) + PAGE_GAP_PX };
  }

  /** Returns the position and size of the element of `page`, before it is rotated around its centre. */
  getPageRectangle(page: number): Size & { left: number; top: number } {
    const slot = { width: this.#pageWidth, height: this.#getPageHeight(page) };
    const { width, height } = this.#rotateSize(slot);
    return {
      left: PAGE_GAP_PX + (slot.width - width) / 2,
      top: this.#getPageTop(page) + (slot.height - height) / 2,
      width,
      height,
    };
  }

  toStackBox(page: number, [left, top, right, bottom]: ResultBox): Box {
    const box = rotateBox({ left, top, right, bottom }, this.#rotation, this.#getPageSize(page));
    const [scale, pageTop] = [this.#getScale(page), this.#getPageTop(page)];
    return {
      left: PAGE_GAP_PX + box.left * scale,
      top: pageTop + box.top * scale,
      right: PAGE_GAP_PX + box.right * scale,
      bottom: pageTop + box.bottom * scale,
    };
  }

  toPagePoint(stackX: number, stackY: number): PagePoint {
    const page = findItemIndex(this.offsets, stackY) + 1;
    const scale = this.#getScale(page);
    const [x, y] = [(stackX - PAGE_GAP_PX) / scale, (stackY - this.#getPageTop(page)) / scale];
    const { left, top } = rotateBox(
      { left: x, top: y, right: x, bottom: y },
      invertRotation(this.#rotation),
      this.#rotateSize(this.#getPageSize(page)),
    );
    return { page, x: left, y: top };
  }

  #getPageSize(page: number): Size {
    return this.#pageSizes[page - 1] as Size;
  }

  #getPageTop(page: number): number {
    return (this.offsets[page - 1] as number) + PAGE_GAP_PX;
  }

  /** Returns pixels per point. */
  #getScale(page: number): number {
    return this.#pageWidth / this.#rotateSize(this.#getPageSize(page)).width;
  }

  #getPageHeight(page: number): number {
    return Math.round(this.#getScale(page) * this.#rotateSize(this.#getPageSize(page)).height);
  }

  #rotateSize({ width, height }: Size): Size {
    return this.#rotation % 180 ? { width: height, height: width } : { width, height };
  }
}
