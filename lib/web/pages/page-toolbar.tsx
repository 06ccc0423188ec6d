import type { VNode } from 'preact';
import { Button } from '../controls/button.tsx';
import { messages } from '../preferences.ts';
import { OUTLINE_KINDS, outlineVisibility } from './outlines.tsx';

/** Zoom factors. At 1, a page fills the width of the pane. */
const ZOOM_LEVELS = [0.5, 0.75, 1, 1.5, 2, 3];

interface Props {
  readonly page: number;
  readonly pageCount: number;
  readonly zoom: number;
  readonly onGoTo: (page: number) => void;
  readonly onZoom: (zoom: number) => void;
  readonly onRotate: () => void;
}

export function PageToolbar({ page, pageCount, zoom, onGoTo, onZoom, onRotate }: Props): VNode {
  const { lang, ofPages, zoomIn, zoomOut, fitWidth, outlineKinds } = messages.value;
  const [previousZoom, nextZoom] = [
    ZOOM_LEVELS.findLast((step) => step < zoom),
    ZOOM_LEVELS.find((step) => step > zoom),
  ];
  const percent = zoom.toLocaleString(lang, { style: 'percent' });
  return (
    <div class="page-tools">
      <label class="page-number">
        <input
          inputMode="numeric"
          aria-label={messages.value.page}
          value={page}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onChange={({ currentTarget }) => {
            const requestedPage = Math.max(1, Math.min(pageCount, Number.parseInt(currentTarget.value, 10) || page));
            currentTarget.value = String(requestedPage);
            onGoTo(requestedPage);
          }}
        />
        {ofPages(pageCount)}
      </label>
      <div class="zoom">
        <Button
          variant="quiet"
          icon="minus"
          label={zoomOut}
          repeatable
          disabled={!previousZoom}
          onClick={() => onZoom(previousZoom ?? zoom)}
        />
        <Button variant="quiet" label={`${percent}. ${fitWidth}`} onClick={() => onZoom(1)}>
          {percent}
        </Button>
        <Button
          variant="quiet"
          icon="plus"
          label={zoomIn}
          repeatable
          disabled={!nextZoom}
          onClick={() => onZoom(nextZoom ?? zoom)}
        />
        <Button variant="quiet" icon="rotate" label={messages.value.rotate} repeatable onClick={onRotate} />
      </div>
      <fieldset class="legend" aria-label={messages.value.outlined}>
        {OUTLINE_KINDS.map((kind) => (
          <label key={kind} data-kind={kind} title={outlineKinds[kind]}>
            <input
              type="checkbox"
              checked={outlineVisibility.value[kind]}
              onChange={({ currentTarget: { checked } }) =>
                (outlineVisibility.value = { ...outlineVisibility.value, [kind]: checked })
              }
            />
            <span>{outlineKinds[kind]}</span>
          </label>
        ))}
      </fieldset>
    </div>
  );
}
