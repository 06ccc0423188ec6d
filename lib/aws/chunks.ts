/** Splits `items` into arrays of at most `chunkSize` items, for AWS batch operations that limit their entry count. */
export const splitIntoChunks = <T>(items: readonly T[], chunkSize: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / chunkSize) }, (_, index) =>
    items.slice(index * chunkSize, (index + 1) * chunkSize),
  );
