import { getEnclosingPhrase, getMoney, type PrintedRow, removeSpans, type Span } from '../rows/printed-row.ts';

/**
 * Divides a `row` that lists several entries side by side, as lists of cheques do, into one row for each. Such a row
 * repeats one sequence of dates and amounts.
 */
export function splitAbreastRow(row: PrintedRow): PrintedRow[] {
  const amounts = getMoney(row);
  const groupCount = amounts.length;
  if (groupCount < 2 || row.dates.length < groupCount || row.dates.length % groupCount !== 0) return [row];
  const anchors: Span[] = [...row.dates, ...amounts].sort((a, b) => a.start - b.start);
  const groupSize = anchors.length / groupCount;
  const amountIndex = anchors.indexOf(amounts[0] as Span);
  if (!amounts.every((amount, group) => anchors[group * groupSize + amountIndex] === amount)) return [row];
  const isAtPhraseEdge = (anchor: Span): boolean => {
    const { start, end } = getEnclosingPhrase(row, anchor);
    return !/\p{L}{2}/u.test(row.text.slice(start, anchor.start)) || anchor.end === end;
  };
  const followsText = (anchor: Span): boolean => /\p{L}{2} $/u.test(row.text.slice(0, anchor.start));
  if (!anchors.every(isAtPhraseEdge) || row.dates.some(followsText)) return [row];

  const firstStart = anchors[0]?.start ?? 0;
  const startsWithNumber = row.numbers.some(({ end }) => end <= firstStart);
  const groupStarts = amounts.map((_, group) => {
    const [previousEnd, start] = [anchors[group * groupSize - 1]?.end ?? 0, anchors[group * groupSize]?.start ?? 0];
    const number = row.numbers.findLast((other) => other.start >= previousEnd && other.end <= start);
    return group === 0 ? 0 : ((startsWithNumber ? number?.start : undefined) ?? start);
  });
  const { length } = row.text;
  return groupStarts.map((start, group) =>
    removeSpans(row, [
      { start: 0, end: start },
      { start: groupStarts[group + 1] ?? length, end: length },
    ]),
  );
}
