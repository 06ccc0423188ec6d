const BASE_CHARACTERS = '0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW';
const SUPERSCRIPT_CHARACTERS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ';

const SUPERSCRIPTS = new Map([...BASE_CHARACTERS].map((character, i) => [character, SUPERSCRIPT_CHARACTERS.charAt(i)]));

/** Regular expression source of a character class that matches any superscript character. */
export const SUPERSCRIPT = `[${SUPERSCRIPT_CHARACTERS}]`;

/** Returns the Unicode superscript form of `character`, or `character` if it has none. */
export const toSuperscript = (character: string): string => SUPERSCRIPTS.get(character) ?? character;
