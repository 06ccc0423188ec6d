import type { Box } from '../../geometry/box.ts';
import type { Layout, Phrase } from '../../model/layout.ts';
import type { LineReason } from '../../model/line-reasons.ts';
import { computeLogOdds } from '../../scoring/model.ts';
import { hasSectionNumber } from '../../text/numbering.ts';
import { isCaption } from '../../text/patterns.ts';
import { createHeadingContext, createPageContext, type HeadingContext } from './heading-context.ts';
import { HEADING_MODEL, isBolder, isLarger } from './heading-model.ts';
import { groupTextBlocks, measureLeading, type TextBlock } from './text-blocks.ts';

export interface HeadingCandidate {
  readonly block: TextBlock;
  readonly logOdds: number;
  readonly reason: LineReason;
}

export interface HeadingDetection {
  /** In reading order. */
  readonly candidates: readonly HeadingCandidate[];
  readonly bodySize?: number;
}

const MAX_HEADING_LINE_COUNT = 4;
const MAX_HEADING_WORD_COUNT = 30;
/** Nothing on other pages makes a heading of a block with lower log odds. */
const MIN_CANDIDATE_LOG_ODDS = -4;

/** Scores the blocks that `lines` form as headings. `lines` are the text outside `tables`, in reading order. */
export function detectHeadings(layout: Layout, lines: readonly Phrase[], tables: readonly Box[]): HeadingDetection {
  if (lines.length === 0) return { candidates: [] };
  const leadingEm = measureLeading(lines);
  const blocks = groupTextBlocks(lines, leadingEm);
  const page = createPageContext(layout, blocks, tables, leadingEm);
  const candidates = blocks.filter(hasHeadingForm).flatMap((block) => {
    const context = createHeadingContext(block, page);
    const logOdds = computeLogOdds(HEADING_MODEL, context);
    return logOdds > MIN_CANDIDATE_LOG_ODDS ? { block, logOdds, reason: getReason(context) } : [];
  });
  return { candidates, bodySize: page.bodyStyle.size };
}

const hasHeadingForm = ({ lines, wordCount }: TextBlock): boolean =>
  lines.length <= MAX_HEADING_LINE_COUNT &&
  wordCount <= MAX_HEADING_WORD_COUNT &&
  lines[0].rotation === 0 &&
  lines.some((line) => /\p{L}{2}/u.test(line.text)) &&
  !isCaption(lines[0].text);

function getReason(context: HeadingContext): LineReason {
  if (hasSectionNumber(context.text) || context.numbering?.bare === false) return 'numbered-heading';
  if (isLarger(context)) return 'large-heading';
  return isBolder(context) || context.block.style.capitals ? 'bold-heading' : 'styled-heading';
}
