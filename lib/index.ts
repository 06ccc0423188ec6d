export {
  type ConvertOptions,
  convert,
  convertToFiles,
  convertToWorkbook,
  type PdfInput,
  type ResultWith,
  type Summary,
} from './convert/library.ts';
export { type ErrorCode, SheetliftError } from './core/model/errors.ts';
export type { Limits } from './core/model/limits.ts';
export type { Options } from './core/model/options.ts';
export type { Overrides } from './core/model/overrides.ts';
export type {
  Cell,
  Check,
  Field,
  Join,
  Line,
  LineClass,
  Problem,
  Result,
  ResultBox,
  ResultRecord,
  Section,
  Source,
  Table,
  Warning,
} from './core/model/result.ts';
export type { Template } from './core/model/template.ts';
export {
  defineTemplate,
  type FieldDefinition,
  isSound,
  type RecordOf,
  type TemplateDefinition,
} from './core/records/define-template.ts';
export { createFormSchema, type FormSchema } from './output/form-schema/create-form-schema.ts';
