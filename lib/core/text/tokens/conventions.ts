export const DECIMAL_SEPARATORS = ['.', ','] as const;
export type DecimalSeparator = (typeof DECIMAL_SEPARATORS)[number];
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** Number and date conventions of a column or document. Unknown conventions are undefined. */
export interface Conventions {
  readonly decimal?: DecimalSeparator | undefined;
  readonly order?: DateOrder | undefined;
  /** Order of dot-separated dates. */
  readonly dottedOrder?: DateOrder | undefined;
}

/** A cell's value, with the Excel number format that reproduces its printed form. */
export type Value =
  | { readonly type: 'number'; readonly value: number; readonly format: string }
  | { readonly type: 'date'; readonly value: string; readonly format: string };

export const getOtherSeparator = (separator: DecimalSeparator): DecimalSeparator => (separator === '.' ? ',' : '.');

export const getOtherOrder = (order: DateOrder): DateOrder => (order === 'day-first' ? 'month-first' : 'day-first');

/** Returns the conventions of `locale`. For a year-first locale, `order` is undefined. */
export function getLocaleConventions(locale: string): Conventions {
  const sampleNumber = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(0.5);
  const [firstDatePart] = new Intl.DateTimeFormat(locale, { dateStyle: 'short' }).formatToParts(0);
  return {
    decimal: sampleNumber.includes(',') ? ',' : '.',
    order: firstDatePart?.type === 'day' || firstDatePart?.type === 'month' ? `${firstDatePart.type}-first` : undefined,
  };
}

/**
 * Returns the likely conventions of `language`. English uses both date orders, and Spanish both decimal separators.
 * Swiss German and French use a decimal point, but then neither point nor comma as thousands separator.
 */
export function getLanguageConventions(language: string | undefined): Conventions {
  switch (language) {
    case 'de':
    case 'fr':
      return { decimal: ',', order: 'day-first' };
    case 'es':
      return { order: 'day-first' };
    case 'en':
    case 'zh':
      return { decimal: '.' };
    default:
      return {};
  }
}
