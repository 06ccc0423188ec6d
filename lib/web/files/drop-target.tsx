import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import { showErrorNotice, showNotice } from '../controls/notice.tsx';
import { messages } from '../preferences.ts';
import { addFiles } from './add-files.ts';
import { getDroppedFiles } from './dropped-files.ts';

/** Accepts files dropped anywhere in the window, on every screen. */
export function DropTarget(): VNode | null {
  // `dragenter` on an element fires before `dragleave` on the previous one, so the drag is over the window while
  // `depth` > 0.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const addDragListener = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handler?: (data: DataTransfer) => void,
    ): void => {
      const onDragEvent = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handler?.(event.dataTransfer);
      };
      addEventListener(type, onDragEvent, { signal: controller.signal });
    };
    addDragListener('dragenter', () => setDepth((previousDepth) => previousDepth + 1));
    addDragListener('dragleave', () => setDepth((previousDepth) => Math.max(0, previousDepth - 1)));
    addDragListener('dragover');
    // The capture phase also sees a drop that a dialog handles itself.
    addEventListener('drop', () => setDepth(0), { capture: true, signal: controller.signal });
    addDragListener('drop', (data) => {
      getDroppedFiles(data).then(
        (files) => (files.length > 0 ? addFiles(files) : showNotice(messages.value.noPdfs)),
        showErrorNotice,
      );
    });
    return () => controller.abort();
  }, []);
  if (depth === 0) return null;
  return (
    <div class="drop-target">
      <Icon name="upload" />
      {messages.value.dropNow}
    </div>
  );
}
