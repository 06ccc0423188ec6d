import type { ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { showErrorNotice } from './notice.tsx';

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick'> {
  readonly task: () => Promise<void>;
}

/** A button that is disabled while its `task` runs, and shows the task's error as a notice. */
export function TaskButton({ task, disabled, ...buttonProps }: Props): VNode {
  const [isRunning, setIsRunning] = useState(false);

  async function runTask(): Promise<void> {
    setIsRunning(true);
    await task().catch(showErrorNotice);
    setIsRunning(false);
  }

  return <Button {...buttonProps} disabled={disabled || isRunning} onClick={runTask} />;
}
