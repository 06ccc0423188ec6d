import { minBy } from '../../core/collections/statistics.ts';
import { type Box, getHeight, getWidth, type Rotation } from '../../core/geometry/box.ts';
import { type GreyImage, rotateImage } from './image/grey-image.ts';
import { type Segmentation, segmentPage } from './image/segment-page.ts';
import type { InkLine } from './image/text-lines.ts';
import type { Network } from './network/network.ts';
import { readLine, type TextLine } from './text/read-line.ts';

export interface Orientation {
  /** The clockwise rotation of the image that `page` is the segmentation of. */
  readonly rotation: Rotation;
  readonly page: Segmentation;
  /** The lines that were read to judge it. */
  readonly sampledLines: ReadonlyMap<InkLine, TextLine | undefined>;
  /** Whether the image has much ink and none of the sample is text, as in a photo. */
  readonly isPicture: boolean;
}

const SAMPLE_LINE_COUNT = 6;
/** The lines of the sample are about this many times as wide as high: long enough to tell, and quick to read. */
const SAMPLE_ASPECT_RATIO = 8;
/** A sample with this mean score is upright, and no other orientation is tried. */
const MIN_UPRIGHT_SCORE = 0.75;
/** A line with a lower score is no text. */
const MIN_TEXT_SCORE = 0.6;
/** Fewer lines are read even if the sample has no text, since that takes little time. */
const MIN_PICTURE_LINE_COUNT = 50;
const MIN_CERTAIN_PROBABILITY = 0.9;

/** Segments `image` in the orientation in which a sample of its lines is most legible. */
export function findUprightSegmentation(image: GreyImage, paperLevel: number, network: Network): Orientation {
  const candidates: (Orientation & { score: number })[] = [];
  for (const rotation of [0, 90, 270, 180] as const) {
    const page = segmentPage(rotateImage(image, rotation), paperLevel);
    const sampledLines = new Map(selectSample(page).map((ink) => [ink, readLine(ink, page, network)]));
    const scores = [...sampledLines.values()].map(scoreLine);
    const score = scores.reduce((sum, lineScore) => sum + lineScore, 0) / Math.max(1, scores.length);
    const isPicture = page.lines.length >= MIN_PICTURE_LINE_COUNT && Math.max(...scores) < MIN_TEXT_SCORE;
    candidates.push({ rotation, page, sampledLines, isPicture, score });
    if (score >= MIN_UPRIGHT_SCORE || page.lines.length === 0) break;
  }
  return minBy(candidates, ({ score }) => -score)!;
}

function selectSample({ lines, textHeight }: Segmentation): InkLine[] {
  const getDeviation = (line: Box): number =>
    Math.abs(Math.log(getWidth(line) / getHeight(line) / SAMPLE_ASPECT_RATIO));
  return lines
    .filter((line) => getHeight(line) >= 0.7 * textHeight)
    .sort((a, b) => getDeviation(a) - getDeviation(b))
    .slice(0, SAMPLE_LINE_COUNT);
}

/** Returns the fraction of the characters that `line` has room for which are certain. One or two prove nothing. */
function scoreLine(line: TextLine | undefined): number {
  if (!line) return 0;
  const characters = line.words.flat();
  const certainCount = characters.filter(({ probability }) => probability > MIN_CERTAIN_PROBABILITY).length;
  return certainCount / Math.max(3, characters.length, (0.8 * getWidth(line.ink)) / getHeight(line.ink));
}
