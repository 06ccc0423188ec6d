import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messages } from '../preferences.ts';
import type { Review } from '../review/review.ts';
import type { ViewState } from '../review/view-state.ts';
import type { PdfPage } from './open-pdf.ts';
import { PageStack } from './page-stack.tsx';

interface Props {
  readonly file: File;
  readonly password: string | undefined;
  readonly view: ViewState;
  readonly review: Review | undefined;
}

/** Renders `file` in the browser. pdf.js is imported when the first review opens. */
export function PagePane({ file, password, view, review }: Props): VNode {
  const [pdfPages, setPdfPages] = useState<readonly PdfPage[] | 'loading' | 'notOpened' | 'noViewer'>('loading');
  useEffect(() => {
    const controller = new AbortController();
    import('./open-pdf.ts')
      .then(
        ({ openPdf }) => openPdf(file, password, controller.signal),
        () => 'noViewer' as const,
      )
      .then(setPdfPages, () => controller.signal.aborted || setPdfPages('notOpened'));
    return () => controller.abort();
  }, [file, password]);
  return (
    <section class="page-pane" aria-label={messages.value.document}>
      {typeof pdfPages === 'string' ? (
        <p class="empty">{messages.value[pdfPages]}</p>
      ) : (
        <PageStack pdfPages={pdfPages} view={view} review={review} />
      )}
    </section>
  );
}
