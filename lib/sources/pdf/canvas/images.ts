import { getBoundingBox, getOverlapX, getOverlapY } from '../../../core/geometry/box.ts';
import type { PageImage } from '../../../core/model/page-content.ts';
import { type Canvas, isThin, type Stroke } from './canvas.ts';
import { EDGE_TOLERANCE_PT, isSameColumn, isSameRow } from './edges.ts';

/**
 * Merges the adjacent strips into which printer drivers split an image. Images that are still thin afterwards are
 * returned as `thinImages`, and count as rules.
 */
export function mergeImageStrips(canvas: Canvas): { images: PageImage[]; thinImages: Stroke[] } {
  const merged: Canvas['images'] = [];
  for (const image of canvas.images) {
    const previous = merged.at(-1);
    const isAdjacent =
      previous &&
      ((isSameColumn(previous, image) && getOverlapY(previous, image) > -EDGE_TOLERANCE_PT) ||
        (isSameRow(previous, image) && getOverlapX(previous, image) > -EDGE_TOLERANCE_PT));
    if (isAdjacent)
      merged[merged.length - 1] = {
        ...previous,
        ...getBoundingBox([previous, image]),
        ...addPixelSizes(previous, image),
      };
    else merged.push(image);
  }
  return {
    images: merged.filter((box) => !isThin(box)).map(({ colour, ...image }) => image),
    thinImages: merged.filter(isThin),
  };
}

function addPixelSizes(a: PageImage, b: PageImage): Pick<PageImage, 'pixelWidth' | 'pixelHeight'> {
  // The layers of a scan have the same box.
  if (isSameColumn(a, b) && isSameRow(a, b))
    return (b.pixelWidth ?? 0) > (a.pixelWidth ?? 0) ? { pixelWidth: b.pixelWidth, pixelHeight: b.pixelHeight } : {};
  return isSameColumn(a, b)
    ? { pixelHeight: (a.pixelHeight ?? 0) + (b.pixelHeight ?? 0) }
    : { pixelWidth: (a.pixelWidth ?? 0) + (b.pixelWidth ?? 0) };
}
