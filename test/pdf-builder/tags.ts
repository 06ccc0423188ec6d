import { type PDFArray, type PDFContext, type PDFDict, PDFName, type PDFRef } from '@cantoo/pdf-lib';
import { type Block, drawStack } from './blocks.ts';
import type { Canvas } from './canvas.ts';

export interface TagSpec {
  readonly role: string;
  readonly rowSpan?: number;
  readonly colSpan?: number;
}

/** For each page, its elements by MCID and the stack of its open elements. */
const pageStates = new WeakMap<Canvas, { owners: PDFArray; openElements: PDFRef[] }>();

const getEntry = <Value>(context: PDFContext, ref: PDFRef, key: string) =>
  (context.lookup(ref) as PDFDict).lookup(PDFName.of(key)) as Value;

function createPageState({ document: { catalog, context }, page }: Canvas) {
  const rootKey = PDFName.of('StructTreeRoot');
  if (!catalog.has(rootKey))
    catalog.set(rootKey, context.register(context.obj({ Type: 'StructTreeRoot', K: [], ParentTree: { Nums: [] } })));
  const root = catalog.get(rootKey) as PDFRef;
  const entries = getEntry<PDFDict>(context, root, 'ParentTree').get(PDFName.of('Nums')) as PDFArray;
  const [key, owners] = [context.obj(entries.size() / 2), context.obj([])];
  page.node.set(PDFName.of('StructParents'), key);
  entries.push(key);
  entries.push(owners);
  return { owners, openElements: [root] };
}

/** Adds a structure element under the open one, and makes it the owner of what `draw` draws. */
export function withTag<Value>(canvas: Canvas, { role, rowSpan = 1, colSpan = 1 }: TagSpec, draw: () => Value): Value {
  const { context } = canvas.document;
  const { owners, openElements } = pageStates.getOrInsertComputed(canvas, createPageState);
  const [parent, mcid] = [openElements.at(-1), owners.size()];
  const attributes = { O: 'Table', RowSpan: rowSpan, ColSpan: colSpan };
  const element = context.register(context.obj({ S: role, P: parent, Pg: canvas.page.ref, K: [mcid], A: attributes }));
  getEntry<PDFArray>(context, parent, 'K').push(element);
  owners.push(element);
  openElements.push(element);
  canvas.operators.push(`/${role} << /MCID ${mcid} >> BDC`);
  const result = draw();
  canvas.operators.push('EMC');
  openElements.pop();
  return result;
}

/** Draws `blocks` as a structure element such as `H1` or `Caption`. For a table, use the style `tagged`. */
export function drawTagged(role: string, ...blocks: Block[]): Block {
  return (canvas, frame) => withTag(canvas, { role }, () => drawStack(...blocks)(canvas, frame));
}

/** Draws `blocks` as an artifact, as a tagged PDF does with running headers. */
export function drawArtifact(...blocks: Block[]): Block {
  return (canvas, frame) => {
    canvas.operators.push('/Artifact BMC');
    const height = drawStack(...blocks)(canvas, frame);
    canvas.operators.push('EMC');
    return height;
  };
}
