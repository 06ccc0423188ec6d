import { computed, type Signal, signal } from '@preact/signals';
import type { Lang } from '../core/sheets/messages.ts';
import { de } from './messages/de.ts';
import { en } from './messages/en.ts';

export type Theme = 'system' | 'light' | 'dark';

const LANGS: readonly Lang[] = ['en', 'de'];
export const THEMES: readonly Theme[] = ['system', 'light', 'dark'];

const browserLang = navigator.languages.flatMap((tag) =>
  LANGS.filter((supportedLang) => supportedLang === tag.split('-')[0]),
)[0];

export const lang = createStoredPreference('lang', LANGS, browserLang ?? 'en');
export const theme = createStoredPreference('theme', THEMES, 'system');
export const messages = computed(() => ({ en, de })[lang.value]);

/**
 * Returns a signal that is persisted in `localStorage`. Only a value other than `defaultValue` is stored, so that an
 * unchanged preference follows the browser's settings.
 */
function createStoredPreference<T extends string>(name: string, choices: readonly T[], defaultValue: T): Signal<T> {
  const key = `sheetlift.${name}`;
  const storedValue = getLocalStorage()?.getItem(key);
  const preference = signal(choices.find((choice) => choice === storedValue) ?? defaultValue);
  preference.subscribe((value) =>
    value === defaultValue ? getLocalStorage()?.removeItem(key) : getLocalStorage()?.setItem(key, value),
  );
  return preference;
}

/** Returns undefined if the browser blocks cookies, in which case accessing `localStorage` throws. */
function getLocalStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
