// The one result of a comparison. Every format, row and gate is made from it.
import { type OutsideNotes, noteFinder } from '../model/release-notes';
import type { Wrapped } from '../model/wrapped';
import {
  ADVISORIES_NOT_ASKED,
  type Advisory,
  type AdvisoryResult,
  advisoriesSentence,
  malwareFindings,
  reachedAdvisories,
} from '../model/advisories';
import type { Pair } from '../core/diff/pair';
import { type Comparison, degradedOf, totalsOf } from '../core/comparison';
import { checksOf } from '../model/checks';
import { type FoldTotals, type Group, foldTotals } from '../model/folds';
import type { Finding, Insights } from '../model/insights';
import type { Figures } from '../model/json-report';
import type { ProjectImpact } from '../model/project';
import type { SourceOfComparison } from '../model/repository';
import { roleTotals } from '../model/roles';
import { analyse } from '.';
import { insightsOf } from './insights';
import { openingOf } from './opening';
import { type ReadFile, readFilesOf } from './read-files';

/** What was found outside the two archives. None of it is stored with the analysis. */
export interface Purpose {
  lookedUp?: AdvisoryResult | undefined;
  outsideNotes?: OutsideNotes | null | undefined;
  wrapped?: Wrapped[] | null | undefined;
}

/** A comparison, with what the user has narrowed it to and held it against. */
export interface Asked extends Purpose {
  comparison: Comparison;
  /** The files that passed the filters. */
  pairs?: Pair[];
  project?: ProjectImpact | null;
  source?: SourceOfComparison | undefined;
  /** Findings that come from elsewhere, such as a lockfile. */
  known?: Finding[];
}

export interface Result extends Insights, Figures {
  comparison: Comparison;
  pairs: Pair[];
  /** Those of `pairs`, and those of the whole comparison. */
  files: ReadFile[];
  allFiles: ReadFile[];
  folds: FoldTotals['folds'];
  groups: Group[];
  /** The sentences with which every report begins. */
  summary: string[];
  project: ProjectImpact | null;
  source: SourceOfComparison | undefined;
  advisories: Advisory[] | null;
  noReleaseNotes: Omit<OutsideNotes, 'releaseNotes'> | null;
  wrapped: Wrapped[] | null;
}

export async function resultOf({
  comparison,
  pairs = comparison.pairs,
  project = null,
  source,
  known: given = [],
  lookedUp: { advisories, check } = ADVISORIES_NOT_ASKED,
  outsideNotes,
  wrapped = null,
}: Asked): Promise<Result> {
  const known = [...malwareFindings(advisories), ...given];
  const [folding, insights] = await Promise.all([analyse(comparison)('folding'), insightsOf(comparison)]);
  const files = await readFilesOf(comparison, pairs);
  const { folds, ...toRead } = foldTotals(files.map((file) => file.folds));
  const paths = new Set(pairs.map(({ path }) => path));
  const degraded = [
    ...degradedOf(comparison, pairs),
    ...folding.degraded.filter(({ path }) => path === null || paths.has(path)),
    ...insights.degraded,
  ];
  const releaseNotes = insights.releaseNotes ?? outsideNotes?.releaseNotes ?? null;
  const noteOn = noteFinder(releaseNotes);
  const { link = null, unasked = null, problems = [] } = outsideNotes ?? {};
  return {
    ...insights,
    api: insights.api.map((change) => {
      const note = change.grade !== 'none' && noteOn(change.symbol);
      return note ? { ...change, note } : change;
    }),
    releaseNotes,
    noReleaseNotes: releaseNotes ? null : { link, unasked, problems },
    wrapped,
    comparison,
    pairs,
    files,
    allFiles: await readFilesOf(comparison),
    folds,
    groups: folding.groups,
    totals: { ...totalsOf(pairs), ...toRead, roles: roleTotals(files.map(({ roles }) => roles)) },
    findings: [...known, ...insights.findings],
    degraded,
    checks: checksOf({
      degraded,
      whyNoApi: insights.apiCompared ? null : (insights.apiNotes[0] ?? 'The package has no API to compare.'),
      isPublished: Boolean(comparison.old.artifact.origin ?? comparison.new.artifact.origin),
      project,
      hasRepository: source !== undefined,
      advisories: check,
    }),
    summary: [...(await openingOf(comparison, pairs, project, known)), advisoriesSentence(advisories ?? [])].filter(
      Boolean,
    ),
    advisories: reachedAdvisories(advisories, project),
    project,
    source,
  };
}

/** What a row of a queue and a step of a timeline keep of it. */
export function figuresIn({ totals, findings, api, degraded, checks }: Result) {
  return { totals, findings, breaking: api.filter((change) => change.breaking).length, degraded, checks };
}
