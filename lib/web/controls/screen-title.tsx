import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

let isFirstScreen = true;

/** A heading that takes the focus when the screen changes, since the focused control has been unmounted. */
export function ScreenTitle({ children }: { children: ComponentChildren }): VNode {
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!isFirstScreen) title.current?.focus();
    isFirstScreen = false;
  }, []);
  return (
    <h1 ref={title} tabIndex={-1}>
      {children}
    </h1>
  );
}
