import { existsSync } from 'node:fs';

/**
 * Node decodes file names as UTF-8 and substitutes this character for invalid bytes, so the decoded path does not
 * exist.
 */
const REPLACEMENT_CHARACTER = '\uFFFD';

export const isMisencoded = (path: string): boolean => path.includes(REPLACEMENT_CHARACTER) && !existsSync(path);

export const MISENCODED_NAME_MESSAGE =
  'the name is not valid UTF-8, as happens with old zip files from Windows. Rename it';
