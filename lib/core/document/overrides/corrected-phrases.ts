import { groupAdjacent, groupBy } from '../../collections/arrays.ts';
import { minBy } from '../../collections/statistics.ts';
import { getCentreY, getHeight } from '../../geometry/box.ts';
import type { PagePhrase, Pages } from '../../model/page.ts';
import type { PageCell } from '../../model/page-table.ts';
import type { CorrectedCells } from '../logical-rows.ts';

/** Distance from the baseline up to the vertical centre of a line of text. */
const CENTRE_HEIGHT_EM = 0.3;

/** Returns `pages` with the text of `correctedCells` in their `phrases`, which the built-in templates read. */
export function correctPagePhrases(pages: Pages, correctedCells: CorrectedCells): Pages {
  const entriesByPage = groupBy(correctedCells, ([fragment]) => fragment.page);
  return {
    numbers: pages.numbers,
    get(pageNumber) {
      const page = pages.get(pageNumber);
      const cells = entriesByPage.get(pageNumber)?.flatMap(([, fragmentCells]) => fragmentCells);
      return cells && page.phrases ? { ...page, phrases: cells.reduce(replaceCellWords, page.phrases) } : page;
    },
  };
}

/** Returns `phrases` with the words inside `cell` replaced by its text. */
function replaceCellWords(phrases: readonly PagePhrase[], cell: PageCell): readonly PagePhrase[] {
  const isInRow = ({ baseline, size }: PagePhrase): boolean => {
    const y = baseline - CENTRE_HEIGHT_EM * size;
    return cell.top <= y && y < cell.bottom;
  };
  const isInColumn = ([, left, right]: PagePhrase['words'][number]): boolean =>
    cell.left <= (left + right) / 2 && (left + right) / 2 < cell.right;
  const rowPhrases = phrases.filter(isInRow);
  const remainingPhrases = rowPhrases.flatMap((phrase) =>
    groupAdjacent(phrase.words, (previous, word) => isInColumn(previous) === isInColumn(word))
      .filter(([word]) => !isInColumn(word))
      .map((words) => ({ ...phrase, words })),
  );
  const replacedPhrases = rowPhrases.filter(({ words }) => words.some(isInColumn));
  const firstLine = minBy(replacedPhrases.length > 0 ? replacedPhrases : rowPhrases, ({ baseline }) => baseline);
  const { baseline, size } = firstLine ?? { baseline: getCentreY(cell), size: getHeight(cell) };
  const newPhrases = cell.text ? [{ baseline, size, bold: cell.bold, words: distributeWords(cell) }] : [];
  return [...phrases.filter((phrase) => !isInRow(phrase)), ...remainingPhrases, ...newPhrases];
}

/** Returns the words of `text`, positioned from `textLeft` to `textRight` with characters of equal width. */
function distributeWords({ text, textLeft, textRight }: PageCell): PagePhrase['words'] {
  const getX = (offset: number): number => textLeft + ((textRight - textLeft) * offset) / text.length;
  return Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => [word, getX(index), getX(index + word.length)]);
}
