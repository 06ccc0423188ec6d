import { Operands } from './operands.ts';

const getCharCode = (character: string): number => character.charCodeAt(0);

const [REGULAR, WHITESPACE, NUMERAL, BRACKET, SLASH, PARENTHESIS, ANGLE, PERCENT] = [0, 1, 2, 3, 4, 5, 6, 7];
const BYTE_CLASSES = new Uint8Array(256);
for (const [index, characters] of ['\0\t\n\f\r ', '0123456789+-.', '[]{}>)', '/', '(', '<', '%'].entries()) {
  for (const character of characters) BYTE_CLASSES[getCharCode(character)] = index + 1;
}

const HEX_DIGIT_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);
const ESCAPES = new Map([...'nrtbf'].map((letter, index) => [getCharCode(letter), '\n\r\t\b\f'.charCodeAt(index)]));
const [CR, LF, OPEN_PARENTHESIS, CLOSE_PARENTHESIS, BACKSLASH] = [
  13,
  10,
  getCharCode('('),
  getCharCode(')'),
  getCharCode('\\'),
];
const OPEN_BRACKET = getCharCode('[');
const [LESS_THAN, GREATER_THAN, MINUS, PLUS, DECIMAL_POINT, ZERO] = [
  getCharCode('<'),
  getCharCode('>'),
  getCharCode('-'),
  getCharCode('+'),
  getCharCode('.'),
  getCharCode('0'),
];

/** Packs the characters of `operator` into one number, which is faster to look up than a string. */
export const encodeOperatorKey = (operator: string): number =>
  [...operator].reduce((key, letter) => key * 256 + getCharCode(letter), 0);

const MAX_OPERATOR_LENGTH = 3;
const KEYWORD_PATTERN = /^(?:true|false|null)/;

/** Image data may contain "EI" by chance, but is then unlikely to continue with this many bytes of text. */
const INLINE_IMAGE_LOOKAHEAD_BYTES = 10;

/**
 * Tokenizes a content stream into operators and operands. This is the hot path of reading, so it allocates no objects.
 */
export class Scanner<Operator> {
  readonly operands = new Operands();
  /** Whether invalid syntax, such as an unknown operator, has been skipped. */
  hasSyntaxError = false;
  /** Whether the last operator is inside an array. */
  isInArray = false;
  readonly #bytes: Buffer;
  readonly #operators: ReadonlyMap<number, Operator>;
  #offset = 0;
  #operandsStart = 0;

  constructor(bytes: Buffer, operators: ReadonlyMap<number, Operator>) {
    this.#bytes = bytes;
    this.#operators = operators;
  }

