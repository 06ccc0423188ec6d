/// <reference types="emscripten" />
import { readFile } from 'node:fs/promises';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { createLazy } from '../../core/collections/lazy.ts';
import { type Box, getHeight, getWidth, type Size } from '../../core/geometry/box.ts';
import { ASSET_PATHS } from './assets.ts';
import type { GreyImage } from './image/grey-image.ts';

export interface Renderer extends Disposable {
  /** Renders `region` of a page, in points on the page as displayed, at `scale` pixels per point. */
  render(page: Size & { readonly number: number }, region: Box, scale: number): GreyImage;
}

export class RenderError extends Error {}

/** `FPDFBitmap_Gray` */
const GREY_FORMAT = 1;
/** `FPDF_ANNOT` */
const RENDER_ANNOTATIONS = 1;
const OPAQUE_WHITE = 0xffffffff;

const loadPdfium = createLazy(async (): Promise<WrappedPdfiumModule> => {
  const library = await init({ wasmBinary: new Uint8Array(await readFile(ASSET_PATHS.renderer)).buffer });
  library.PDFiumExt_Init();
  return library;
});

/** Opens the PDF `bytes` with PDFium. A scan is often several images and masks, so only its rendering shows it whole. */
export async function openRenderer(bytes: Uint8Array, password = ''): Promise<Renderer> {
  const library = await loadPdfium();
  const { malloc, free } = library.pdfium.wasmExports;
  const fileAddress = malloc(bytes.length);
  library.pdfium.HEAPU8.set(bytes, fileAddress);
  // One password applies to a whole directory, in which other files may be encrypted with an empty password.
  const document =
    library.FPDF_LoadMemDocument(fileAddress, bytes.length, password) ||
    library.FPDF_LoadMemDocument(fileAddress, bytes.length, '');
  return {
    render(page, region, scale) {
      const toPixels = (points: number): number => Math.round(points * scale);
      const [width, height] = [Math.max(1, toPixels(getWidth(region))), Math.max(1, toPixels(getHeight(region)))];
      const pageHandle = document && library.FPDF_LoadPage(document, page.number - 1);
      if (!pageHandle) throw new RenderError(`PDFium cannot load page ${page.number}.`);
      const address = malloc(width * height);
      const bitmap = library.FPDFBitmap_CreateEx(width, height, GREY_FORMAT, address, width);
      library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, OPAQUE_WHITE);
      library.FPDF_RenderPageBitmap(
        bitmap,
        pageHandle,
        -toPixels(region.left),
        -toPixels(region.top),
        toPixels(page.width),
        toPixels(page.height),
        0,
        RENDER_ANNOTATIONS,
      );
      const pixels = library.pdfium.HEAPU8.slice(address, address + width * height);
      library.FPDFBitmap_Destroy(bitmap);
      library.FPDF_ClosePage(pageHandle);
      free(address);
      return { pixels, width, height };
    },
    [Symbol.dispose]() {
      library.FPDF_CloseDocument(document);
      free(fileAddress);
    },
  };
}
