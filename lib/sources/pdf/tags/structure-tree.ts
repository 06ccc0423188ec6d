import { findPartitionPoint } from '../../../core/collections/arrays.ts';
import {
  EMPTY_DICT,
  getDict,
  getItems,
  getName,
  getNumber,
  resolveItems,
  toDict,
  toName,
  toNumber,
} from '../pdfjs/objects.ts';
import type { Dict } from '../pdfjs/types.ts';

/** The standard structure types that say what their content is. All others only group or style it. */
const ROLE_PATTERN = /^(?:Table|T[RHD]|H[1-6]?|Title|Caption|TOCI?|LI?|P|Figure|Formula|Note)$/;

/** Real role maps and number trees have only a few levels. A cyclic one never terminates. */
const MAX_LOOKUP_DEPTH = 8;

/** HTML's limit on a cell's column span. */
const MAX_SPAN = 1000;

/** The logical structure of a tagged PDF. Only the elements that are asked for are parsed. */
export class StructureTree {
  readonly #root: Dict;

  constructor(root: Dict) {
    this.#root = root;
  }

  /** Returns the elements, indexed by MCID, that own the marked content of the stream whose `/StructParents` is `key`. */
  getOwners(key: number): unknown[] {
    let node = getDict(this.#root, 'ParentTree');
    for (let depth = 0; depth < MAX_LOOKUP_DEPTH && node.has('Kids'); depth++) {
      const kids = getItems(node, 'Kids').flatMap((kid) => toDict(kid) ?? []);
      node = kids[findPartitionPoint(kids, (kid) => (toNumber(getItems(kid, 'Limits')[1]) ?? key) >= key)] ?? node;
    }
    const entries = node.get('Nums');
    const keyIndex = Array.isArray(entries) ? entries.indexOf(key) : -1;
    if (keyIndex < 0) return [];
    return resolveItems(resolveItems([(entries as unknown[])[keyIndex + 1]], node)[0], node);
  }

  /** Returns the standard type of `element` after role mapping, or undefined if the element only groups or styles. */
  getRole(element: Dict): string | undefined {
    const roleMap = getDict(this.#root, 'RoleMap');
    let role = getName(element, 'S');
    // Producers map `Title` to `P`, since only PDF 2.0 defines it, so mapping stops at the first known role.
    for (let depth = 0; role !== undefined && depth < MAX_LOOKUP_DEPTH; depth++) {
      if (ROLE_PATTERN.test(role)) return role;
      role = getName(roleMap, role);
    }
    return undefined;
  }

  /** Returns the attribute `key` of the table cell `element`, from its own attributes or its classes, if it is above 1. */
  getSpan(element: Dict, key: 'RowSpan' | 'ColSpan'): number | undefined {
    const classMap = getDict(this.#root, 'ClassMap');
    const classAttributes = getItems(element, 'C').flatMap((name) => getItems(classMap, toName(name) ?? ''));
    const span = [...getItems(element, 'A'), ...classAttributes]
      .map((attributes) => getNumber(toDict(attributes) ?? EMPTY_DICT, key))
      .find(Number.isInteger);
    return span !== undefined && span > 1 ? Math.min(span, MAX_SPAN) : undefined;
  }
}
