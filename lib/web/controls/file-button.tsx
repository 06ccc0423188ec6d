import type { ComponentProps, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './button.tsx';

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick'> {
  readonly accept: string;
  readonly multiple?: boolean;
  readonly onSelect: (files: File[]) => void;
}

export function FileButton({ accept, multiple, onSelect, ...buttonProps }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...buttonProps} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onSelect([...(currentTarget.files ?? [])]);
          // Reset the input: otherwise selecting the same file again fires no change event.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
