import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Rotation } from '../../core/geometry/box.ts';
import { getVisibleIndexes, useViewport } from '../controls/scrolling.ts';
import { messages } from '../preferences.ts';
import { listTargets, type Target } from '../review/page-items.ts';
import type { Review } from '../review/review.ts';
import type { ViewState } from '../review/view-state.ts';
import type { PdfPage } from './open-pdf.ts';
import { findNextTarget } from './page-navigation.ts';
import { PageToolbar } from './page-toolbar.tsx';
import { PageView } from './page-view.tsx';
import { getArrowDirection } from './screen-coordinates.ts';
import { PAGE_GAP_PX, StackLayout } from './stack-layout.ts';
import { StackScroller } from './stack-scroller.ts';

interface Props {
  readonly pdfPages: readonly PdfPage[];
  readonly view: ViewState;
  readonly review: Review | undefined;
}

/** A virtualized list of all pages at one width. Only the visible pages are rendered. */
export function PageStack({ pdfPages, view, review }: Props): VNode {
  const scrollContainer = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scrollContainer);
  const [zoom, rotation, scrollTarget] = [view.zoom.value, view.rotation.value, view.scrollTarget.value];
  const pageWidth = Math.round(Math.max(0, viewport.width - 2 * PAGE_GAP_PX) * zoom);
  const layout = useMemo(() => new StackLayout(pdfPages, pageWidth, rotation), [pdfPages, pageWidth, rotation]);
  const highlight = review?.highlight;

  const scroller = useRef<StackScroller>(null);
  useLayoutEffect(() => {
    if (pageWidth === 0) return;
    scroller.current = new StackScroller(scrollContainer.current as HTMLElement, layout, view.anchor);
    scroller.current.restoreAnchor();
  }, [layout]);
  useLayoutEffect(() => {
    if (!scrollTarget || !scroller.current) return;
    scroller.current.scrollToLocation(scrollTarget);
    view.scrollTarget.value = undefined;
  }, [scrollTarget, layout]);

  function changeLayout(newZoom: number, newRotation: Rotation): void {
    scroller.current?.anchorIfVisible(highlight);
    view.zoom.value = newZoom;
    view.rotation.value = newRotation;
  }

  function goToPage(page: number): void {
    scroller.current?.scrollToPage(page);
    review?.selectFirstOnPage(page);
  }

  /** An arrow key moves the selection if it is visible, and otherwise selects the first visible item. */
  function onKeyDown(event: KeyboardEvent): void {
    const direction = getArrowDirection(event.key, rotation);
    if (!review || !direction || event.altKey || event.target !== event.currentTarget) return;
    const getTargets = (page: number): Target[] => listTargets(review.getPageItems(page));
    const target =
      highlight && scroller.current?.isVisible(highlight)
        ? findNextTarget(getTargets, pdfPages.length, highlight, direction)
        : getTargets(view.currentPage.value).find(({ location }) => scroller.current?.isVisible(location));
    if (!target) return;
    event.preventDefault();
    review.reveal(target);
  }

  return (
    <>
      <PageToolbar
        page={view.currentPage.value}
        pageCount={pdfPages.length}
        zoom={zoom}
        onGoTo={goToPage}
        onRotate={() => changeLayout(zoom, ((rotation + 90) % 360) as Rotation)}
        onZoom={(newZoom) => changeLayout(newZoom, rotation)}
      />
      <section
        ref={scrollContainer}
        class="pages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable.
        tabIndex={0}
        aria-label={messages.value.pages}
        onScroll={() => scroller.current?.updateAnchor()}
        onKeyDown={onKeyDown}
      >
        <div style={toPixelStyle(layout.size)}>
          {pageWidth > 0 &&
            getVisibleIndexes(layout.offsets, viewport, viewport.height / 2).map((index) => {
              const rectangle = layout.getPageRectangle(index + 1);
              return (
                <div key={index} class="page" style={{ ...toPixelStyle(rectangle), rotate: `${rotation}deg` }}>
                  <PageView
                    pageNumber={index + 1}
                    pdfPage={pdfPages[index] as PdfPage}
                    width={rectangle.width}
                    review={review}
                    highlight={highlight?.page === index + 1 ? highlight : undefined}
                  />
                </div>
              );
            })}
        </div>
      </section>
    </>
  );
}

const toPixelStyle = (lengths: object): Record<string, string> =>
  Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
