import { createMatrix, type Matrix } from './matrix.ts';

/** The operands of one operator. Brackets are dropped, so arrays and dictionaries are flattened. */
export class Operands {
  /** Numbers and strings in order. A string is represented by NaN. */
  readonly values: number[] = [];
  count = 0;
  /** The concatenated bytes of all strings. `stringEnds` holds the end offset of each. */
  bytes = new Uint8Array(1024);
  readonly stringEnds: number[] = [];
  stringCount = 0;
  byteCount = 0;
  readonly names: string[] = [];
  nameCount = 0;
  /** Index of the first value that the operator consumes. Earlier values are surplus operands. */
  firstIndex = 0;

  clear(): void {
    this.count = this.stringCount = this.byteCount = this.nameCount = 0;
  }

  addByte(byte: number): void {
    if (this.byteCount === this.bytes.length) {
      const resizedBytes = new Uint8Array(2 * this.byteCount);
      resizedBytes.set(this.bytes);
      this.bytes = resizedBytes;
    }
    this.bytes[this.byteCount++] = byte;
  }

  endString(): void {
    this.stringEnds[this.stringCount++] = this.byteCount;
    this.values[this.count++] = Number.NaN;
  }

  getNumber(index: number): number {
    return this.values[this.firstIndex + index] || 0;
  }

  toMatrix(): Matrix {
    return createMatrix(
      this.getNumber(0),
      this.getNumber(1),
      this.getNumber(2),
      this.getNumber(3),
      this.getNumber(4),
      this.getNumber(5),
    );
  }

  getName(index: number): string {
    return index < this.nameCount ? (this.names[index] as string) : '';
  }
}
