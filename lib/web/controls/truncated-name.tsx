import type { VNode } from 'preact';

/** Similar file names mostly differ in a date or a number at their end. */
const TAIL_CHARACTER_COUNT = 16;

/** A file name on one line. If it does not fit, it is truncated in the middle. */
export function TruncatedName({ name }: { name: string }): VNode {
  const characters = [...name];
  return (
    <span class="truncated-name" title={name}>
      <span>{characters.slice(0, -TAIL_CHARACTER_COUNT).join('')}</span>
      <span>{characters.slice(-TAIL_CHARACTER_COUNT).join('')}</span>
    </span>
  );
}
