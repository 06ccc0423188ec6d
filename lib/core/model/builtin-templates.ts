import type { Template } from './template.ts';

/**
 * For each built-in template, the records that its reader produces. Their fields have no labels: a reader finds the
 * values by position, vocabulary and arithmetic.
 */
export const BUILTIN_TEMPLATES = {
  'builtin:bank-statement': [
    {
      name: 'transactions',
      kind: 'rows',
      fields: {
        date: { type: 'date' },
        description: { type: 'text' },
        amount: { type: 'number', required: true },
        balance: { type: 'number' },
        currency: { type: 'text' },
        account: { type: 'text' },
      },
    },
    {
      name: 'statements',
      kind: 'pairs',
      fields: {
        account: { type: 'text' },
        currency: { type: 'text' },
        periodStart: { type: 'date' },
        periodEnd: { type: 'date' },
        openingBalance: { type: 'number' },
        moneyIn: { type: 'number' },
        moneyOut: { type: 'number' },
        closingBalance: { type: 'number' },
        check: { type: 'text', required: true },
        difference: { type: 'number' },
      },
    },
  ],
  'builtin:invoice': [
    {
      name: 'invoices',
      kind: 'pairs',
      fields: {
        number: { type: 'text' },
        date: { type: 'date' },
        dueDate: { type: 'date' },
        seller: { type: 'text' },
        currency: { type: 'text' },
        net: { type: 'number' },
        tax: { type: 'number' },
        total: { type: 'number' },
        check: { type: 'text', required: true },
        difference: { type: 'number' },
      },
    },
    {
      name: 'invoice-items',
      kind: 'rows',
      fields: {
        invoice: { type: 'text' },
        description: { type: 'text' },
        quantity: { type: 'number' },
        unitPrice: { type: 'number' },
        amount: { type: 'number', required: true },
        currency: { type: 'text' },
      },
    },
  ],
} as const satisfies Record<string, readonly Template[]>;

export type BuiltinName = keyof typeof BUILTIN_TEMPLATES;

export const BUILTIN_NAMES = Object.keys(BUILTIN_TEMPLATES) as BuiltinName[];

/** The value of `check` in the record of a statement or an invoice. */
export type CheckStatus = 'passed' | 'failed' | 'unverified';

/** An item of the option `templates`. */
export type TemplateOption = Template | BuiltinName;

/** Returns true if `text` names a built-in template and not a file. The name may be misspelt. */
export const hasBuiltinPrefix = (text: string): boolean => text.startsWith('builtin:');

/** Returns `templates` with each built-in name replaced by the templates of its records. */
export const expandTemplates = (templates: readonly TemplateOption[] = []): Template[] =>
  templates.flatMap<Template>((template) => (typeof template === 'string' ? BUILTIN_TEMPLATES[template] : template));
