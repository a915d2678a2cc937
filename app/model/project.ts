// What an upgrade means for the user's own code. It names places, and holds none of the project's text.
import type { Place } from './insights';
import type { Sides } from './report';
import type { SmallDiff } from './small-diff';
import { formatCount, plural } from './wording';

/** The worst first. */
export const EFFECTS = ['breaks', 'may-break', 'deprecated', 'changed', 'none'] as const;
export type Effect = (typeof EFFECTS)[number];

export const EFFECT_WORDS: Record<Effect, string> = {
  breaks: 'breaks',
  'may-break': 'may break',
  deprecated: 'deprecated',
  changed: 'code changed',
  none: 'no change found',
};

export const CHECKER_TITLES = { typescript: 'TypeScript', pyright: 'pyright', go: 'go', javac: 'javac' };
export type CheckerName = keyof typeof CHECKER_TITLES;

/** How a language's own checker fared with one upgrade. */
export interface CheckerRun {
  /** Null where none could be started. */
  name: CheckerName | null;
  status: 'done' | 'failed' | 'not-offered';
  reason: string | null;
  /** What went unchecked. One that `blocks` leaves this very upgrade unchecked where the project imports it. */
  gaps: { path: string | null; reason: string; blocks: boolean }[];
}

/** A path from the project's folder, and a line from 1. */
export interface ProjectPlace {
  path: string;
  line: number;
}

export interface Use extends ProjectPlace {
  symbol: string;
  effect: Effect;
  detail: string | null;
  /** The package's own line for it. Null where Tare found no declaration to compare. */
  declared: Place | null;
  /** Loading or installing refuses it, whatever a type checker says. */
  byLoader?: true;
  /** Null where Tare's own reading decided. */
  checker?: CheckerName | null;
  /** The checker's name for the error. */
  errorCode?: string;
  /** It can quote the project, so only the window and a terminal show it. `toJson` leaves it out. */
  checkerMessage?: string;
  /** How the package's declaration changed. */
  declaration?: SmallDiff;
}

/** Lines count from 0, and the end is the first line after them. */
export interface ReachedRun {
  start: number;
  end: number;
}

/** One way from a use to a definition that changed. */
export interface ReachRoute {
  from: ProjectPlace;
  /** The definitions and modules on the way. The last is the one that changed. */
  through: string[];
  to: Place;
  /** How many running lines it has. */
  lines: number;
}

export interface ReachedFile extends Sides<ReachedRun[]> {
  /** Its index among the comparison's pairs. */
  file: number;
  lines: number;
  routes: ReachRoute[];
}

/** A place that loads modules by a name that is only known at run time. */
export interface DynamicLoad extends ProjectPlace {
  in: 'package' | 'project';
  how: string;
}

export interface Reach {
  /** How many of the running lines to read were reached, and how many there are. */
  lines: number;
  running: number;
  /** The most lines first. */
  files: ReachedFile[];
  dynamic: DynamicLoad[];
}

export interface UnreadFile {
  path: string;
  reason: string;
  /** A limit or a fault kept Tare from it, and not an error in its text. */
  stopped: boolean;
}

export interface ProjectImpact {
  /** The name of the project's folder. */
  name: string;
  /** The worst first. */
  uses: Use[];
  /** Null for a language whose calls Tare does not follow. */
  reach: Reach | null;
  /** The project's files and folders that may hold uses, and were not read. */
  unread: UnreadFile[];
  /** Where only other packages need it: the names from one of the project's own dependencies to the package. */
  through?: string[];
  /** False where an empty `uses` says nothing. */
  searched: boolean;
  notes: string[];
  /** Null where none was asked. In a queue it is missing while the checker is still at work. */
  checker?: CheckerRun | null;
}

export const rankOfEffect = (effect: Effect = 'none'): number => EFFECTS.indexOf(effect);

export const inUseOrder = (a: Use, b: Use) =>
  rankOfEffect(a.effect) - rankOfEffect(b.effect) || (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);

