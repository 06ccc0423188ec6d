import * as z from 'zod';

const normalizeKeyword = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

/** Returns the schema of one of the lower-case `keywords`, in any letter case and with surrounding spaces. */
export const createKeywordSchema = <const Keyword extends string>(keywords: readonly Keyword[]): z.ZodType<Keyword> =>
  z.preprocess(normalizeKeyword, z.enum(keywords));
