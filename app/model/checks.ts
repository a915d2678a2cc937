// What was checked for a comparison, and how each check ended. Every format, row and gate goes by these.
import type { ProjectImpact } from './project';
import type { Degraded } from './report';
import { plural } from './wording';

export type CheckStatus = 'done' | 'partial' | 'failed' | 'not-asked' | 'not-offered';

/** Each check, with the stages by which its gaps go in `degraded`. */
const STAGES = {
  diff: ['pair', 'diff'],
  folds: ['fold'],
  roles: ['roles'],
  findings: ['findings'],
  api: ['api'],
  contents: ['contents', 'binaries', 'release-notes', 'upgrade-guides'],
  origin: ['origin'],
  impact: [],
  checker: [],
  repository: [],
  advisories: [],
} satisfies Record<string, string[]>;

export type CheckName = keyof typeof STAGES;

export interface Check {
  name: CheckName;
  status: CheckStatus;
  /** Why it is not `done`. One that is done may still name what it does not cover. */
  reason: string | null;
}

export const gapText = ({ path, reason }: Pick<Degraded, 'path' | 'reason'>) =>
  path === null ? reason : `${path}: ${reason}`;

function reasonOf(gaps: Pick<Degraded, 'path' | 'reason'>[]): string | null {
  return gaps[0]
    ? `${gapText(gaps[0])}${gaps.length > 1 ? ` (and ${plural(gaps.length - 1, 'more gap')})` : ''}`
    : null;
}

function checkFrom(name: CheckName, degraded: readonly Degraded[]): Check {
  const gaps = degraded.filter(({ stage }) => (STAGES[name] as string[]).includes(stage));
  const [failed, cut] = ['failed', undefined].map((wanted) => gaps.filter(({ status }) => status === wanted));
  if (failed!.length > 0) return { name, status: 'failed', reason: reasonOf(failed!) };
  return cut!.length > 0
    ? { name, status: 'partial', reason: reasonOf(cut!) }
    : { name, status: 'done', reason: reasonOf(gaps) };
}

function impactCheck(project: ProjectImpact | null): Check {
  const name = 'impact';
  if (!project) return { name, status: 'not-asked', reason: 'No project was given.' };
  const stopped = [
    ...project.unread.filter((file) => file.stopped),
    ...(project.checker?.gaps.filter(({ blocks }) => blocks) ?? []),
  ];
  if (stopped.length > 0) return { name, status: project.searched ? 'partial' : 'failed', reason: reasonOf(stopped) };
  return project.searched
    ? { name, status: 'done', reason: null }
    : { name, status: 'not-offered', reason: project.notes[0] ?? null };
}

/** No gate needs this one. A gap that leaves the upgrade itself unchecked cuts `impact` short too. */
function checkerCheck(project: ProjectImpact | null): Check {
  const name = 'checker';
  if (!project) return { name, status: 'not-asked', reason: 'No project was given.' };
  const {
    status = 'not-offered',
    reason = 'No checker reads this project for such a package.',
    gaps = [],
  } = project.checker ?? {};
  return status === 'done' && gaps.length > 0
    ? { name, status: 'partial', reason: reasonOf(gaps) }
    : { name, status, reason };
}

/** A row's project is searched after the rest, and again when the row comes from the history. */
export function withImpact(checks: readonly Check[], project: ProjectImpact | null): Check[] {
  const own = new Map([impactCheck(project), checkerCheck(project)].map((check) => [check.name, check]));
  const added = project ? [...own.values()].filter(({ name }) => checks.every((check) => check.name !== name)) : [];
  return [...checks.map((check) => own.get(check.name) ?? check), ...added];
}

interface Checked {
  degraded: readonly Degraded[];
  /** Null where it was compared. Otherwise it says why not. */
  whyNoApi: string | null;
  isPublished: boolean;
  project: ProjectImpact | null;
  hasRepository: boolean;
  advisories: Check;
}

export function checksOf({ degraded, whyNoApi, isPublished, project, hasRepository, advisories }: Checked): Check[] {
  return (Object.keys(STAGES) as CheckName[]).map((name): Check => {
    if (name === 'advisories') return advisories;
    if (name === 'checker') return checkerCheck(project);
    const check = name === 'impact' ? impactCheck(project) : checkFrom(name, degraded);
    if (check.status !== 'done') return check;
    if (name === 'api' && whyNoApi !== null) return { name, status: 'not-offered', reason: whyNoApi };
    if (name === 'origin' && !isPublished)
      return { name, status: 'not-asked', reason: 'No side comes from a registry.' };
    if (name === 'origin' && check.reason !== null) return { ...check, status: 'not-offered' };
    if (name === 'repository' && !hasRepository)
      return { name, status: 'not-asked', reason: 'No repository was given.' };
    return check;
  });
}

/** For a package that could not be fetched or read. */
export const failedChecks = (reason: string): Check[] =>
  (['diff', 'folds', 'roles', 'findings', 'api', 'contents'] as const).map((name) => ({
    name,
    status: 'failed',
    reason,
  }));

export const didNotEnd = ({ status }: Check) => status === 'failed' || status === 'partial';

/** One line for a check that was not made, or was made only in part. */
export const uncheckedText = (gap: Pick<Degraded, 'path' | 'reason' | 'status'>) =>
  `${gap.status === 'done' ? '' : 'not checked: '}${gapText(gap)}`;

/** For one that did not end. */
export const checkText = ({ name, status, reason }: Check) =>
  `The ${name} check ${status === 'failed' ? 'failed' : 'was cut short'}: ${reason}`;
