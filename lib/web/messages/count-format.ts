import type { Lang } from '../../core/sheets/messages.ts';

interface CountFormatters {
  formatNumber(count: number): string;
  createPluralFormatter(singular: string, plural: string): (count: number) => string;
}

export function createCountFormatters(lang: Lang): CountFormatters {
  const formatNumber = new Intl.NumberFormat(lang).format;
  return {
    formatNumber,
    createPluralFormatter: (singular, plural) => (count) =>
      `${formatNumber(count)}\u00a0${count === 1 ? singular : plural}`,
  };
}
