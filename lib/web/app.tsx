import { useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { Notice } from './controls/notice.tsx';
import { reviewedConversion } from './files/conversions.ts';
import { DropTarget } from './files/drop-target.tsx';
import { Home } from './files/home.tsx';
import { useExpiryChecks, useUnloadConfirmation } from './files/list-hooks.ts';
import { lang, theme } from './preferences.ts';
import { ReviewScreen } from './review/review-screen.tsx';

export function App(): VNode {
  useUnloadConfirmation();
  useExpiryChecks();
  useSignalEffect(() => {
    document.documentElement.lang = lang.value;
    document.documentElement.dataset.theme = theme.value;
    document.title = reviewedConversion.value ? `${reviewedConversion.value.path} · sheetlift` : 'sheetlift';
  });
  const conversion = reviewedConversion.value;
  const completedJob = conversion?.completedJob.value;
  return (
    <>
      {conversion && completedJob ? (
        <ReviewScreen key={conversion.id} conversion={conversion} completedJob={completedJob} />
      ) : (
        <Home />
      )}
      <DropTarget />
      <Notice />
    </>
  );
}
