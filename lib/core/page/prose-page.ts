import { detectHeadings, type HeadingCandidate } from '../detect/headings/detect-headings.ts';
import { mergeHangingNumbers } from '../detect/headings/text-blocks.ts';
import { copyBox } from '../geometry/neighbours.ts';
import { sortInReadingOrder } from '../layout/reading-order.ts';
import type { Layout, Phrase } from '../model/layout.ts';
import type { PageLine, PageSection } from '../model/page.ts';
import type { PageTable } from '../model/page-table.ts';
import { joinParagraphLines } from '../text/line-text.ts';
import { parseNumbering } from '../text/numbering.ts';
import { getStyleKey } from '../text/text-style.ts';
import { type ClassifiedPage, createPageLine, createTablePlaceholder, PLAIN_TEXT_ROLE } from './lines.ts';

const isPhrase = (item: Phrase | PageLine): item is Phrase => 'words' in item;

/** Classifies a page without fields as prose and headings. The outline may revise the decision on each heading. */
export function classifyProsePage(
  layout: Layout,
  tables: readonly PageTable[],
  unassignedPhrases: readonly Phrase[],
): ClassifiedPage {
  const placeholders = tables.map(createTablePlaceholder);
  const items = sortInReadingOrder([...mergeHangingNumbers(unassignedPhrases, layout.em), ...placeholders]);
  const { candidates, bodySize } = detectHeadings(layout, items.filter(isPhrase), placeholders);
  const headingRoles = new Map(
    candidates
      .filter(({ logOdds }) => logOdds > 0)
      .flatMap(({ block, reason }) => block.lines.map((line) => [line, { class: 'section', reason }] as const)),
  );
  const lineIndexes = new Map(items.map((item, index) => [item, index]));
  return {
    lines: items.map((item) =>
      isPhrase(item) ? createPageLine(item, headingRoles.get(item) ?? PLAIN_TEXT_ROLE) : item,
    ),
    sections: candidates.map((candidate) =>
      createSection(
        candidate,
        candidate.block.lines.map((line) => lineIndexes.get(line) as number),
      ),
    ),
    fields: [],
    bodySize,
  };
}

function createSection({ block, logOdds, reason }: HeadingCandidate, lines: readonly number[]): PageSection {
  const text = joinParagraphLines(block.lines);
  const numbering = parseNumbering(text);
  const { size, bold, italic, capitals } = block.style;
  return {
    ...copyBox(block),
    lines,
    ...(numbering?.rest ? { number: numbering.number, title: numbering.rest } : { title: text }),
    size,
    bold,
    italic,
    capitals,
    candidate: { logOdds, reason, styleKey: getStyleKey(block.style) },
  };
}
