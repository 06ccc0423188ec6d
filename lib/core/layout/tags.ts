import type { Tag } from '../model/page-content.ts';

/** Returns the outermost of `tags` and their descendants that satisfy `predicate`. */
export function findTags(tags: readonly Tag[], predicate: (tag: Tag) => boolean): Tag[] {
  return tags.flatMap((tag) => (predicate(tag) ? [tag] : findTags(tag.children, predicate)));
}
