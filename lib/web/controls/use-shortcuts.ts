import { useLayoutEffect } from 'preact/hooks';

/** Returns the name of a key press, such as `n`, `Shift+n` or `Control+f`. ⌘ counts as Control. */
const getShortcutName = ({ key = '', altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string =>
  [altKey && 'Alt', (ctrlKey || metaKey) && 'Control', shiftKey && 'Shift', key.toLowerCase()]
    .filter(Boolean)
    .join('+');

/** Binds `actions` to keys in the whole window, except in text controls and dialogs. */
export function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const name = getShortcutName(event);
      const isEditing = (event.target as Element).closest('dialog, textarea, select, input:not([type="checkbox"])');
      const activatesButton = name === 'enter' && (event.target as Element).closest('button, summary');
      if (isEditing || activatesButton || event.defaultPrevented || !Object.hasOwn(actions, name)) return;
      event.preventDefault();
      actions[name]?.();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}
