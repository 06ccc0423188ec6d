import type { Lang } from '../../core/sheets/messages.ts';

/** One locale for each common number and date format. */
export const LOCALES = [
  'en-US',
  'en-GB',
  'en-IN',
  'de-DE',
  'de-CH',
  'fr-FR',
  'es-ES',
  'es-MX',
  'it-IT',
  'nl-NL',
  'pt-BR',
  'zh-CN',
];

const SAMPLE_NUMBER = 1234567.89;
const SAMPLE_DATE = new Date(2026, 11, 31);

export const getLocaleName = (tag: string, lang: Lang): string =>
  new Intl.DisplayNames(lang, { type: 'language', languageDisplay: 'standard' }).of(tag) ?? tag;

/** Returns the name of locale `tag` in `lang`, with a sample number and date in that locale's format. */
export const describeLocale = (tag: string, lang: Lang): string =>
  `${getLocaleName(tag, lang)} · ${SAMPLE_NUMBER.toLocaleString(tag)} · ${SAMPLE_DATE.toLocaleDateString(tag)}`;
