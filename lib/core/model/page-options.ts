import type { Options } from './options.ts';
import type { Overrides } from './overrides.ts';

export const OCR_MODES = ['auto', 'off', 'force'] as const;
export type OcrMode = (typeof OCR_MODES)[number];

/** The options that the page stage depends on. */
export interface PageOptions {
  /** Whether a page keeps its `phrases`, which only the built-in templates read. */
  readonly keepsPhrases?: boolean;
  readonly ocr?: OcrMode | undefined;
  readonly overrides?: Overrides | undefined;
  /** If true, a page that needs OCR is not read, so that the caller can first decide where to run it. */
  readonly defersOcr?: boolean;
}

export const getPageOptions = ({ ocr, overrides, templates = [] }: Options): PageOptions => ({
  ocr,
  overrides,
  keepsPhrases: templates.some((template) => typeof template === 'string'),
});
