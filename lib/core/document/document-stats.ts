import { SheetliftError } from '../model/errors.ts';
import type { Page } from '../model/page.ts';
import type { Warning } from '../model/result.ts';

/** Number of characters that suffices for language detection. */
const MIN_SAMPLE_LENGTH = 20_000;
/** Characters sampled from one page. The limit keeps an abstract in another language from determining the result. */
const MAX_SAMPLE_LENGTH_PER_PAGE = 4_000;

/** The warnings of a page that was drawn without an error, but that shows text which was not read. */
const UNREAD_TEXT_CODES: readonly Warning['code'][] = ['no-text-layer', 'unreadable-text'];

/** Accumulates the warnings, the completeness flag and a language sample of a document, page by page. */
export class DocumentStats {
  readonly warnings: Warning[] = [];
  readonly ocrPages: number[] = [];
  hasRecognizedCells = false;
  complete = true;
  languageSample = '';
  private hasReadableText = false;

  addPage(page: Page): void {
    this.warnings.push(...page.warnings);
    if (page.ocr) this.ocrPages.push(page.number);
    this.hasRecognizedCells ||= page.tables.some(({ cells }) => cells.some((cell) => cell.confidence !== undefined));
    this.complete &&= page.complete && !page.warnings.some(({ code }) => UNREAD_TEXT_CODES.includes(code));
    if (this.hasReadableText && this.languageSample.length >= MIN_SAMPLE_LENGTH) return;
    const text = [...page.lines, ...page.tables.flatMap((table) => table.cells)].map((item) => item.text).join(' ');
    const hasUnreadableText = page.warnings.some((warning) => warning.code === 'unreadable-text');
    this.hasReadableText ||= page.fields.length > 0 || (hasUnreadableText ? isMostlyLegible(text) : /\S/.test(text));
    this.languageSample += ` ${text.slice(0, MAX_SAMPLE_LENGTH_PER_PAGE)}`;
  }

  /**
   * Throws a `SheetliftError` that names `fileName` if no page had readable text, since the workbook would be empty.
   */
  assertReadableText(fileName: string): void {
    if (this.hasReadableText) return;
    const hasWarning = (code: string): boolean => this.warnings.some((warning) => warning.code === code);
    if (hasWarning('resource-limit')) {
      const remedy = 'Print it to a new PDF, which is often simpler, and convert that.';
      throw new SheetliftError(
        'resource-limit',
        `${fileName} has no page that could be read in the time and memory allowed. ${remedy}`,
      );
    }
    if (hasWarning('damaged') || hasWarning('internal')) {
      throw new SheetliftError('damaged', `${fileName} is damaged: none of its text could be read. Get a new copy.`);
    }
    const cause = hasWarning('unreadable-text')
      ? 'its fonts do not say which characters they show'
      : 'its pages are pictures, or blank';
    const remedy = 'If it shows printed text, set the option "ocr" to "auto" or "force".';
    throw new SheetliftError('no-text-layer', `${fileName} has no readable text: ${cause}. ${remedy}`);
  }
}

function isMostlyLegible(text: string): boolean {
  const nonSpaceText = text.replace(/\s/g, '');
  return nonSpaceText.replace(/[^\p{L}\p{N}]/gu, '').length > nonSpaceText.length / 2;
}
