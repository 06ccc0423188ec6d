import type { NonEmptyArray } from '../../core/collections/arrays.ts';
import type { Field } from '../../core/model/result.ts';

/** Two equal blocks are often meant for two different persons, such as the applicant and a partner. */
const MIN_REPEAT_COUNT = 3;
/** A single label that recurs, such as "Receipt no.", usually belongs to different questions. */
const MIN_BLOCK_LENGTH = 2;
const MAX_BLOCK_LENGTH = 20;

/** Returns `fields` with each run of equal blocks replaced by its first block, which then `repeats` like a grid's row. */
export function collapseRepeatedBlocks(fields: readonly Field[]): Field[] {
  const signatures = fields.map(getSignature);
  const collapsedFields: Field[] = [];
  for (let start = 0; start < fields.length;) {
    const { length, repeats } = findRepeatedBlock(signatures, start) ?? { length: 1, repeats: 1 };
    const block = fields.slice(start, start + length) as NonEmptyArray<Field>;
    // Fields with the same box count as columns of one grid.
    const { box } = block[0];
    collapsedFields.push(...(repeats > 1 ? block.map((field) => ({ ...field, box, repeats })) : block));
    start += length * repeats;
  }
  return collapsedFields;
}

/** Fields with equal signatures ask the same. A column of a grid equals no other field. */
const getSignature = ({ section, group, label, type, options, repeats }: Field, index: number): string =>
  JSON.stringify([section, group, label, type, options, repeats && index]);

/** Returns the shortest block of different `signatures` that starts at index `start` and repeats often enough. */
function findRepeatedBlock(
  signatures: readonly string[],
  start: number,
): { length: number; repeats: number } | undefined {
  const length = signatures.slice(start + 1, start + 1 + MAX_BLOCK_LENGTH).indexOf(signatures[start] as string) + 1;
  if (length < MIN_BLOCK_LENGTH) return undefined;
  let end = start + length;
  while (end < signatures.length && signatures[end] === signatures[end - length]) end++;
  const repeats = Math.floor((end - start) / length);
  return repeats >= MIN_REPEAT_COUNT ? { length, repeats } : undefined;
}
