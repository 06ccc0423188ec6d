import type { Conventions } from '../text/tokens/conventions.ts';
import type { YearResolver } from './dates/year-resolver.ts';

/** Document-wide information that is needed to parse numbers and dates. */
export interface ParseContext {
  getConventions(): Conventions;
  getYearResolver(): YearResolver;
  /** True if the conventions come from the `locale` option. */
  readonly hasExplicitLocale: boolean;
  readonly language?: string | undefined;
}
