import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface Props {
  readonly icon?: IconName;
  /** Accessible name and tooltip, for a button whose visible content is not descriptive. */
  readonly label?: string;
  /** A tooltip that explains the button. Defaults to `label`. */
  readonly title?: string;
  readonly variant?: 'primary' | 'quiet';
  readonly type?: 'submit';
  /** Sets `aria-disabled`: the button ignores clicks, but keeps the keyboard focus. */
  readonly disabled?: boolean;
  /** Whether both clicks of a double-click act, as they should on a button that steps through values. */
  readonly repeatable?: boolean;
  readonly onClick?: () => void;
  readonly children?: ComponentChildren;
}

/** Returns a click handler that ignores the second click of a double-click, even if the first hit another element. */
export const ignoreRepeatedClicks =
  (onClick?: () => void) =>
  (event: MouseEvent): void =>
    event.detail > 1 ? event.preventDefault() : onClick?.();

export function Button({
  icon,
  label,
  title = label,
  variant,
  type,
  disabled,
  repeatable,
  onClick,
  children,
}: Props): VNode {
  const handleClick = repeatable ? onClick : ignoreRepeatedClicks(onClick);
  return (
    <button
      type={type ?? 'button'}
      class="button"
      data-look={variant}
      title={title}
      aria-label={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : handleClick}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}
