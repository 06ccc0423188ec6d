import type { VNode } from 'preact';
import { messages } from '../preferences.ts';
import type { Review } from './review.ts';
import { TABS, type Tab } from './view-state.ts';

export const PANEL_ID = 'panel';
export const getTabId = (tab: Tab): string => `tab-${tab}`;

export function Tabs({ review }: { review: Review }): VNode {
  const tabs = TABS.filter((tab) => tab !== 'warnings' || review.counts.warnings > 0);
  const currentTab = review.view.tab.value;

  function onKeyDown(event: KeyboardEvent): void {
    const index = tabs.indexOf(currentTab);
    const indexByKey: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const nextTab = event.key in indexByKey ? tabs.at((indexByKey[event.key] as number) % tabs.length) : undefined;
    if (!nextTab) return;
    event.preventDefault();
    review.showTab(nextTab);
    document.getElementById(getTabId(nextTab))?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={messages.value.result} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          id={getTabId(tab)}
          type="button"
          role="tab"
          tabIndex={tab === currentTab ? 0 : -1}
          aria-selected={tab === currentTab}
          aria-controls={PANEL_ID}
          onClick={() => review.showTab(tab)}
        >
          {messages.value[tab]}{' '}
          {tab !== 'outline' && review.counts[tab] > 0 && (
            <span class="count" data-tab={tab}>
              {review.counts[tab].toLocaleString(messages.value.lang)}
            </span>
          )}
        </button>
      ))}
    </div>
  );
}
