import { detectTables } from './detect/tables/detect-tables.ts';
import { buildLayout } from './layout/build-layout.ts';
import type { Page } from './model/page.ts';
import type { PageContent } from './model/page-content.ts';
import type { PageOptions } from './model/page-options.ts';
import { attachCaptions } from './page/captions/attach-captions.ts';
import { attachConfidence } from './page/cell-confidence.ts';
import { classifyPage } from './page/classify-page.ts';
import { applyTableOverrides, splitAtForcedCells } from './page/overrides.ts';
import { toPagePhrases } from './page/page-phrases.ts';
import { selectTables } from './page/selection.ts';

/** The page stage: extracts everything that can be determined from one page's `content` alone. */
export function readPage(content: PageContent, options: PageOptions = {}): Page {
  const layout = buildLayout(content);
  const overridden = applyTableOverrides(detectTables(layout), options.overrides?.tables ?? [], layout, content.ocr);
  const { tables, unassignedPhrases } = selectTables(overridden.candidates, layout);
  const { number, width, height, rotation } = layout;
  const { warnings, complete } = content;
  return {
    number,
    width,
    height,
    rotation,
    tables: attachConfidence(attachCaptions(tables, unassignedPhrases, layout), content.glyphs, layout),
    ...classifyPage(layout, tables, unassignedPhrases),
    ...(options.keepsPhrases && { phrases: toPagePhrases(splitAtForcedCells(layout.phrases, tables)) }),
    ...(content.ocr && { ocr: content.ocr }),
    ...(overridden.matchedOverrides.length > 0 && { matchedOverrides: overridden.matchedOverrides }),
    warnings: [...warnings, ...overridden.warnings],
    complete,
  };
}
