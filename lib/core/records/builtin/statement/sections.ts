import { NOTICE, SECTION_WORDS } from '../../../language/statement-words.ts';
import { buildAlternation, KeywordMatcher } from '../rows/keywords.ts';
import { getSpanKey, getWordAt, type PrintedRow } from '../rows/printed-row.ts';
import type { Header } from './header.ts';
import type { Block, Section } from './items.ts';

const SECTION_MATCHER = new KeywordMatcher({
  ...SECTION_WORDS,
  ignored: buildAlternation(SECTION_WORDS.ignored, NOTICE),
});

const MAX_HEADING_WORD_COUNT = 8;
/** A heading applies to a list that starts within this many rows. */
const MAX_ROW_COUNT_TO_LIST = 3;
/** A bold or large heading may be followed by a paragraph, and applies to a list within this many rows. */
const MAX_ROW_COUNT_FROM_EMPHASIZED = 7;
/** A row in a font this many times the size of the list's is emphasized. */
const MIN_EMPHASIZED_SIZE_RATIO = 1.12;

/** Returns what the words of `key`, a heading or a description, say about the sign of an amount. */
export function classifyText(key: string): Section | undefined {
  const topics = SECTION_MATCHER.findTopics(key);
  if (topics.has('excluded')) return 'excluded';
  if (topics.has('credit') && topics.has('debit')) return 'mixed';
  return (['credit', 'debit', 'payment', 'interest', 'mixed'] as const).find((topic) => topics.has(topic));
}

/** Returns the first phrase of `row` without its remark in brackets, if it is short enough for a heading. */
export function getHeadingKey(row: PrintedRow): string | undefined {
  const phrase = row.phrases.find((span) => /[a-z]{2}/.test(getSpanKey(row, span)));
  if (!phrase || row.numbers.some(({ isMoney, start }) => isMoney && start < phrase.end)) return undefined;
  const nextPhrase = row.phrases.find(({ start }) => start > phrase.end);
  if (nextPhrase && /^\W*[\d.,]+[.,]\d+\W*$/.test(getSpanKey(row, nextPhrase))) return undefined;
  // Monospaced statements space the letters of a heading.
  const key = getSpanKey(row, phrase)
    .replace(/\(.*/, '')
    .replace(/(?<=\b[a-z]) (?=[a-z]\b)/g, '');
  return (key.match(/[a-z]+/g)?.length ?? 0) <= MAX_HEADING_WORD_COUNT ? key : undefined;
}

export function isEmphasized(row: PrintedRow, listSize: number): boolean {
  const { bold, size } = getWordAt(row, row.phrases[0]?.start ?? 0);
  return bold || size > MIN_EMPHASIZED_SIZE_RATIO * listSize;
}

interface Heading {
  readonly section: Section | undefined;
  readonly isEmphasized: boolean;
  /** Number of further rows within which a list must start. */
  remainingRowCount: number;
}

/** Follows the headings, headers and totals of a statement, and tells to which block an entry belongs. */
export class SectionTracker {
  #block: Block = { id: 0, section: undefined, isStale: false };
  #heading: Heading | undefined;
  #headerRoles = '';
  #isAfterTotal = false;
  /** Number of further rows within which a list counts as introduced by the last header. */
  #headerRowCount = 0;

  /** Takes a row of text that is not part of an entry. */
  addText(row: PrintedRow, listSize: number): void {
    this.#headerRowCount--;
    if (this.#heading && --this.#heading.remainingRowCount < 0) this.#heading = undefined;
    const key = getHeadingKey(row);
    if (!key) return;
    const heading = { section: classifyText(key), isEmphasized: isEmphasized(row, listSize) };
    const getRank = (other: Omit<Heading, 'remainingRowCount'> | undefined): number =>
      other ? (other.section ? 2 : 0) + (other.isEmphasized ? 1 : 0) : 0;
    if (getRank(heading) === 0 || getRank(heading) < getRank(this.#heading)) return;
    this.#heading = {
      ...heading,
      remainingRowCount:
        heading.isEmphasized && heading.section !== 'excluded' ? MAX_ROW_COUNT_FROM_EMPHASIZED : MAX_ROW_COUNT_TO_LIST,
    };
  }

  addHeader({ cells, listsBalances }: Header): void {
    const roles = [...new Set(cells.map(({ role }) => role))].join();
    const section = listsBalances ? 'excluded' : this.#heading?.section;
    if (section || roles !== this.#headerRoles) this.#startBlock(section, false);
    else this.#applyHeading();
    this.#headerRoles = roles;
    this.#headerRowCount = MAX_ROW_COUNT_TO_LIST;
  }

  addTotal(): void {
    this.#isAfterTotal = true;
    this.#heading = undefined;
  }

  /** Returns the block of the next entry, and whether a heading or a header directly precedes it. */
  enterList(): { block: Block; isIntroduced: boolean } {
    const isIntroduced = this.#heading?.section !== undefined || this.#headerRowCount >= 0;
    this.#applyHeading();
    this.#headerRowCount = -1;
    return { block: this.#block, isIntroduced };
  }

  /** True if no row has come since the last header. */
  get isAfterHeader(): boolean {
    return this.#headerRowCount === MAX_ROW_COUNT_TO_LIST;
  }

  #applyHeading(): void {
    const { section } = this.#block;
    if (this.#heading?.section) this.#startBlock(this.#heading.section, false);
    else if (this.#heading || this.#isAfterTotal) this.#startBlock(section === 'excluded' ? undefined : section, true);
  }

  #startBlock(section: Section | undefined, isStale: boolean): void {
    this.#block = { id: this.#block.id + 1, section, isStale };
    this.#heading = undefined;
    this.#isAfterTotal = false;
  }
}
