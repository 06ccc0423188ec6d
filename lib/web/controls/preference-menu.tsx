import type { VNode } from 'preact';
import { lang, messages, THEMES, type Theme, theme } from '../preferences.ts';
import { Button } from './button.tsx';

/** Language and theme buttons. Each click selects the next value. */
export function PreferenceMenu(): VNode {
  const { appearance, themes } = messages.value;
  const otherLanguage =
    lang.value === 'en' ? ({ lang: 'de', name: 'Deutsch' } as const) : ({ lang: 'en', name: 'English' } as const);
  return (
    <div class="preferences">
      <Button variant="quiet" onClick={() => (lang.value = otherLanguage.lang)}>
        <span lang={otherLanguage.lang}>{otherLanguage.name}</span>
      </Button>
      <Button
        variant="quiet"
        icon={theme.value}
        label={`${appearance}: ${themes[theme.value]}`}
        onClick={() => (theme.value = THEMES[(THEMES.indexOf(theme.value) + 1) % THEMES.length] as Theme)}
      />
    </div>
  );
}