/** What is known of a project whose search failed as a whole. */
export function failedSearch(name: string, reason: string): ProjectImpact {
  return { name, uses: [], reach: null, unread: [{ path: './', reason, stopped: true }], searched: false, notes: [] };
}

export type EffectCounts = Record<Effect, number>;

export function effectCountsOf(uses: readonly Use[]): EffectCounts {
  const counts = { breaks: 0, 'may-break': 0, deprecated: 0, changed: 0, none: 0 };
  for (const { effect } of uses) counts[effect]++;
  return counts;
}

function usesText({ name, uses, unread, searched, through }: ProjectImpact): string {
  const failure = unread.find(({ path }) => path === './')?.reason;
  if (!searched) return `${name} was not searched for uses${failure ? `: ${failure}` : ''}`;
  const counts = effectCountsOf(uses);
  const gap = unread.length > 0 ? ` (${plural(unread.length, 'of its files was', 'of its files were')} not read)` : '';
  if (uses.length === 0 && through) return `${name} uses it only through ${through.join(' → ')}${gap}`;
  if (uses.length === 0) return `No use was found in ${name}${gap}`;
  const all = uses.length === 1 ? 'your 1 use' : `your ${formatCount(uses.length)} uses`;
  const doubts = counts['may-break'] > 0 ? `${formatCount(counts['may-break'])} may break` : null;
  if (counts.breaks === 0) return doubts ? `Of ${all}, ${doubts}${gap}` : `No break was found in ${all}${gap}`;
  if (counts.breaks === uses.length) return `${uses.length === 1 ? `Your 1 use breaks` : `All of ${all} break`}${gap}`;
  const verb = counts.breaks === 1 ? 'breaks' : 'break';
  return `${formatCount(counts.breaks)} of ${all} ${verb}${doubts ? `, and ${doubts}` : ''}${gap}`;
}

/** "2 of your 14 uses break." */
export const impactSentence = (impact: ProjectImpact): string => `${usesText(impact)}.`;

/** A line to which no path was found may still run, so it is never called unaffected. */
export function reachSentence({ lines, running }: Pick<Reach, 'lines' | 'running'>): string {
  if (lines === 0) return `No path was found from your code to the ${plural(running, 'running line')}.`;
  if (lines === running)
    return `Your code can reach ${running === 1 ? 'the' : 'all'} ${plural(running, 'running line')}.`;
  const rest = formatCount(running - lines);
  return `Your code can reach ${formatCount(lines)} of the ${plural(running, 'running line')}. No path was found to the other ${rest}.`;
}

export const placeInProject = ({ path, line }: ProjectPlace): string => `${path}:${line}`;

/** What `--fail-on breaking` and the queue count. */
export const brokenUses = ({ uses }: ProjectImpact): Use[] => uses.filter(({ effect }) => effect === 'breaks');

/** For one file's running lines. */
export const reachedText = (lines: number): string =>
  lines > 0 ? `${formatCount(lines)} reached from your code` : 'no path found';

/** What follows a use's symbol: `is gone`, where the detail starts with that symbol. */
export const detailAfterSymbol = ({ symbol, detail }: Use): string =>
  detail?.startsWith(`${symbol} `) ? detail.slice(symbol.length + 1) : (detail ?? '');

/** `p.load is gone`, or `p.load: mode is now required`. */
export const effectText = (use: Use): string =>
  !use.checker && detailAfterSymbol(use) === use.detail ? `${use.symbol}: ${use.detail}` : (use.detail ?? use.symbol);

export const affectedUses = ({ uses }: ProjectImpact): Use[] => uses.filter(({ effect }) => effect !== 'none');

export const unreadText = ({ path, reason }: UnreadFile): string => `not read: ${path}: ${reason}`;

export const dynamicLoadText = (load: DynamicLoad): string =>
  `dynamic loading: ${placeInProject(load)} in the ${load.in} ${load.how}`;
