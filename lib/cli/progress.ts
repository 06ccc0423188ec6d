import type { SingleBar } from 'cli-progress';
import type { Input } from './find-inputs.ts';
import { sanitizeForTerminal } from './messages.ts';

const CLEAR_LINE = '\r\x1b[K';
const SAVE_CURSOR = '\x1b7';

/** Prints lines and, on a terminal, a progress bar below them. All files have equal weight in the bar. */
export class ProgressReporter {
  readonly #bar: SingleBar | undefined;
  /** Fraction of pages read, from 0 to 1, for each file in progress. */
  readonly #readRatios = new Map<Input, number>();
  #finishedFileCount = 0;
  #readPageCount = 0;

  static async create(fileCount: number): Promise<ProgressReporter> {
    if (!process.stderr.isTTY) return new ProgressReporter(undefined);
    const { SingleBar, Presets } = (await import('cli-progress')).default;
    const format = '{bar} {percentage}%  files: {files}/{total}  pages: {pages}';
    // With `linewrap`, the bar truncates the line itself and sets no terminal mode that would outlast a killed process.
    const barOptions = { format, barsize: 24, clearOnComplete: true, forceRedraw: true, linewrap: true };
    const bar = new SingleBar(barOptions, Presets.shades_classic);
    bar.start(fileCount, 0, { files: 0, pages: 0 });
    return new ProgressReporter(bar);
  }

  private constructor(bar: SingleBar | undefined) {
    this.#bar = bar;
  }

  onPageRead(input: Input, readRatio: number): void {
    this.#readPageCount++;
    this.#readRatios.set(input, readRatio);
    this.#update();
  }

  onFileDone(input: Input): void {
    this.#finishedFileCount++;
    this.#readRatios.delete(input);
    this.#update();
  }

  print(stream: NodeJS.WriteStream, lines: readonly string[]): void {
    if (lines.length === 0) return;
    if (this.#bar) process.stderr.write(CLEAR_LINE);
    stream.write(`${lines.map(sanitizeForTerminal).join('\n')}\n`);
    // On stop, the bar restores the saved cursor position.
    if (this.#bar) process.stderr.write(SAVE_CURSOR);
  }

  stop(): void {
    this.#bar?.stop();
  }

  #update(): void {
    const getCompletedAmount = (): number =>
      [...this.#readRatios.values()].reduce((sum, readRatio) => sum + readRatio, this.#finishedFileCount);
    this.#bar?.update(getCompletedAmount(), { files: this.#finishedFileCount, pages: this.#readPageCount });
  }
}
