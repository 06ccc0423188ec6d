import { groupAdjacent, type NonEmptyArray } from '../../core/collections/arrays.ts';
import type { Field, Section } from '../../core/model/result.ts';
import { collapseRepeatedBlocks } from './repeated-fields.ts';

export type FormNode = FieldNode | GroupNode | SectionNode;

export interface FieldNode {
  readonly kind: 'field';
  readonly title: string;
  readonly field: Field;
}

/** Fields that answer one question together, or the columns of a grid with `repeats` rows. */
export interface GroupNode {
  readonly kind: 'group';
  readonly title: string;
  readonly repeats: number | undefined;
  readonly children: NonEmptyArray<FieldNode>;
}

export interface SectionNode {
  readonly kind: 'section';
  readonly title: string;
  readonly section: Section;
  readonly children: FormNode[];
}

/** Nests `fields` in their groups and `sections`, in printed order. A section without any field is omitted. */
export function buildFormTree(sections: readonly Section[], fields: readonly Field[]): FormNode[] {
  const rootNodes: FormNode[] = [];
  const parents = findParents(sections);
  const childrenBySection = new Map<Section, FormNode[]>();
  const getChildren = (section: Section | undefined): FormNode[] =>
    section
      ? childrenBySection.getOrInsertComputed(section, () => {
          const children: FormNode[] = [];
          getChildren(parents.get(section)).push({ kind: 'section', title: section.title, section, children });
          return children;
        })
      : rootNodes;
  for (const group of groupAdjacent(collapseRepeatedBlocks(fields), isSameGroup)) {
    const section = sections[group[0].section ?? -1];
    getChildren(section).push(createGroupNode(group, section));
  }
  return rootNodes;
}

/** Maps each of `sections` to the last section before it that has a lower level. */
function findParents(sections: readonly Section[]): Map<Section, Section | undefined> {
  const parents = new Map<Section, Section | undefined>();
  const ancestors: Section[] = [];
  for (const section of sections) {
    while ((ancestors.at(-1)?.level ?? 0) >= section.level) ancestors.pop();
    parents.set(section, ancestors.at(-1));
    ancestors.push(section);
  }
  return parents;
}

function isSameGroup(previous: Field, field: Field): boolean {
  if (previous.section !== field.section || previous.repeats !== field.repeats) return false;
  if (!field.repeats) return field.group !== undefined && field.group === previous.group;
  return previous.page === field.page && areColumnsOfOneGrid(previous, field);
}

const areColumnsOfOneGrid = ({ box: a }: Field, { box: b }: Field): boolean =>
  Math.min(a[3], b[3]) - Math.max(a[1], b[1]) > Math.min(a[3] - a[1], b[3] - b[1]) / 2;

/** A grid without a question is titled like its `section`, so that its key does not depend on its columns. */
function createGroupNode(fields: NonEmptyArray<Field>, section: Section | undefined): FormNode {
  const children = fields.map((field) => ({ kind: 'field', title: field.label, field })) as NonEmptyArray<FieldNode>;
  const [{ label, group, repeats }] = fields;
  const question = fields.every((field) => field.group === group) ? group : undefined;
  if (!question && !repeats) return children[0];
  return {
    kind: 'group',
    title: question ?? (fields.length > 1 && section ? section.title : label),
    repeats,
    children,
  };
}
