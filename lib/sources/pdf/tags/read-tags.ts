import { type Box, getBoundingBox } from '../../../core/geometry/box.ts';
import type { Tag } from '../../../core/model/page-content.ts';
import type { TaggedContent } from '../canvas/canvas.ts';
import { getItems, toDict } from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';
import type { StructureTree } from './structure-tree.ts';

/** Real elements have far fewer ancestors. A cyclic chain of parents never terminates. */
const MAX_ELEMENT_DEPTH = 64;

/** An element that has text on the page. */
interface TagNode {
  readonly element: Dict;
  readonly role: string;
  readonly contentBoxes: Box[];
  readonly children: TagNode[];
}

/**
 * Returns the roots of the part of `tree` that owns `taggedContents`. Tags are only evidence, so an invalid tree yields
 * none and is not reported as damage.
 */
export function readTags(tree: StructureTree, taggedContents: readonly TaggedContent[]): Tag[] {
  try {
    return buildTagNodes(tree, taggedContents).map((node) => createTag(tree, node));
  } catch {
    return [];
  }
}

/** Walks upwards from each marked content, so that the elements of other pages are not parsed. */
function buildTagNodes(tree: StructureTree, taggedContents: readonly TaggedContent[]): TagNode[] {
  const roots: TagNode[] = [];
  const ownersByKey = new Map<number, unknown[]>();
  const nodes = new Map<Dict, TagNode | undefined>();

  /** Returns the node of `element` or, if it has no role, of its nearest ancestor that has one. */
  function getNode(element: Dict | undefined, depth: number): TagNode | undefined {
    if (!element) return undefined;
    if (depth > MAX_ELEMENT_DEPTH) throw new Error('The structure tree is cyclic.');
    if (nodes.has(element)) return nodes.get(element);
    const parent = getNode(toDict(element.get('P')), depth + 1);
    const role = tree.getRole(element);
    const node = role === undefined ? undefined : { element, role, contentBoxes: [], children: [] };
    if (node) (parent?.children ?? roots).push(node);
    nodes.set(element, node ?? parent);
    return node ?? parent;
  }

  for (const { structParents, mcid, box } of taggedContents) {
    const owners = ownersByKey.getOrInsertComputed(structParents, (key) => tree.getOwners(key));
    getNode(toDict(owners[mcid]), 0)?.contentBoxes.push(box);
  }
  return roots;
}

function createTag(tree: StructureTree, { element, role, contentBoxes, children }: TagNode): Tag {
  const childTags = (role === 'TR' ? listCells(tree, element, children) : children).map((node) =>
    createTag(tree, node),
  );
  const boxes = contentBoxes.concat(childTags.flatMap(({ box }) => box ?? []));
  const box = boxes.length > 0 ? getBoundingBox(boxes) : undefined;
  if (!isCellRole(role)) return { role, box, children: childTags };
  const [rowSpan, colSpan] = [tree.getSpan(element, 'RowSpan'), tree.getSpan(element, 'ColSpan')];
  return { role, box, children: childTags, rowSpan, colSpan };
}

const isCellRole = (role: string | undefined): role is string => role === 'TH' || role === 'TD';

/** Returns the cells of `row` in logical order, with the empty ones, or `children` if `row` does not list them all. */
function listCells(tree: StructureTree, row: Dict, children: TagNode[]): TagNode[] {
  const unlistedNodes = new Map(children.map((node) => [node.element, node]));
  const cells = getItems(row, 'K').flatMap((item) => {
    const element = toDict(item);
    const role = element && tree.getRole(element);
    if (!element || !isCellRole(role)) return [];
    const node = unlistedNodes.get(element) ?? { element, role, contentBoxes: [], children: [] };
    unlistedNodes.delete(element);
    return [node];
  });
  return unlistedNodes.size === 0 ? cells : children;
}
