import type { BUILTIN_TEMPLATES, BuiltinName } from '../model/builtin-templates.ts';
import type { Problem, ResultRecord } from '../model/result.ts';
import type { FieldType } from '../model/template.ts';

export interface FieldDefinition {
  /** The printed labels that name the value. If several do, the first listed wins. */
  readonly labels?: readonly string[] | undefined;
  /** Labels under which a number is negative. */
  readonly minus?: readonly string[] | undefined;
  /** In a rows template: headings under which a number is negative. */
  readonly minusSections?: readonly string[] | undefined;
  /** A regular expression that picks the value out of the text: its first group, or else its whole match. */
  readonly pattern?: string | undefined;
  readonly type?: FieldType | undefined;
  readonly required?: boolean | undefined;
  /** The value is printed once for many records, as an account number is. */
  readonly shared?: boolean | undefined;
  /** In a rows template: an empty cell takes the value of the cell above it. */
  readonly fillDown?: boolean | undefined;
  /**
   * Parses the printed text instead of `type`. An error that it throws becomes a problem. It may be called more than
   * once.
   */
  readonly parse?: ((text: string) => unknown) | undefined;
}

export interface TemplateDefinition {
  readonly name: string;
  readonly kind: 'rows' | 'pairs';
  readonly fields: Readonly<Record<string, FieldDefinition>>;
}

interface ValueTypes {
  text: string;
  number: number;
  /** ISO date, such as `2024-01-31`. */
  date: string;
  boolean: boolean;
  choice: string[];
}

type FieldValue<Field extends FieldDefinition> = Field extends { parse: (text: string) => infer Parsed }
  ? NonNullable<Parsed>
  : Field extends { type: infer Type extends FieldType }
    ? ValueTypes[Type]
    : 'type' extends keyof Field
      ? unknown
      : string;

type Simplify<T> = { -readonly [Key in keyof T]: T[Key] } & {};

type Values<Fields extends TemplateDefinition['fields']> = Simplify<
  { [Key in keyof Fields as Fields[Key] extends { required: true } ? Key : never]: FieldValue<Fields[Key]> } & {
    [Key in keyof Fields as Fields[Key] extends { required: true } ? never : Key]?: FieldValue<Fields[Key]>;
  }
>;

type RecordBase<Name> = Omit<ResultRecord, 'template' | 'values' | 'problems'> & { template: Name };

type TemplateRecord<T extends TemplateDefinition> = T extends unknown
  ?
      | (RecordBase<T['name']> & { values: Values<T['fields']>; problems: [] })
      | (RecordBase<T['name']> & { values: Partial<Values<T['fields']>>; problems: [Problem, ...Problem[]] })
  : never;

/** A template, or the name of a built-in one. */
export type TemplateReference = TemplateDefinition | BuiltinName;

/** A record of a template. Any value may be absent, unless `isSound` has shown that the record has no problems. */
export type RecordOf<T extends TemplateReference> = TemplateRecord<
  Extract<T | (typeof BUILTIN_TEMPLATES)[Extract<T, BuiltinName>][number], TemplateDefinition>
>;

/** Returns `template` with its exact type, from which the type of its records is inferred. `convert` validates it. */
export const defineTemplate = <const T extends TemplateDefinition>(template: T): T => template;

/** Whether a record has no problems, and so has all its required values. */
export const isSound = <R extends { problems: readonly Problem[] }>(
  record: R,
): record is Extract<R, { problems: [] }> => record.problems.length === 0;
