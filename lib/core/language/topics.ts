/** Each entry is a lower-case regular expression source. */
type PatternList = readonly string[];

interface TableWords {
  /** Starts a table caption, before its number. */
  readonly tableLabel: PatternList;
  /** Points from a sentence to the table that follows. */
  readonly tableReference: PatternList;
  /** Starts a sentence that introduces a table, before the table's subject. */
  readonly tableLeadIn: PatternList;
  /** Accompanies the dates in a reporting period. */
  readonly periodWord: PatternList;
  /** Ends the name of a company. */
  readonly legalForm: PatternList;
  /** Follows the name of a company in consolidated statements. */
  readonly subsidiaries: PatternList;
  /** Starts a figure caption. */
  readonly figureLabel: PatternList;
  /** Starts a note below a table, before a colon. */
  readonly noteLabel: PatternList;
  /** States the unit of a table's numbers. */
  readonly unitPhrase: PatternList;
  /** Header of the page-number column in a table of contents. */
  readonly pageHeading: PatternList;
  /** Never ends a label, so a line that ends with it continues on the next line. */
  readonly connective: PatternList;
}

export interface JoinWords {
  /** Marks a table or title as continued from or on another page. */
  readonly continued: PatternList;
  /** Refers to the other page in a continuation marker. */
  readonly otherPage: PatternList;
  /** Precedes a page number. */
  readonly pageWord: PatternList;
  /** Separates the page number from the page count. */
  readonly pageOf: PatternList;
  /** Labels a sum that is carried forward across a page break. */
  readonly carried: PatternList;
  /** Ignorable word in the label of a carried-forward sum. */
  readonly carriedFiller: PatternList;
  /** Labels either a carried-forward sum or a data row, such as "Report" and "Van". */
  readonly maybeCarried: PatternList;
  /** Labels a sum after which the table continues. */
  readonly subtotal: PatternList;
  /** Labels a sum that ends a table. */
  readonly grandTotal: PatternList;
}

interface ValueWords {
  /** January to December, in that order. */
  readonly monthNames: PatternList;
  /** Ends the header of an identifier column, as in "Invoice no.". */
  readonly identifierEnding: PatternList;
  /** Starts the header of an identifier column, as in "Code postal". */
  readonly identifierOpening: PatternList;
  /** Ends the header of either an identifier column or an amount column, as in "Savings account". */
  readonly ledgerEnding: PatternList;
  /** After another word, ends the header of an identifier column. Alone, it may denote a count or a sequence number. */
  readonly numberNoun: PatternList;
  /** Marks a header as a quantity despite an identifier word, as in "Sales by postcode". */
  readonly quantityHeading: PatternList;
  /** Header of times or dates, which may resemble decimal numbers. */
  readonly timeHeading: PatternList;
  /** Header of footnote references. */
  readonly footnotesHeading: PatternList;
  /** Header of birth dates, whose century cannot be inferred from a two-digit year. */
  readonly birthHeading: PatternList;
  /** Statistic that is printed in brackets without being negative. */
  readonly bracketedStatistic: PatternList;
  /** Abbreviation of such a statistic. Unambiguous only in a column header. */
  readonly statisticHeading: PatternList;
  /** Starts the label of a row that annotates the row above it, and is no operand of a total. */
  readonly annotationLabel: PatternList;
  /** Starts the label of an amount that is subtracted. */
  readonly deductionLabel: PatternList;
  /** Labels a quantity that is usually a percentage. */
  readonly rateLabel: PatternList;
  /** Labels a quantity that is no percentage, although it may be listed among percentages. */
  readonly countLabel: PatternList;
  /** Labels a quantity that has no meaningful sum. */
  readonly averageLabel: PatternList;
  /** Follows a quantity in prose, but never a section number. */
  readonly magnitude: PatternList;
}

export interface FormWords {
  /** Frequent word, used for language detection. */
  readonly common: PatternList;
  /** Function word that links the words of a phrase. */
  readonly linking: PatternList;
  /** Abbreviation whose period does not end a sentence. */
  readonly abbreviation: PatternList;
  /** Occurs in a form's title. */
  readonly formName: PatternList;
  /** Starts a question. */
  readonly questionLead: PatternList;
  /** Introduces a list. */
  readonly announcing: PatternList;
  /** Precedes a section number. */
  readonly partWord: PatternList;
  /** Prompts for a name or a location. */
  readonly nameOrPlace: PatternList;
  /** Common input label. */
  readonly usualCaption: PatternList;
  /** Precedes a line number. */
  readonly lineWord: PatternList;
  /** Joins two options or labels. */
  readonly conjunction: PatternList;
  readonly yesWord: PatternList;
  readonly noWord: PatternList;
  /** Prompts to select a checkbox. */
  readonly ticking: PatternList;
  /** Occurs in fill-in instructions. */
  readonly instruction: PatternList;
  /** Starts a hint. */
  readonly noteLead: PatternList;
  /** Heading of a form's instructions. */
  readonly notesHeading: PatternList;
  /** Marks a declaration or a legal notice, which is not a hint. */
  readonly declaration: PatternList;
  /** Starts the condition under which a field applies. */
  readonly condition: PatternList;
  /** Marks a field as required. */
  readonly mandatory: PatternList;
  /** Marks a field as optional. */
  readonly voluntary: PatternList;
  /** Prompts for a signature. */
  readonly signing: PatternList;
  /** Prompts for a date. */
  readonly dating: PatternList;
  /** Prompts for the start or end of a period. */
  readonly untilOrSince: PatternList;
  /** Labels one component of a date. */
  readonly datePart: PatternList;
  /** Prompts for an amount or a count. */
  readonly quantity: PatternList;
  /** Prompts for a numeric identifier. */
  readonly identifying: PatternList;
  readonly currencyName: PatternList;
  /** Unit that follows a count, and is not a label. */
  readonly counter: PatternList;
  /** Labels a box for a photograph. */
  readonly photograph: PatternList;
  /** Labels a box for official use. */
  readonly officeUse: PatternList;
  /** Starts a heading that states who completes a section. */
  readonly filledInBy: PatternList;
  /** Refers to checkboxes by printing the checkbox symbol. */
  readonly boxMentioned: PatternList;
}

interface RecordWords {
  /** Complete label of a row that states a balance and is not a transaction. */
  readonly balanceRow: PatternList;
  /** Complete label of a row that is always a total. */
  readonly totalRow: PatternList;
  /** May follow the word for "total" in a total row, as in "Total deposits". */
  readonly sumOf: PatternList;
  /** Marks an amount as a debit, in a separate column. */
  readonly debitMark: PatternList;
  /** Marks an amount as a credit, in a separate column. */
  readonly creditMark: PatternList;
  /** Separates the two dates of a period. */
  readonly periodLink: PatternList;
  /** Labels a document's issue date. */
  readonly dateline: PatternList;
  /** Unit that may follow a number without scaling it. */
  readonly measure: PatternList;
  /** Boolean true, in addition to `yesWord`. */
  readonly trueWord: PatternList;
  /** Boolean false, in addition to `noWord`. */
  readonly falseWord: PatternList;
  /** May precede a date. */
  readonly weekday: PatternList;
}

/** The word patterns of one language, by topic. */
export interface LanguageVocabulary extends TableWords, JoinWords, ValueWords, FormWords, RecordWords {}
