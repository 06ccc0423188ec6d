import type { PageSection } from '../../model/page.ts';
import { getNumberingStyle } from '../../text/numbering.ts';
import { compareProminence } from '../../text/text-style.ts';

const ROMAN_NUMERALS = 'I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI'.split(' ');
const HAN_NUMERALS = '一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六'.split(' ');
const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Returns the numbers just before and after `number`, in each numbering system that it may belong to. */
function getAdjacentNumbers(number: string): string[] {
  const [, prefix = '', digits] = /^(.*?)(\d+)[a-zA-Z]?$/.exec(number) ?? [];
  if (digits)
    return [-2, -1, 1, 2]
      .map((step) => prefix + (Number(digits) + step))
      .concat(prefix ? prefix.replace(/\.$/, '') : []);
  return [ROMAN_NUMERALS, HAN_NUMERALS, ALPHABET].flatMap((series) => {
    const index = series.indexOf(number.toUpperCase());
    return index < 0 ? [] : [series[index - 1] ?? '', series[index + 1] ?? ''];
  });
}

/**
 * Returns true if `number` starts a sequence or `allNumbers` contains an adjacent number. A year or a postcode does
 * neither.
 */
export function fitsSequence(number: string, allNumbers: ReadonlySet<string>): boolean {
  return (
    /^(?:1|一|\d+\.\d+\..*|.*\.1)$/.test(number) ||
    allNumbers.has(`${number}.1`) ||
    getAdjacentNumbers(number).some((other) => other && allNumbers.has(other.toUpperCase()))
  );
}

/**
 * Returns the numbering style of `number`, which is the same for "1.2" and "3.4". A single I, V or X is a letter only
 * if `stack` contains the preceding letter.
 */
function getNumberSeries(number: string | undefined, stack: readonly StackEntry[]): string {
  if (!number) return '';
  const followsLetter = stack.some((heading) => heading.number?.charCodeAt(0) === number.charCodeAt(0) - 1);
  if (ROMAN_NUMERALS.includes(number) && (number.length > 1 || !followsLetter)) return 'I';
  return getNumberingStyle(number);
}

type RankedHeading = Pick<PageSection, 'number' | 'size' | 'bold' | 'italic' | 'capitals'>;

interface StackEntry extends RankedHeading {
  readonly series: string;
}

/** Returns the level of each heading, from 1: one more than that of the nearest preceding heading of higher rank. */
export function computeHeadingLevels(headings: readonly RankedHeading[]): number[] {
  const stack: StackEntry[] = [];
  return headings.map(({ number, size, bold, italic, capitals }) => {
    const heading = { number, size, bold, italic, capitals, series: getNumberSeries(number, stack) };
    const siblingIndex = stack.findLastIndex(
      (other) =>
        other.series === heading.series && (heading.series.includes('.') || compareProminence(other, heading) === 0),
    );
    if (siblingIndex >= 0) stack.length = siblingIndex;
    else while (stack.length > 0 && !isHigherLevel(stack.at(-1) as StackEntry, heading)) stack.pop();
    return stack.push(heading);
  });
}

function isHigherLevel(a: StackEntry, b: StackEntry): boolean {
  if (a.series && b.series.startsWith(`${a.series}.`)) return true;
  if (b.series && a.series.startsWith(`${b.series}.`)) return false;
  return compareProminence(a, b) > 0 || (compareProminence(a, b) === 0 && a.series !== '');
}
