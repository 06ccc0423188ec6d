/** Returns a function that calls `compute` on first use and caches the result. */
export function memoizeOnce<Value>(compute: () => Value): () => Value {
  let cached: [Value] | undefined;
  return () => {
    cached ??= [compute()];
    return cached[0];
  };
}
