/** A key ends with the last whole word within this length. */
const MAX_KEY_CHARACTERS = 48;

const DEFAULT_KEY = 'field';

/** Every JavaScript object inherits these properties, so a validator would find them in any answer. */
const RESERVED_KEYS = ['constructor'];

const TRANSLITERATIONS: Readonly<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss', æ: 'ae', œ: 'oe' };

/**
 * Returns each of `siblings` by its key. A key depends only on the title and on earlier siblings with the same key,
 * so it stays the same when a form gains a field or is numbered again.
 */
export function assignKeys<T extends { readonly title: string }>(siblings: readonly T[]): Map<string, T> {
  const siblingsByKey = new Map<string, T>();
  const lastOrdinals = new Map(RESERVED_KEYS.map((key) => [key, 1]));
  for (const sibling of siblings) {
    const baseKey = toKey(sibling.title);
    let key: string;
    do {
      const ordinal = (lastOrdinals.get(baseKey) ?? 0) + 1;
      lastOrdinals.set(baseKey, ordinal);
      key = ordinal > 1 ? `${baseKey}_${ordinal}` : baseKey;
    } while (siblingsByKey.has(key));
    siblingsByKey.set(key, sibling);
  }
  return siblingsByKey;
}

/** Returns the first words of `title` in snake case, without parentheticals unless it has nothing else. */
function toKey(title: string): string {
  const words = splitIntoWords(title.replace(/[(（][^()（）]*[)）]/g, ' ')) ?? splitIntoWords(title) ?? [DEFAULT_KEY];
  // JavaScript orders integer keys before all others, which would change the printed order.
  const characters = [...words.join('_').replace(/^\d/, `${DEFAULT_KEY}_$&`)];
  if (characters.length <= MAX_KEY_CHARACTERS) return characters.join('');
  const wordEnd = characters.lastIndexOf('_', MAX_KEY_CHARACTERS);
  return characters.slice(0, wordEnd > 0 ? wordEnd : MAX_KEY_CHARACTERS).join('');
}

/** Returns the lower-case words of `text`, without accents on Latin letters, or null if it has none. */
const splitIntoWords = (text: string): string[] | null =>
  text
    .toLowerCase()
    .replace(/[äöüßæœ]/g, (letter) => TRANSLITERATIONS[letter] ?? letter)
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+|['’]/gu, '')
    .normalize()
    .match(/[\p{L}\p{M}\p{Nd}]+/gu);
