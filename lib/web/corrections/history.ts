import { signal } from '@preact/signals';

/** The undo and redo stacks of a value that is stored elsewhere. */
export class History<T> {
  readonly #undoStack = signal<readonly T[]>([]);
  readonly #redoStack = signal<readonly T[]>([]);

  get canUndo(): boolean {
    return this.#undoStack.value.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.value.length > 0;
  }

  /** Must be called with the value that an edit replaces. */
  record(previous: T): void {
    this.#undoStack.value = [...this.#undoStack.value, previous];
    this.#redoStack.value = [];
  }

  /** Returns the value to restore. Requires `canUndo` or `canRedo`, according to `direction`. */
  step(direction: 'undo' | 'redo', current: T): T {
    const [source, target] =
      direction === 'undo' ? [this.#undoStack, this.#redoStack] : [this.#redoStack, this.#undoStack];
    const restored = source.value.at(-1) as T;
    source.value = source.value.slice(0, -1);
    target.value = [...target.value, current];
    return restored;
  }
}