  /** Returns the next operator, and stores its operands in `operands`. */
  readNextOperator(): Operator | undefined {
    const bytes = this.#bytes;
    this.operands.clear();
    this.#operandsStart = this.#offset;
    while (this.#offset < bytes.length) {
      const byteClass = BYTE_CLASSES[bytes[this.#offset] as number];
      if (byteClass === WHITESPACE) this.#offset++;
      else if (byteClass === NUMERAL) this.#readNumber();
      else if (byteClass === BRACKET) this.isInArray = bytes[this.#offset++] === OPEN_BRACKET;
      else if (byteClass === REGULAR) {
        const operator = this.#readOperator();
        if (operator) return operator;
      } else if (byteClass === PARENTHESIS) this.#readLiteralString();
      else if (byteClass === SLASH) this.#readName();
      else if (byteClass === ANGLE) this.#readHexString();
      else if (byteClass === PERCENT) this.#skipComment();
    }
    // No operator shows the last string.
    if (this.operands.stringCount > 0) this.hasSyntaxError = true;
    return undefined;
  }

  /** Returns the raw bytes of the last operator and its operands, for the few operators whose dictionary is needed. */
  getOperatorSource(): Buffer {
    return this.#bytes.subarray(this.#operandsStart, this.#offset);
  }

  /** Skips the data of an inline image. */
  skipInlineImage(): void {
    const bytes = this.#bytes;
    for (let offset = bytes.indexOf('EI', this.#offset); offset >= 0; offset = bytes.indexOf('EI', offset + 1)) {
      const lookahead = bytes.toString('latin1', offset + 2, offset + 2 + INLINE_IMAGE_LOOKAHEAD_BYTES);
      const isDelimited = BYTE_CLASSES[bytes[offset - 1] as number] === WHITESPACE || /^\s+Q/.test(lookahead);
      if (isDelimited && /^(?:[ \r\n\t](?:[ -~\r\n\t]|\0(?!\0))*)?$/.test(lookahead)) {
        this.#offset = offset + 2;
        return;
      }
    }
    this.#offset = bytes.length;
    this.hasSyntaxError = true;
  }

  /**
   * Reads the longest matching operator, because some producers omit the space between operators, as in `QQ` or `0
   * gBT`.
   */
  #readOperator(): Operator | undefined {
    const bytes = this.#bytes;
    const start = this.#offset;
    let end = start;
    while (end < bytes.length && BYTE_CLASSES[bytes[end] as number] === REGULAR) end++;
    if (end - start > MAX_OPERATOR_LENGTH && KEYWORD_PATTERN.test(bytes.toString('latin1', start, end))) {
      this.#offset = end;
      return undefined;
    }
    for (let length = Math.min(end - start, MAX_OPERATOR_LENGTH); length > 0; length--) {
      let key = 0;
      for (let offset = start; offset < start + length; offset++) key = (key << 8) | (bytes[offset] as number);
      const operator = this.#operators.get(key);
      if (operator) {
        this.#offset = start + length;
        return operator;
      }
    }
    this.#offset = end;
    this.hasSyntaxError = true;
    return undefined;
  }

  /** Like Acrobat, reads `--1` as -1 and ignores a minus sign inside a number. */
  #readNumber(): void {
    const bytes = this.#bytes;
    let offset = this.#offset;
    const isNegative = bytes[offset] === MINUS;
    let digits = 0;
    let scale = 0;
    for (; offset < bytes.length; offset++) {
      const byte = bytes[offset] as number;
      if (byte >= ZERO && byte <= ZERO + 9) {
        digits = digits * 10 + (byte - ZERO);
        scale *= 10;
      } else if (byte === DECIMAL_POINT && scale === 0) scale = 1;
      else if (byte !== MINUS && byte !== PLUS) break;
    }
    this.#offset = offset;
    const value = digits / (scale || 1) || 0;
    this.operands.values[this.operands.count++] = isNegative ? -value : value;
  }

  #readName(): void {
    const bytes = this.#bytes;
    let name = '';
    let offset = this.#offset + 1;
    for (; offset < bytes.length; offset++) {
      const byte = bytes[offset] as number;
      if (BYTE_CLASSES[byte] !== REGULAR && BYTE_CLASSES[byte] !== NUMERAL) break;
      name += String.fromCharCode(byte);
    }
    this.#offset = offset;
    this.operands.names[this.operands.nameCount++] = name;
  }

  #readLiteralString(): void {
    const bytes = this.#bytes;
    this.#offset++;
    for (let depth = 1; depth > 0;) {
      const byte = bytes[this.#offset++];
      if (byte === undefined) {
        this.hasSyntaxError = true;
        break;
      }
      if (byte === OPEN_PARENTHESIS) depth++;
      else if (byte === CLOSE_PARENTHESIS) depth--;
      if (byte === BACKSLASH) this.#readEscape();
      else if (depth > 0) this.operands.addByte(byte);
    }
    this.operands.endString();
  }

  #readEscape(): void {
    const bytes = this.#bytes;
    const start = this.#offset;
    let octal = 0;
    while (this.#offset < start + 3 && (bytes[this.#offset] ?? 0) >> 3 === ZERO >> 3) {
      octal = octal * 8 + (bytes[this.#offset++] as number) - ZERO;
    }
    if (this.#offset > start) {
      this.operands.addByte(octal);
      return;
    }
    const byte = bytes[this.#offset++] ?? LF;
    if (byte === CR && bytes[this.#offset] === LF) this.#offset++;
    if (byte !== CR && byte !== LF) this.operands.addByte(ESCAPES.get(byte) ?? byte);
  }

  #readHexString(): void {
    const bytes = this.#bytes;
    let offset = this.#offset + 1;
    if (bytes[offset] === LESS_THAN) {
      this.#offset = offset + 1;
      return;
    }
    let highNibble = -1;
    for (; offset < bytes.length && bytes[offset] !== GREATER_THAN; offset++) {
      const digit = HEX_DIGIT_VALUES[bytes[offset] as number] as number;
      if (digit < 0) this.hasSyntaxError ||= BYTE_CLASSES[bytes[offset] as number] !== WHITESPACE;
      else if (highNibble < 0) highNibble = digit;
      else {
        this.operands.addByte(highNibble * 16 + digit);
        highNibble = -1;
      }
    }
    if (highNibble >= 0) this.operands.addByte(highNibble * 16);
    this.#offset = offset;
    this.operands.endString();
  }

  #skipComment(): void {
    const bytes = this.#bytes;
    while (this.#offset < bytes.length && bytes[this.#offset] !== CR && bytes[this.#offset] !== LF) this.#offset++;
  }
}
