import type { FieldType, TemplateField } from '../model/template.ts';
import { SUPERSCRIPT } from '../text/superscripts.ts';

/** A match between a printed label and a field of the template. */
export interface LabelMatch {
  readonly field: string;
  readonly type: FieldType;
  /** The template's label. */
  readonly label: string;
  readonly minus: boolean;
  /**
   * Lower is better: 0 if the label also includes the parent heading, and higher the more of the printed text was
   * removed to match.
   */
  readonly matchLevel: number;
  /** Index of `label` in the field's `labels` or `minus`. */
  readonly labelIndex: number;
}

/** `matchLevel` of a label that equals the whole printed text. */
export const EXACT_MATCH_LEVEL = 1;
/** `matchLevel` of a label that is printed next to its translation. */
export const TRANSLATION_MATCH_LEVEL = 4;

export const compareMatches = (a: LabelMatch, b: LabelMatch): number =>
  a.matchLevel - b.matchLevel || a.labelIndex - b.labelIndex;

/**
 * Keeps the `items` with the lowest `matchLevel` for each label. If "Amount" is printed, "Amount (foreign)" is a
 * different field, even if only the latter has a value.
 */
export const filterBestMatches = <T extends { readonly match: LabelMatch }>(items: readonly T[]): T[] => {
  const minLevelByLabel = new Map<string, number>();
  for (const { match } of items)
    minLevelByLabel.set(match.label, Math.min(match.matchLevel, minLevelByLabel.get(match.label) ?? Infinity));
  return items.filter(({ match }) => match.matchLevel === minLevelByLabel.get(match.label));
};

/** In characters. Longer text is prose. */
export const MAX_LABEL_LENGTH = 250;

/** Returns a comparison key for `text` that ignores case, spacing, line breaks and punctuation. */
export const getLabelKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{M}\p{N}\p{S}%#]+/gu, '');

/** The superscript of `m²` is not a footnote mark. */
const TRAILING_MARKS = new RegExp(`(?:[\\s:：*†]|(?<!\\b[ck]?m)${SUPERSCRIPT})+$`);
const NUMBERING = /^(?:\d{1,3}(?:\.\d{1,2})*[a-z]?(?:[.)、]\s*|\s+)|\(?[a-z]\)\s*|[一二三四五六七八九十]+、|[•·*]\s*)/i;
const PARENTHETICAL = /[(（[][^()（）[\]]*[)）\]]/g;
const UNIT = /[\s,/]+(?:(?:in|en)\s+)?(?:[\p{Sc}%]|EUR|Euro|USD|GBP|CHF|HKD|CNY|RMB|元)$/u;
/** Two languages are separated by a slash between spaces, or by a change of script. */
const LANGUAGE_SEPARATOR =
  /\s[/|]\s|(?<=\p{sc=Latin}[^\p{L}]*)(?=\p{sc=Han})|(?<=\p{sc=Han}[^\p{L}]*)(?=\p{sc=Latin})/u;

export const stripTrailingMarks = (text: string): string => text.replace(TRAILING_MARKS, '');

/** Removes the numbering, footnote mark and trailing colon from the label `text`. */
export const stripNumberingAndMarks = (text: string): string => stripTrailingMarks(text.replace(NUMBERING, '')).trim();

/** Returns the words before the first colon of `text`. The colons of `12:30` and `https://` do not end a label. */
export const getTextBeforeColon = (text: string): string | undefined =>
  /^(\p{L}[^:：]*?)\s?(?:：|:(?:\s|$))/u.exec(text)?.[1];

const stripQualifiers = (text: string): string =>
  stripNumberingAndMarks(text.replace(PARENTHETICAL, ' ')).replace(UNIT, '');

/** Returns the label `text` in its first language, without numbering, marks, parentheticals and unit. */
export const getShortLabel = (text: string): string =>
  stripQualifiers(stripQualifiers(text).split(LANGUAGE_SEPARATOR)[0] ?? '');

