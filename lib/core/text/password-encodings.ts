/** The characters of PDFDocEncoding from `FIRST_SPECIAL_CODE` on, where it differs from Latin-1. 0x9f is undefined. */
const PDF_DOC_CHARACTERS = '•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\x9f€';
/** The same for Windows-1252. */
const WINDOWS_CHARACTERS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const FIRST_SPECIAL_CODE = 0x80;

/**
 * Returns the distinct strings to pass to pdf.js for `password`. RC4 and AES-128 take a password as bytes, and pdf.js
 * uses the low byte of each character. The standard requires PDFDocEncoding, but some writers use Windows-1252 or UTF-8.
 */
export function getPasswordEncodings(password: string): string[] {
  const encodeWith = (specialCharacters: string): string =>
    password.replace(/./gs, (character) => {
      const index = specialCharacters.indexOf(character);
      return index < 0 ? character : String.fromCharCode(FIRST_SPECIAL_CODE + index);
    });
  const utf8 = Array.from(new TextEncoder().encode(password), (byte) => String.fromCharCode(byte)).join('');
  return [...new Set([password, encodeWith(PDF_DOC_CHARACTERS), encodeWith(WINDOWS_CHARACTERS), utf8])];
}
