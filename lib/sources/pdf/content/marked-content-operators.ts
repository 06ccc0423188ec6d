import { getBoundingBox } from '../../../core/geometry/box.ts';
import type { Glyph } from '../../../core/model/page-content.ts';
import { normalizeGlyphText, UNREADABLE } from '../fonts/characters.ts';
import { EMPTY_DICT, getNumber, parseObject, toDict, toText } from '../pdfjs/objects.ts';
import { type InterpreterContext, type MarkedContent, NO_OP, type Operators } from './context.ts';
import type { Operands } from './operands.ts';
import { findResourceEntry } from './resources.ts';

function openMarkedContent(context: InterpreterContext, operands: Operands): void {
  const { markedContentStack, canvas, scanner, resourceCache, layers, resources, hidden } = context;
  const hasActualText =
    operands.stringCount > 0 && operands.names.lastIndexOf('ActualText', operands.nameCount - 1) >= 0;
  markedContentStack.push({
    wasHidden: hidden,
    firstGlyphIndex: canvas.glyphs.length,
    owner: parseOwner(context, operands),
    source: hasActualText ? scanner.getOperatorSource() : undefined,
  });
  if (operands.getName(0) === 'OC') {
    context.hidden ||= !layers.isVisible(
      resourceCache.resolve(findResourceEntry(resources, 'Properties', operands.getName(1))),
    );
  }
}

function parseOwner(context: InterpreterContext, operands: Operands): MarkedContent['owner'] {
  const { structParents, scanner, resourceCache, resources } = context;
  if (operands.getName(0) === 'Artifact') return 'artifact';
  if (structParents === undefined || operands.nameCount < 2) return undefined;
  if (operands.count === 1 && operands.getName(1) === 'MCID') return operands.values[0];
  if (operands.count > 0) {
    const mcid = /\/MCID\s+(\d+)/.exec(scanner.getOperatorSource().toString('latin1'))?.[1];
    return mcid === undefined ? undefined : Number(mcid);
  }
  const properties = resourceCache.resolve(findResourceEntry(resources, 'Properties', operands.getName(1)));
  return getNumber(toDict(properties) ?? EMPTY_DICT, 'MCID');
}

/** Records the box of the glyphs of `markedContent`, other than those up to the end of a nested sequence with an owner. */
function assignGlyphs(context: InterpreterContext, { owner, firstGlyphIndex }: MarkedContent): void {
  const { canvas, structParents } = context;
  const glyphs = canvas.glyphs
    .slice(Math.max(firstGlyphIndex, context.unassignedGlyphIndex))
    .filter(({ text }) => text !== ' ');
  context.unassignedGlyphIndex = canvas.glyphs.length;
  if (glyphs.length === 0) return;
  const box = getBoundingBox(glyphs);
  if (owner === 'artifact') canvas.artifacts.push(box);
  else if (owner !== undefined && structParents !== undefined)
    canvas.taggedContents.push({ structParents, mcid: owner, box });
}

function closeMarkedContent(context: InterpreterContext): void {
  const markedContent = context.markedContentStack.pop();
  if (!markedContent) return;
  context.hidden = markedContent.wasHidden;
  if (markedContent.source) applyActualText(context.canvas.glyphs, markedContent.firstGlyphIndex, markedContent.source);
  if (markedContent.owner !== undefined) assignGlyphs(context, markedContent);
}

/**
 * Replaces `glyphs` from `firstIndex` onwards by the `/ActualText` in `source`, but only if one of them is unreadable,
 * because `/ActualText` may differ from the printed text.
 */
function applyActualText(glyphs: Glyph[], firstIndex: number, source: Buffer): void {
  const markedGlyphs = glyphs.slice(firstIndex);
  const unreadableGlyph = markedGlyphs.find(({ text }) => text === UNREADABLE);
  const text = unreadableGlyph && toText(toDict(parseObject(source.subarray(source.indexOf('<<'))))?.get('ActualText'));
  if (text)
    glyphs.splice(firstIndex, markedGlyphs.length, {
      ...unreadableGlyph,
      ...getBoundingBox(markedGlyphs),
      text: normalizeGlyphText(text),
    });
}

export const MARKED_CONTENT_OPERATORS: Operators = {
  BMC: [0, openMarkedContent],
  BDC: [0, openMarkedContent],
  EMC: [0, closeMarkedContent],
  MP: NO_OP,
  DP: NO_OP,
};
