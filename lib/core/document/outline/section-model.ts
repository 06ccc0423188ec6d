import { getMode } from '../../collections/statistics.ts';
import { computeLogOdds, type Model, toProbability } from '../../scoring/model.ts';
import type { Heading, PageSummary } from './page-summary.ts';
import weights from './section-weights.json' with { type: 'json' };

/** The heading candidates of one style in the whole document. */
interface StyleCluster {
  count: number;
  /** Sum of their probabilities of being headings. */
  probabilitySum: number;
}

interface DocumentStyles {
  readonly clusters: ReadonlyMap<string, StyleCluster>;
  readonly bodySize: number;
}

export interface SectionContext extends NonNullable<Heading['candidate']> {
  readonly heading: Heading;
  readonly page: PageSummary;
  readonly styles: DocumentStyles;
}

/** Number of undecided members that each cluster is assumed to have, so that a small cluster has little influence. */
const PRIOR_MEMBER_COUNT = 2;
/** Scales log odds to the order of 1. */
const LOG_ODDS_UNIT = 4;

/** Returns how far the other candidates of the same style are headings, from -1 to 1. */
function getClusterVote({ logOdds, styleKey, styles }: SectionContext): number {
  const { count, probabilitySum } = styles.clusters.get(styleKey) as StyleCluster;
  return (2 * (probabilitySum - toProbability(logOdds)) - (count - 1)) / (count - 1 + PRIOR_MEMBER_COUNT);
}

/** Decides whether a heading candidate is a section, from its page's log odds and the styles of the whole document. */
export const SECTION_MODEL: Model<SectionContext> = {
  weights,
  features: {
    'page-log-odds': ({ logOdds }) => logOdds / LOG_ODDS_UNIT,
    'style-of-headings': getClusterVote,
    'larger-than-on-page': ({ page, styles }) =>
      Math.tanh(2 * Math.log((page.bodySize ?? styles.bodySize) / styles.bodySize)),
  },
};

/** Clusters the heading candidates of `pages` by style, and returns the pages with only the true headings. */
export function selectHeadings(pages: readonly PageSummary[]): PageSummary[] {
  const clusters = new Map<string, StyleCluster>();
  for (const { candidate } of pages.flatMap((page) => page.headings)) {
    if (!candidate) continue;
    const cluster = clusters.getOrInsert(candidate.styleKey, { count: 0, probabilitySum: 0 });
    cluster.count++;
    cluster.probabilitySum += toProbability(candidate.logOdds);
  }
  const bodySize =
    getMode(
      pages,
      (page) => page.bodySize ?? page.textSize,
      (page) => page.charCount,
    ) || 1;
  const styles = { clusters, bodySize };
  return pages.map((page) => ({
    ...page,
    headings: page.headings.filter(
      (heading) =>
        !heading.candidate || computeLogOdds(SECTION_MODEL, { ...heading.candidate, heading, page, styles }) > 0,
    ),
  }));
}
