/** The message for each problem code. It is displayed after the name of the field. */
export const PROBLEMS = {
  missing: { en: 'A required value is missing.', de: 'Ein Pflichtwert fehlt.' },
  conflict: { en: 'Several different values are printed.', de: 'Mehrere verschiedene Werte sind angegeben.' },
  'not-a-number': { en: 'This is not a number.', de: 'Das ist keine Zahl.' },
  'not-a-date': { en: 'This is not a date.', de: 'Das ist kein Datum.' },
  'not-a-boolean': { en: 'This is neither yes nor no.', de: 'Das ist weder ja noch nein.' },
  'ambiguous-number': {
    en: 'The decimal mark is not certain. Name it with --locale, such as en-US or de-DE.',
    de: 'Das Dezimalzeichen ist nicht sicher. Geben Sie es mit --locale an, etwa de-DE oder en-US.',
  },
  'uncertain-number': {
    en: 'OCR is not certain of this value. Compare it with the page.',
    de: 'Die Texterkennung (OCR) ist bei diesem Wert unsicher. Vergleichen Sie ihn mit der Seite.',
  },
  'ambiguous-sign': {
    en: 'Only the credits of this column are marked. List its label under "minus" to make the others negative.',
    de: 'In dieser Spalte sind nur Gutschriften markiert. Nennen Sie sie unter "minus", damit der Rest negativ wird.',
  },
  'ambiguous-date': {
    en: 'The order of day and month is not certain. Name it with --locale, such as en-US or en-GB.',
    de: 'Die Reihenfolge von Tag und Monat ist nicht sicher. Geben Sie sie mit --locale an, etwa de-DE oder en-US.',
  },
  'balance-mismatch': {
    en: 'The previous balance and the transactions since do not give this balance.',
    de: 'Der vorige Saldo und die Buchungen seither ergeben nicht diesen Saldo.',
  },
  'check-failed': { en: 'The amounts do not add up.', de: 'Die Beträge gehen nicht auf.' },
  unverified: {
    en: 'The amounts could not be checked. Compare them with the PDF.',
    de: 'Die Beträge konnten nicht geprüft werden. Vergleichen Sie sie mit dem PDF.',
  },
  'no-century': { en: 'The century is not certain.', de: 'Das Jahrhundert ist nicht sicher.' },
  'no-year': {
    en: 'No year is printed, and the document has no period or date that settles it.',
    de: 'Das Jahr fehlt, und kein Zeitraum oder Datum im Dokument legt es fest.',
  },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** The reason why a text has no value. A custom `parse` function supplies its own `message`. */
export type ParseFailure =
  { readonly problemCode: ProblemCode } | { readonly problemCode: 'parse'; readonly message: string };

export type ParseResult<T = unknown> = { readonly value: T } | ParseFailure;
