/** How a country prints amounts and dates. */
export interface Region {
  readonly locale: string;
  readonly currency: string;
  /** `#` stands for the digits. */
  readonly moneyPattern: string;
  readonly fullDatePatterns: readonly string[];
  readonly yearlessDatePatterns: readonly string[];
}

const createRegion = (locale: string, currency: string, moneyPattern: string, full: string, yearless: string) => ({
  locale,
  currency,
  moneyPattern,
  fullDatePatterns: full.split('|'),
  yearlessDatePatterns: yearless.split('|'),
});

export const REGIONS: readonly Region[] = [
  createRegion('en-US', 'USD', '$#', 'MM/DD/YYYY|MM/DD/YY|Mon D, YYYY|Month D, YYYY', 'MM/DD|M/D|Mon DD|MM-DD'),
  createRegion('en-GB', 'GBP', '£#', 'DD/MM/YYYY|DD Mon YY|D Month YYYY', 'DD Mon|D Mon'),
  createRegion('en-IN', 'INR', 'Rs. #', 'DD/MM/YY|DD-MM-YYYY|DD-Mon-YYYY|D Mon YYYY', 'DD-Mon|DD/MM'),
  createRegion('en-CA', 'CAD', '$#', 'YYYY-MM-DD|Month D, YYYY', 'MONDD|Mon D|DD Mon'),
  createRegion('en-AU', 'AUD', '$#', 'DD/MM/YYYY|D Mon YYYY', 'DD Mon|DD MON'),
  createRegion('de-DE', 'EUR', '# €', 'DD.MM.YYYY|DD.MM.YY|D. Month YYYY', 'DD.MM.'),
  createRegion('fr-FR', 'EUR', '# €', 'DD/MM/YYYY|DD.MM.YYYY|D Month YYYY', 'DD.MM|DD/MM'),
  createRegion('es-ES', 'EUR', '# EUR', 'DD/MM/YYYY|DD-MM-YY|D de Month de YYYY', 'DD/MM|DD/MON'),
  createRegion('it-IT', 'EUR', '€ #', 'DD/MM/YYYY|DD.MM.YY|D Month YYYY', 'DD/MM'),
  createRegion('nl-NL', 'EUR', '€ #', 'DD-MM-YYYY|D Month YYYY', 'DD-MM|D Mon'),
  createRegion('pt-BR', 'BRL', 'R$ #', 'DD/MM/YYYY|D de Month de YYYY', 'DD/MM|DD MON'),
];

export const getLanguage = ({ locale }: Region): string => locale.slice(0, 2);

const numberFormats = new Map<string, Intl.NumberFormat>();
const monthFormats = new Map<string, Intl.DateTimeFormat>();

/** Formats the absolute value of `cents`. */
export const formatCents = (cents: number, { locale }: Region): string =>
  numberFormats
    .getOrInsertComputed(locale, () => new Intl.NumberFormat(locale, { minimumFractionDigits: 2 }))
    .format(Math.abs(cents) / 100)
    .replace(/\s/g, ' ');

export const formatMoney = (cents: number, region: Region): string =>
  region.moneyPattern.replace('#', () => formatCents(cents, region));

export const addDays = (date: string, dayCount: number): string =>
  new Date(Date.parse(date) + dayCount * 86_400_000).toISOString().slice(0, 10);

export function formatDate(date: string, pattern: string, { locale }: Region): string {
  const [year, month, day] = date.split('-');
  const getMonthName = (length: 'long' | 'short') =>
    monthFormats
      .getOrInsertComputed(locale + length, () => new Intl.DateTimeFormat(locale, { month: length, timeZone: 'UTC' }))
      .format(Date.parse(date))
      .replace('.', '');
  const parts = {
    YYYY: () => year,
    YY: () => year.slice(2),
    Month: () => getMonthName('long'),
    Mon: () => getMonthName('short'),
    MON: () => getMonthName('short').toUpperCase(),
    MM: () => month,
    M: () => String(Number(month)),
    DD: () => day,
    D: () => String(Number(day)),
  };
  return pattern.replace(new RegExp(Object.keys(parts).join('|'), 'g'), (key) => parts[key]());
}
