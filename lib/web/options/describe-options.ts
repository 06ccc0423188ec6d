import type { Options } from '../../core/model/options.ts';
import { listCorrections } from '../corrections/edit-overrides.ts';
import type { UiMessages } from '../messages/en.ts';
import { getLocaleName } from './locales.ts';

/** Returns one short text for each option that is set, except the password. */
export function describeOptions(
  { locale, pages, lang, join, ocr, overrides, templates = [] }: Options,
  messages: UiMessages,
): string[] {
  return [
    ...templates.map((template) =>
      typeof template === 'string' ? messages.builtinTemplates[template] : `${messages.template}: ${template.name}`,
    ),
    locale && `${messages.locale}: ${getLocaleName(locale, messages.lang)}`,
    pages && `${messages.pages}: ${pages}`,
    lang && `${messages.workbookLanguage}: ${getLocaleName(lang, messages.lang)}`,
    ocr && `${messages.ocr}: ${messages.ocrModes[ocr]}`,
    join === false && messages.notJoined,
    overrides && messages.count.corrections(listCorrections(overrides).length),
  ].filter((text) => typeof text === 'string');
}

export function areOptionsEqual(a: Options, b: Options): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof Options)[];
  return keys.every((key) => a[key] === b[key] || JSON.stringify(a[key]) === JSON.stringify(b[key]));
}
