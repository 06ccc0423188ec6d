import type { PageContent, Widget } from '../../core/model/page-content.ts';
import { drawAnnotations } from './annotations/draw-annotations.ts';
import { Canvas } from './canvas/canvas.ts';
import { getVisibleContent } from './canvas/visible-content.ts';
import { createInitialState } from './content/graphics-state.ts';
import { interpret } from './content/interpret.ts';
import { IDENTITY } from './content/matrix.ts';
import { isCorruptStream } from './corruption.ts';
import type { PdfFile } from './file.ts';
import { computePageFrame, LETTER_PAGE_BOX, type PageFrame } from './page-frame.ts';
import { isCorruptPage } from './page-tree.ts';
import {
  createPageWarning,
  hasReadableText,
  hasUnreadableText,
  isTextLayerMissing,
  type PageWarningCode,
} from './page-warnings.ts';
import { getAncestors, getNumber, toDict, toStream } from './pdfjs/objects.ts';
import type { Dict } from './pdfjs/types.ts';
import { ResourceLimitError } from './resource-limit-error.ts';
import { readTags } from './tags/read-tags.ts';

const LINE_BREAK = Buffer.from('\n');

export async function drawPage(file: PdfFile, pageNumber: number): Promise<PageContent> {
  const page = file.pages[pageNumber - 1];
  let frame: PageFrame = { box: LETTER_PAGE_BOX, matrix: IDENTITY };
  let canvas = new Canvas(frame.box);
  let widgets: Widget[] = [];
  let errorCode: PageWarningCode | undefined;
  try {
    if (!page) throw new Error('The page is missing.');
    frame = computePageFrame(page);
    canvas = new Canvas(frame.box);
    canvas.damaged = isCorruptPage(page);
    const resources = getAncestors(page).flatMap((node) => toDict(node.get('Resources')) ?? []);
    const structParents = file.structureTree && getNumber(page, 'StructParents');
    const environment = {
      canvas,
      resourceCache: file.resourceCache,
      layers: file.layers,
      resources,
      depth: 0,
      structParents,
    };
    await interpret(readContentStreams(page, file, canvas), createInitialState(frame.matrix, frame.box), environment);
    widgets = await drawAnnotations(page, frame, environment, file.isFillable);
    if (canvas.damaged) errorCode = 'damaged';
  } catch (error) {
    errorCode = error instanceof ResourceLimitError ? 'resource-limit' : 'damaged';
  }

  const visibleContent = getVisibleContent(canvas);
  const isPartlyUnreadable = canvas.needsPostProcessing && hasUnreadableText(visibleContent);
  const warningCodes = [
    errorCode,
    isPartlyUnreadable && 'unreadable-text',
    isTextLayerMissing(visibleContent, frame.box) && 'no-text-layer',
  ] as const;
  return {
    number: pageNumber,
    ...canvas.size,
    ...visibleContent,
    // Unreadable glyphs are kept among readable text, so that "1?5" is not read as 15.
    glyphs: isPartlyUnreadable && !hasReadableText(visibleContent) ? [] : visibleContent.glyphs,
    widgets,
    tags: file.structureTree && readTags(file.structureTree, canvas.taggedContents),
    artifacts: canvas.artifacts,
    warnings: warningCodes.flatMap((code) => (code ? [createPageWarning(code, pageNumber)] : [])),
    complete: errorCode === undefined,
  };
}

export const isDamagedPage = ({ warnings }: PageContent): boolean => warnings.some(({ code }) => code === 'damaged');

/** Concatenates the content streams of `page`, which may be split between any two tokens. */
function readContentStreams(page: Dict, { resourceCache }: PdfFile, canvas: Canvas): Buffer {
  const entry = page.getRaw('Contents') ?? [];
  const contents = resourceCache.resolve(entry);
  const chunks = (Array.isArray(contents) ? contents : [contents]).flatMap((streamEntry) => {
    const stream = toStream(resourceCache.resolve(streamEntry));
    const bytes = stream?.getBytes();
    if (!stream || isCorruptStream(stream)) canvas.damaged = true;
    canvas.consumeByteBudget(bytes?.length ?? 0);
    return bytes ? [bytes, LINE_BREAK] : [];
  });
  return Buffer.concat(chunks);
}
