import { GlobalWorkerOptions, getDocument, type PDFPageProxy, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Size } from '../../core/geometry/box.ts';
import { getPasswordEncodings } from '../../core/text/password-encodings.ts';

const getAssetUrl = (path: string): string => new URL(`pdfjs/${path}`, document.baseURI).href;

GlobalWorkerOptions.workerSrc = getAssetUrl('pdf.worker.min.mjs');
// Rendering also runs in a worker, so that it does not block scrolling.
GlobalWorkerOptions.rendererSrc = getAssetUrl('pdf.renderer.min.mjs');

/** Some browsers leave a larger canvas blank. */
const MAX_CANVAS_PIXELS = 2 ** 24;
/** At a lower pixel ratio, font hinting distorts small text until a 9 looks like a 0. */
const MIN_PIXEL_RATIO = 2;

/** A page as displayed: cropped, rotated and measured in points, like the boxes of a result. */
export interface PdfPage extends Size {
  /** Renders the page on a new canvas, for display at `displayWidth` CSS pixels. `signal` cancels the rendering. */
  render(displayWidth: number, signal: AbortSignal): Promise<HTMLCanvasElement>;
  /** Releases the resources that rendering has cached. */
  release(): void;
}

/** Returns the pages of `file`. The document stays open until `signal` is aborted. */
export async function openPdf(file: File, password: string | undefined, signal: AbortSignal): Promise<PdfPage[]> {
  const data = await file.arrayBuffer();
  signal.throwIfAborted();
  const task = getDocument({
    data,
    cMapUrl: getAssetUrl('cmaps/'),
    iccUrl: getAssetUrl('iccs/'),
    standardFontDataUrl: getAssetUrl('standard_fonts/'),
    wasmUrl: getAssetUrl('wasm/'),
    verbosity: VerbosityLevel.ERRORS,
  });
  const passwords = password ? getPasswordEncodings(password) : [];
  task.onPassword = (tryPassword: (password: string | Error) => void) =>
    tryPassword(passwords.shift() ?? new Error('The password does not open the PDF.'));
  signal.addEventListener('abort', () => void task.destroy());
  const pdf = await task.promise;
  return Promise.all(
    Array.from({ length: pdf.numPages }, (_, index) =>
      pdf.getPage(index + 1).then(createPdfPage, createPlaceholderPage),
    ),
  );
}

function createPdfPage(page: PDFPageProxy): PdfPage {
  const { width, height } = page.getViewport({ scale: 1 });
  return {
    width,
    height,
    render: async (displayWidth, signal) => {
      const viewport = page.getViewport({
        scale: Math.min(
          (displayWidth * Math.max(MIN_PIXEL_RATIO, devicePixelRatio)) / width,
          Math.sqrt(MAX_CANVAS_PIXELS / (width * height)),
        ),
      });
      const canvas = document.createElement('canvas');
      [canvas.width, canvas.height] = [Math.round(viewport.width), Math.round(viewport.height)];
      const task = page.render({ canvas, viewport });
      signal.addEventListener('abort', () => task.cancel());
      await task.promise;
      return scaleCanvasDown(canvas, displayWidth * devicePixelRatio);
    },
    release: () => page.cleanup(),
  };
}

/** Scales `canvas` down to `width` pixels once. Otherwise the browser would scale it in every frame while scrolling. */
function scaleCanvasDown(canvas: HTMLCanvasElement, width: number): HTMLCanvasElement {
  if (canvas.width <= Math.ceil(width)) return canvas;
  const scaledCanvas = document.createElement('canvas');
  [scaledCanvas.width, scaledCanvas.height] = [Math.round(width), Math.round((canvas.height * width) / canvas.width)];
  scaledCanvas.getContext('2d')?.drawImage(canvas, 0, 0, scaledCanvas.width, scaledCanvas.height);
  return scaledCanvas;
}

/** Returns an A4 placeholder for a damaged page. Rendering it rejects with `error`. */
const createPlaceholderPage = (error: Error): PdfPage => ({
  width: 595,
  height: 842,
  render: () => Promise.reject(error),
  release: () => {},
});
