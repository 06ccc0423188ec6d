import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { useShortcuts } from '../controls/use-shortcuts.ts';
import { messages } from '../preferences.ts';
import type { Review } from './review.ts';

/** Searches the whole result. It takes over Ctrl+F, since the browser can search only the rows that are rendered. */
export function SearchBox({ review }: { review: Review }): VNode {
  const { search, previousMatch, nextMatch, noMatches, positionOf } = messages.value;
  const { query, isGridFocusRequested } = review.view;
  const input = useRef<HTMLInputElement>(null);
  const [matchIndex, setMatchIndex] = useState(0);
  const matchCount = review.matches.value.length;
  useShortcuts({ 'Control+f': () => input.current?.select() });

  function showMatch(index: number): void {
    const matches = review.matches.value;
    const wrappedIndex = (index + matches.length) % matches.length || 0;
    setMatchIndex(wrappedIndex);
    if (matches[wrappedIndex]) review.reveal(matches[wrappedIndex]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') showMatch(matchIndex + (event.shiftKey ? -1 : 1));
    if (event.key === 'Escape') isGridFocusRequested.value = true;
  }

  return (
    <search class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={search}
        placeholder={search}
        value={query.value}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
          showMatch(0);
        }}
        onKeyDown={onKeyDown}
      />
      <output>
        {query.value.trim() &&
          (matchCount > 0 ? positionOf(Math.min(matchIndex + 1, matchCount), matchCount) : noMatches)}
      </output>
      {matchCount > 1 && (
        <>
          <Button
            variant="quiet"
            icon="up"
            label={previousMatch}
            repeatable
            onClick={() => showMatch(matchIndex - 1)}
          />
          <Button variant="quiet" icon="down" label={nextMatch} repeatable onClick={() => showMatch(matchIndex + 1)} />
        </>
      )}
    </search>
  );
}
