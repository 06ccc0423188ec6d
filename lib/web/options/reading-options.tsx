import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Options } from '../../core/model/options.ts';
import { isPageSelection } from '../../core/model/page-selection.ts';
import { messages } from '../preferences.ts';
import { describeLocale, LOCALES } from './locales.ts';

/** Returns the values of the `ReadingOptions` in `form`. A default value is undefined. */
export function readFormOptions(form: FormData): Options {
  const getValue = (name: string): string | undefined => String(form.get(name)).trim() || undefined;
  return {
    locale: getValue('locale'),
    pages: getValue('pages'),
    lang: getValue('lang') as Options['lang'],
    ocr: getValue('ocr') as Options['ocr'],
    join: form.has('join') ? undefined : false,
  };
}

export function ReadingOptions({ options }: { options: Options }): VNode {
  const { lang, locale, localeHelp, automatic, pages, pagesHelp, pagesError, workbookLanguage, join, ocr, ocrModes } =
    messages.value;
  const [selectedOptions, setSelectedOptions] = useState(options);
  const onSelectChange = ({ currentTarget: { name, value } }: { currentTarget: HTMLSelectElement }): void =>
    setSelectedOptions({ ...selectedOptions, [name]: value });
  return (
    <>
      <div class="option">
        <label for="locale">{locale}</label>
        <select
          id="locale"
          name="locale"
          value={selectedOptions.locale ?? ''}
          onChange={onSelectChange}
          aria-describedby="locale-help"
        >
          <option value="">{automatic}</option>
          {LOCALES.map((tag) => (
            <option key={tag} value={tag}>
              {describeLocale(tag, lang)}
            </option>
          ))}
        </select>
        <p id="locale-help">{localeHelp}</p>
      </div>
      <div class="option half">
        <label for="pages">{pages}</label>
        <input
          id="pages"
          name="pages"
          autocomplete="off"
          defaultValue={options.pages}
          aria-describedby="pages-help"
          onInput={({ currentTarget: input }) =>
            input.setCustomValidity(!input.value.trim() || isPageSelection(input.value) ? '' : pagesError)
          }
        />
        <p id="pages-help">{pagesHelp}</p>
      </div>
      <div class="option half">
        <label for="lang">{workbookLanguage}</label>
        <select id="lang" name="lang" value={selectedOptions.lang ?? ''} onChange={onSelectChange}>
          <option value="">{automatic}</option>
          <option value="en">English</option>
          <option value="de">Deutsch</option>
        </select>
      </div>
      <div class="option">
        <label for="ocr">{ocr}</label>
        <select id="ocr" name="ocr" value={selectedOptions.ocr ?? ''} onChange={onSelectChange}>
          <option value="">{ocrModes.auto}</option>
          <option value="off">{ocrModes.off}</option>
          <option value="force">{ocrModes.force}</option>
        </select>
      </div>
      <label class="tick">
        <input type="checkbox" name="join" defaultChecked={options.join !== false} />
        {join}
      </label>
    </>
  );
}
