import type { Box } from '../../../geometry/box.ts';
import type { BALANCE_WORDS, DOCUMENT_WORDS, SECTION_WORDS } from '../../../language/statement-words.ts';
import type { DateToken } from '../../../text/tokens/date.ts';
import type { CurrencyVote } from '../rows/currency.ts';
import type { SignMark } from '../rows/printed-row.ts';

export interface PrintedDate {
  readonly token: DateToken;
  readonly hasYear: boolean;
}

/** An amount as printed. Its sign depends on conventions that are decided later. */
export interface PrintedAmount {
  /** In minor units. */
  readonly magnitude: number;
  readonly mark: SignMark | undefined;
}

export type Section = Exclude<keyof typeof SECTION_WORDS, 'ignored'>;
export type SignedColumn = 'debit' | 'credit' | 'payment';
/** Which of two columns of amounts without a header. */
export type Side = 'left' | 'right';

/** Consecutive entries under one heading. They may span pages. */
export interface Block {
  readonly id: number;
  readonly section: Section | undefined;
  /** True if a total or an unknown heading came after the heading of `section`. */
  readonly isStale: boolean;
}

/** Why an entry may not be a transaction. */
export type Uncertainty =
  /** It has no date of its own, and continues a list. */
  | 'inherited-date'
  /** It has the word for a total, with either a date or other words. */
  | 'total'
  /** It is outside a list, or resembles a notice or a foreign amount. */
  | 'unlisted'
  /** An earlier entry is the same transaction. */
  | 'repeated'
  | 'excluded-section';

interface Location extends Box {
  readonly page: number;
}

/** A row that may be a transaction. */
export interface Entry extends Location, PrintedAmount {
  readonly kind: 'entry';
  date: PrintedDate | undefined;
  description: string;
  mark: SignMark | undefined;
  readonly currency: string | undefined;
  readonly hasDecimals: boolean;
  /** From the header of its column. */
  readonly column: SignedColumn | undefined;
  readonly side: Side | undefined;
  balance: PrintedAmount | undefined;
  readonly block: Block;
  /** Identifies the entries that are printed without a gap or other text between them. */
  readonly runId: number;
  uncertainty: Uncertainty | undefined;
}

export interface LabelledBalance extends Location, PrintedAmount {
  readonly kind: 'balance';
  readonly role: keyof typeof BALANCE_WORDS;
  readonly date: PrintedDate | undefined;
  readonly isMoney: boolean;
  /** True if it is printed below its label, as in a summary of several accounts. */
  readonly isBelowLabel: boolean;
}

/** What the text outside the lists says about a statement. */
export type Metadata = Pick<Location, 'page' | 'top'> &
  (
    | { readonly kind: 'account'; readonly number: string }
    | { readonly kind: 'period'; readonly start: PrintedDate; readonly end: PrintedDate }
    | { readonly kind: 'date'; readonly date: PrintedDate; readonly isLabelled: boolean }
    | { readonly kind: 'currency'; readonly vote: CurrencyVote }
    | { readonly kind: 'keyword'; readonly topic: keyof typeof DOCUMENT_WORDS; readonly word: string }
  );

/** What is found on the pages of a statement. Items are kept in reading order. */
export type Item = Entry | LabelledBalance | Metadata;

export const filterItems = <Kind extends Item['kind']>(
  items: readonly Item[],
  kind: Kind,
): Extract<Item, { kind: Kind }>[] => items.filter((item): item is Extract<Item, { kind: Kind }> => item.kind === kind);

/** Returns true if `entry` is a transaction unless arithmetic shows otherwise. */
export const isLikely = ({ uncertainty }: Entry): boolean =>
  uncertainty === undefined || uncertainty === 'inherited-date';
