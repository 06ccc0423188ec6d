/** In characters: Excel's limit. */
const MAX_NAME_LENGTH = 31;

/** Characters that Excel forbids in a sheet name, or that would break a link to the sheet. */
const FORBIDDEN_CHARACTERS = /[[\]:*?/\\!\p{C}\s]+|_(?=x[0-9a-f]{4}_)/giu;

/** Allocates unique sheet names that Excel accepts. A name that is already valid and unique is unchanged. */
export class SheetNames {
  /** In lower case, since Excel compares names case-insensitively. It reserves "History". */
  readonly #usedNames = new Set(['history']);

  allocate(requestedName: string): string {
    const sanitizedName = requestedName.replace(FORBIDDEN_CHARACTERS, ' ').replaceAll("'", '’').trim() || 'Sheet';
    for (let copyNumber = 1; ; copyNumber++) {
      const suffix = copyNumber === 1 ? '' : ` (${copyNumber})`;
      const name = truncateName(sanitizedName, MAX_NAME_LENGTH - suffix.length) + suffix;
      if (this.#usedNames.has(name.toLowerCase())) continue;
      this.#usedNames.add(name.toLowerCase());
      return name;
    }
  }
}

function truncateName(name: string, maxLength: number): string {
  if (name.length <= maxLength) return name;
  return `${name.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$|[\s,.;(-]+$/, '')}…`;
}
