import { type Box, contains, expandBox, getArea, getHeight, getWidth } from '../../../core/geometry/box.ts';
import { indexBoxes } from '../../../core/geometry/box-index.ts';
import { type Component, clipRuns, createComponent } from './components.ts';

export interface Checkbox extends Box {
  readonly ticked: boolean;
}

/** Bounds of a checkbox's side, in units of the height of the page's capitals. */
const SIDE_RANGE = { minimum: 0.75, maximum: 2.7 };
const MAX_ASPECT_RATIO = 1.25;
/** Each side of a checkbox is ink along this fraction of its length. The sides of round letters are not. */
const MIN_SIDE_COVERAGE = 0.92;
/** The frame lies within this fraction of the side from the edge. */
const FRAME_RATIO = 0.14;
/** Fraction of the interior that is ink: a tick has more than `empty`, and an ideograph with a frame more than `ticked`. */
const MAX_INK_RATIO = { empty: 0.04, ticked: 0.6 };

/** Finds square frames that are empty or have a tick or a cross. */
export function extractCheckboxes(
  components: readonly Component[],
  textHeight: number,
): { checkboxes: Checkbox[]; remainder: Component[] } {
  const findComponents = indexBoxes(components);
  const used = new Set<Component>();
  const checkboxes = components.flatMap((frame) => {
    if (!isSquareFrame(frame, textHeight)) return [];
    const parts = findComponents(frame).filter((part) => contains(frame, part));
    const interior = expandBox(frame, -Math.ceil(1.5 * FRAME_RATIO * getWidth(frame)));
    const ink = createComponent(clipRuns(parts, interior));
    const inkRatio = ink.area / getArea(interior);
    const ticked = inkRatio > MAX_INK_RATIO.empty;
    if (ticked && (inkRatio > MAX_INK_RATIO.ticked || hasStraightStroke(ink, interior))) return [];
    for (const part of parts) used.add(part);
    return { left: frame.left, top: frame.top, right: frame.right, bottom: frame.bottom, ticked };
  });
  return { checkboxes, remainder: components.filter((component) => !used.has(component)) };
}

function isSquareFrame(component: Component, textHeight: number): boolean {
  const [width, height] = [getWidth(component), getHeight(component)];
  if (height < SIDE_RANGE.minimum * textHeight || height > SIDE_RANGE.maximum * textHeight) return false;
  if (Math.max(width / height, height / width) > MAX_ASPECT_RATIO) return false;
  const depth = Math.max(2, Math.round(FRAME_RATIO * 0.7 * height));
  const { left, top, right, bottom } = component;
  const getSideInk = (side: Partial<Box>): Component =>
    createComponent(clipRuns([component], { left, top, right, bottom, ...side }));
  return (
    [{ bottom: top + depth }, { top: bottom - depth }].every((side) =>
      getSideInk(side).runs.some((run) => run.right - run.left >= MIN_SIDE_COVERAGE * width - 1),
    ) &&
    [{ right: left + depth }, { left: right - depth }].every(
      (side) => new Set(getSideInk(side).runs.map(({ y }) => y)).size >= MIN_SIDE_COVERAGE * height,
    )
  );
}

/** Ticks and crosses are diagonal, unlike the strokes within 国 or 田. */
const hasStraightStroke = (ink: Component, interior: Box): boolean =>
  ink.runs.some(({ left, right }) => right - left >= 0.7 * getWidth(interior));
