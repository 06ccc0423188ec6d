/**
 * The words for one topic of a statement or an invoice, by language. Each entry is a regular expression source in lower
 * case and without accents or capturing groups. Within an entry a longer alternative comes before its prefix.
 */
export interface Keywords {
  readonly en: string;
  readonly de?: string;
  readonly fr?: string;
  readonly es?: string;
  readonly it?: string;
  readonly nl?: string;
  readonly pt?: string;
  /** Words of further languages, which are only partly covered. */
  readonly other?: string;
}
