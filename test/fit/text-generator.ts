import type { Random } from './random.ts';

const WORDS =
  `account accrued adjustment administrative age amount annual area assets average balance basic benefit capital cash
  change charge class code common control cost country credit current data deferred depreciation district education effect employee energy
  equipment equity expense fee field final fund gain general group gross health household income index input interest investment item land
  level liabilities loan local loss maintenance market mean method mode model net number operating order other output payment period plan
  population price primary product program property public rate region register research reserve result revenue risk rural sales sample
  school sector service share size source state status stock supply system tax term test time trade transport type unit urban use value water
  weight year`.split(/\s+/);
const CONNECTIVES = ['and', 'of', 'for', 'in', 'to', 'from', 'the', 'with', 'on', 'per', 'by', 'is', 'are', 'not'];
const IDEOGRAPHS = [
  ...'项目名称金额本期上年资产负债收入费用合计其他公司管理数据类型说明字段长度单位比例现金投资服务信息时间地区',
];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export type Casing = 'sentence' | 'title' | 'upper' | 'lower';

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const pad = (value: number): string => String(value).padStart(2, '0');

/** Generates meaningless text with the shape of labels, sentences, numbers and dates. */
export class TextGenerator {
  readonly random: Random;
  readonly isIdeographic: boolean;
  readonly #separators: readonly string[];

  constructor(random: Random) {
    this.random = random;
    this.isIdeographic = random.chance(0.1);
    this.#separators = random.pick(',.', ',.', ',.', ',.', '.,', ' ,', '\0.').split('');
  }

  createLabel(minWordCount: number, maxWordCount: number, casing: Casing = 'sentence'): string {
    const { random } = this;
    if (this.isIdeographic)
      return random.repeat(2 * minWordCount, 2 * maxWordCount + 1, () => random.pick(...IDEOGRAPHS)).join('');
    const words = random
      .repeat(minWordCount, maxWordCount, () => random.pick(...WORDS))
      .map((word, index, all) => {
        const isInner = index > 0 && index < all.length - 1;
        if (isInner && random.chance(0.3)) return random.pick(...CONNECTIVES);
        const isCapitalized = casing === 'title' || (casing === 'sentence' && (index === 0 || random.chance(0.06)));
        const cased = isCapitalized ? capitalize(word) : word;
        if (index > 0 && random.chance(0.04)) return `(${cased})`;
        return isInner && random.chance(0.07) ? `${cased},` : cased;
      });
    return casing === 'upper' ? words.join(' ').toUpperCase() : words.join(' ');
  }

  createSentences(minCount: number, maxCount: number): string {
    const createSentence = () =>
      this.createLabel(5, 22) +
      (this.random.chance(0.25) ? ` ${this.random.pick('in 2021', 'of $4.2 million', 'by 12%', '[14]')}` : '') +
      (this.isIdeographic ? '。' : '.');
    return this.random.repeat(minCount, maxCount, createSentence).join(this.isIdeographic ? '' : ' ');
  }

  /** Returns a number with up to `digitCount` integer digits. */
  createNumber(digitCount: number, decimalCount: number): string {
    const [group, decimal] = this.#separators;
    const [integer, fraction] = (10 ** this.random.number(digitCount - 2.5, digitCount))
      .toFixed(decimalCount)
      .split('.');
    return integer.replace(/\B(?=(\d{3})+$)/g, group).replaceAll('\0', '') + (fraction ? decimal + fraction : '');
  }

  /** Returns a generator of dates in one format. */
  createDateGenerator(): () => string {
    const { random } = this;
    const format = random.pick(
      (day, month) => `${pad(day)}.${pad(month)}.2024`,
      (day, month) => `${pad(month)}/${pad(day)}/24`,
      (day, month) => `2024-${pad(month)}-${pad(day)}`,
      (day, month) => `${pad(month)}/${pad(day)}`,
      (day, month) => `${pad(day)} ${MONTHS[month - 1]} 24`,
      (day, month) => `${MONTHS[month - 1]} ${day}`,
    );
    return () => format(random.integer(1, 28), random.integer(1, 12));
  }

  /** Returns a generator of identifiers in one format. */
  createCodeGenerator(): () => string {
    const { random } = this;
    const pattern = random.pick('AA-9999', '999999', 'A99', '9.9', '0x99', 'AAA_AA9', '999', 'AA99999999', '9-99');
    return () =>
      pattern.replace(/[A9]/g, (kind) =>
        String.fromCharCode(kind === 'A' ? random.integer(65, 90) : random.integer(48, 57)),
      );
  }
}
