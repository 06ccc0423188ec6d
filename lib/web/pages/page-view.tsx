import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { AreaEditor } from '../corrections/area-editor.tsx';
import type { SourceLocation } from '../grid/grid.ts';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import type { PdfPage } from './open-pdf.ts';
import { Outlines } from './outlines.tsx';

/** A page that is scrolled out of view within this time is not rendered. */
const RENDER_DEBOUNCE_MS = 70;

interface Props {
  readonly pageNumber: number;
  readonly pdfPage: PdfPage;
  readonly width: number;
  readonly review: Review | undefined;
  readonly highlight: SourceLocation | undefined;
}

export function PageView({ pageNumber, pdfPage, width, review, highlight }: Props): VNode {
  const { page, notDrawn, notRead } = messages.value;
  const canvasContainer = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<'blank' | 'rendered' | 'failed'>('blank');

  // The previous canvas stays, scaled by CSS, until the one for the new `width` is rendered.
  useEffect(() => {
    const controller = new AbortController();
    const renderPage = async (): Promise<void> => {
      const canvas = await pdfPage.render(width, controller.signal).catch(() => undefined);
      if (controller.signal.aborted) return;
      if (canvas) canvasContainer.current?.replaceChildren(canvas);
      setState(canvas ? 'rendered' : 'failed');
    };
    const timer = setTimeout(renderPage, RENDER_DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [pdfPage, width]);
  useEffect(() => pdfPage.release, [pdfPage]);

  const areaDraft = review?.view.areaDraft.value;
  const isSkipped = review && !review.pagesRead.has(pageNumber);
  return (
    <>
      <div
        ref={canvasContainer}
        class="paper"
        role="img"
        aria-label={`${page} ${pageNumber}`}
        aria-busy={state === 'blank'}
        data-skipped={isSkipped ? '' : undefined}
      />
      {review &&
        (areaDraft ? (
          <AreaEditor page={pageNumber} size={pdfPage} view={review.view} draft={areaDraft} />
        ) : (
          <Outlines page={pageNumber} size={pdfPage} review={review} highlight={highlight} />
        ))}
      {(state === 'failed' || isSkipped) && (
        <p class="page-note">{isSkipped ? `${page} ${pageNumber}: ${notRead}` : notDrawn}</p>
      )}
    </>
  );
}
