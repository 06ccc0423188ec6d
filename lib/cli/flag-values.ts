import { InvalidArgumentError } from 'commander';
import { FORMATS, type Format } from '../convert/write-outputs.ts';

export const collectValues = (value: string, previous: readonly string[] = []): string[] => [...previous, value];

export function parseFormats(list: string, previous: readonly Format[] = []): Format[] {
  const formats = list.split(',').map((name) => {
    const format = FORMATS.find((known) => known === name.trim().toLowerCase());
    if (!format) throw new InvalidArgumentError(`The formats are ${FORMATS.join(', ')}.`);
    return format;
  });
  return [...previous, ...formats];
}

export const LANGUAGES = ['de', 'en'];

export function parseLanguage(text: string): string {
  if (LANGUAGES.includes(text.toLowerCase())) return text.toLowerCase();
  throw new InvalidArgumentError(`The languages are ${LANGUAGES.join(', ')}.`);
}

/**
 * Requires the `.xlsx` extension. Otherwise, if the argument were omitted, the first PDF would be taken as `path` and
 * overwritten.
 */
export function parseWorkbookPath(path: string): string {
  if (/\.xlsx$/i.test(path)) return path;
  throw new InvalidArgumentError('Name a file that ends in .xlsx.');
}

export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}
