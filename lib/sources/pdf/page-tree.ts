import { isCorrupt } from './corruption.ts';
import { getAncestors, getName, toDict } from './pdfjs/objects.ts';
import type { Dict, XRef } from './pdfjs/types.ts';

/**
 * Returns the pages in order. A node that is missing, invalid or repeated is `undefined` if `keepMissingPages` is true,
 * and otherwise causes an error.
 */
export function collectPages(xref: XRef, keepMissingPages: boolean): (Dict | undefined)[] {
  const pages: (Dict | undefined)[] = [];
  const visitedNodes = new Set<Dict>();
  const declaredRoot = tryFetchDict(xref, xref.root.getRaw('Pages'));
  // A corrupt reference may select a descendant of the root, or a page whose siblings can no longer be found.
  const stack: unknown[] = [
    declaredRoot && (getAncestors(declaredRoot).findLast((node) => node.has('Kids')) ?? declaredRoot),
  ];
  if (declaredRoot?.has('Parent') && stack[0] === declaredRoot && !declaredRoot.has('Kids')) stack.unshift(undefined);
  while (stack.length > 0) {
    const node = tryFetchDict(xref, stack.pop());
    const isNew = node !== undefined && !visitedNodes.has(node);
    const kids = node?.get('Kids');
    if (isNew) visitedNodes.add(node);
    if (isNew && Array.isArray(kids)) for (const kid of kids.toReversed()) stack.push(kid);
    else if (isNew && isPage(node)) pages.push(node);
    else if (keepMissingPages) pages.push(undefined);
    else throw new Error('The page tree has a missing, invalid or repeated node.');
  }
  if (!pages.some(Boolean)) throw new Error('The page tree contains no pages.');
  return pages;
}

/** Some producers omit `/Type`. An annotation also has `/Contents`, but as a string. */
const isPage = (node: Dict): boolean => getName(node, 'Type') === 'Page' || typeof node.getRaw('Contents') === 'object';

/** Returns true if `page` or a node from which it inherits is corrupt. */
export const isCorruptPage = (page: Dict): boolean => getAncestors(page).some(isCorrupt);

export function tryFetchDict(xref: XRef, ref: unknown): Dict | undefined {
  try {
    return toDict(xref.fetchIfRef(ref));
  } catch {
    return undefined;
  }
}