/**
 * Returns the variants of the label `text` by ascending match level, from the whole text to its individual languages.
 */
function getLabelVariants(text: string): string[][] {
  const stripped = stripQualifiers(text);
  const languages = stripped.split(LANGUAGE_SEPARATOR);
  return [
    [text],
    [stripNumberingAndMarks(text)],
    [stripped],
    languages.length > 1 ? languages.map(stripQualifiers) : [],
  ];
}

const LAST_WORD = /(?:\p{sc=Han}{1,2}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+)(?=[^\p{L}\p{N}]*$)/u;

/** Finds the template fields whose labels match a printed text. */
export class LabelMatcher {
  readonly #entriesByKey = new Map<string, Omit<LabelMatch, 'matchLevel'>[]>();
  readonly #keys: string[];
  /** The last word of each label. The other words may come from a parent heading. */
  readonly #lastWords = new Set<string>();

  constructor(fields: readonly (readonly [string, TemplateField])[]) {
    for (const [field, { labels = [], minus = [], type = 'text' }] of fields) {
      for (const list of [labels, minus]) {
        for (const [labelIndex, label] of list.entries()) {
          const key = getLabelKey(label);
          const entry = { field, type, label, minus: list === minus, labelIndex };
          this.#lastWords.add(getLabelKey(LAST_WORD.exec(label.normalize())?.[0] ?? label));
          this.#entriesByKey.getOrInsert(key, []).push(entry);
        }
      }
    }
    this.#lastWords.delete('');
    this.#keys = [...this.#entriesByKey.keys()].filter(Boolean);
  }

  /**
   * Returns the matches of `text` at the lowest match level that has any. A label may consist of one of
   * `parentHeadings` followed by `text`.
   */
  match(text: string, parentHeadings: readonly string[] = []): LabelMatch[] {
    if (text.length > MAX_LABEL_LENGTH || !this.canMatch(text)) return [];
    const variantKeys = getLabelVariants(text).map((texts) => texts.map(getLabelKey).filter(Boolean));
    const headingKeys = parentHeadings
      .flatMap((heading) => getLabelVariants(heading).flat().map(getLabelKey))
      .filter(Boolean);
    const qualifiedKeys = headingKeys.flatMap((heading) => variantKeys.flat().map((key) => heading + key));
    for (const [matchLevel, keys] of [qualifiedKeys, ...variantKeys].entries()) {
      const entries = [...new Set(keys)].flatMap((key) => this.#entriesByKey.get(key) ?? []);
      if (entries.length > 0) return entries.map((entry) => ({ ...entry, matchLevel }));
    }
    return this.#matchBilingual(getLabelKey(stripQualifiers(text)), variantKeys.length + 1);
  }

  /** Returns the fields with an empty label, which selects a first column without a header cell. */
  matchEmptyHeader(): LabelMatch[] {
    return (this.#entriesByKey.get('') ?? []).map((entry) => ({ ...entry, matchLevel: EXACT_MATCH_LEVEL }));
  }

  /** Cheap pre-filter: returns false if `text` contains the last word of no label. */
  canMatch(text: string): boolean {
    const key = getLabelKey(text);
    for (const lastWord of this.#lastWords) if (key.includes(lastWord)) return true;
    return false;
  }

  /** Matches a `key` that concatenates two labels of the same field, as "Datum Date" does. */
  #matchBilingual(key: string, matchLevel: number): LabelMatch[] {
    return this.#keys.flatMap((firstKey) => {
      const remainderEntries = key.startsWith(firstKey) && this.#entriesByKey.get(key.slice(firstKey.length));
      if (!remainderEntries) return [];
      return (this.#entriesByKey.get(firstKey) ?? [])
        .filter((entry) => remainderEntries.some(({ field, minus }) => field === entry.field && minus === entry.minus))
        .map((entry) => ({ ...entry, matchLevel }));
    });
  }
}
