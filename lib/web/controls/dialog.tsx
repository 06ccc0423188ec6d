import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly title: string;
  readonly onClose: () => void;
  /** Receives the files that are dropped on the dialog, instead of the window's drop target. */
  readonly onDropFiles: (files: File[]) => void;
  /** Renders the content. `close` closes the dialog, which returns the focus to where it was. */
  readonly children: (close: () => void) => ComponentChildren;
}

/** A modal dialog that is open while it is mounted. */
export function Dialog({ title, onClose, onDropFiles, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function onDrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    onDropFiles([...event.dataTransfer.files]);
  }

  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose} onDrop={onDrop}>
      <h2 id="dialog-title">{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}
