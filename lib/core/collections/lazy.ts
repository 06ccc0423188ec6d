/** Returns a getter that calls `compute` on first use and caches the result. */
export function createLazy<T>(compute: () => T): () => T {
  let cached: { value: T } | undefined;
  return () => {
    cached ??= { value: compute() };
    return cached.value;
  };
}
