// Asks each checker once for each of a project's installs, and sorts what it says under the upgrades.
import { rmSync } from 'node:fs';
import { ProjectFolder } from '../checks/impact/folder';
import { smallDiffOf } from '../core/diff/small-diff';
import { ecosystemOf } from '../ecosystems';
import { withBaseConfiguration } from '../installs/base-configuration';
import { type UpgradeAnswer, refusalOf } from '../model/checker-answer';
import { causeOf } from '../model/errors';
import type { OnProgress } from '../model/progress';
import { CHECKER_TITLES, type CheckerRun, type Use } from '../model/project';
import { SIDES, type Side, bySide } from '../model/report';
import { listedFew } from '../model/wording';
import { cacheNameFor } from '../platform/store/cache';
import { storedOr } from '../platform/store/results';
import { temporaryFolder } from '../platform/system/temporary';
import { registryOf } from '../registry/catalogue';
import type { BaseConfiguration } from '../registry/sources';
import { CHECKERS } from '.';
import type { Checker, CheckerAnswer, Gap, Move, NewError } from './checker';
import { type Ground, declarationsIn, groundsOf } from './grounds';
import { ProjectInstall } from './install';
import type { AskedMove, Question } from './question';
import { Shelf } from './shelf';

export type Answers = Map<number, UpgradeAnswer>;

interface Run {
  question: Question;
  project: ProjectFolder;
  base: BaseConfiguration | undefined;
  signal: AbortSignal;
  onProgress: OnProgress;
  answers: Answers;
  /** The same files would give the same answers: all that was checked is locked, and could be fetched. */
  isLasting: boolean;
}

const MAX_NAMED = 8;
const MAX_GAPS = 100;

function useOf(error: NewError, checker: Checker): Use {
  const { path, line, effect, code, symbol, cause, message, declared, declaration } = error;
  const side = SIDES.findLast((each) => declared[each]);
  const linesOf = (text: string) => (text === '' ? [] : text.split('\n')).map((each) => ({ text: each, holders: [] }));
  const diff = declaration && smallDiffOf([bySide(declaration, linesOf)]);
  return {
    path,
    line,
    symbol,
    effect,
    detail: cause,
    declared: side ? { ...declared[side]!, side } : null,
    checker: checker.name,
    errorCode: code,
    ...(effect !== 'deprecated' && { checkerMessage: message }),
    ...(diff?.lines.length && { declaration: diff }),
  };
}

function add({ answers, project }: Run, id: number, checker: CheckerRun, rest: Partial<UpgradeAnswer> = {}): void {
  const { uses = [], covered = [], notes = [] } = rest;
  const known = answers.get(id);
  const isKnown = (use: Use) =>
    known?.uses.some(({ path, line, detail }) => path === use.path && line === use.line && detail === use.detail);
  answers.set(id, {
    project: project.name,
    checker:
      known && known.checker.status !== 'done'
        ? known.checker
        : { ...checker, gaps: [...(known?.checker.gaps ?? []), ...checker.gaps] },
    uses: [...(known?.uses ?? []), ...uses.filter((use) => !isKnown(use))],
    covered: [...(known?.covered ?? []), ...covered],
    notes: [...new Set([...(known?.notes ?? []), ...notes])],
  });
}

function refuse(run: Run, moves: AskedMove[], { name }: Checker, status: CheckerRun['status'], reason: string): void {
  for (const { id, direct } of moves) add(run, id, refusalOf(name, status, reason, direct));
}

/** A move that no job asked about, such as a package's `@types`, answers under the id of the one that it came with. */
function sortUnder(run: Run, checker: Checker, ids: Map<Move, number>, answer: CheckerAnswer): void {
  const moves = [...ids.keys()];
  const suspectsOf = ({ move, path }: NewError) => {
    const importing = moves.filter((each) => answer.covered.get(each)?.has(path));
    return move ?? importing[0] ?? moves.find((each) => each.new?.direct) ?? moves[0];
  };
  for (const [move, id] of ids) {
    const gaps = answer.gaps
      .map(({ path, reason, moves: left }) => ({ path, reason, blocks: left.includes(move) }))
      .toSorted((a, b) => Number(b.blocks) - Number(a.blocks))
      .slice(0, MAX_GAPS);
    const uses = answer.errors.filter((error) => suspectsOf(error) === move).map((error) => useOf(error, checker));
    const covered = [...(answer.covered.get(move) ?? [])];
    add(run, id, { name: checker.name, status: 'done', reason: null, gaps }, { uses, covered, notes: answer.notes });
  }
}

/** A package that only one side lacks gives errors that no install would have. */
function withoutUnfetched(
  answer: CheckerAnswer,
  moves: Move[],
  { failures }: Shelf,
  install: ProjectInstall,
): CheckerAnswer {
  let { errors } = answer;
  const gaps = [...failures].map(([pkg, reason]): Gap => {
    const own = moves.filter((move) => move.old === pkg || move.new === pkg);
    const spoilsAll = pkg.direct === false && (own.length > 0 || install.unlocked.has(pkg));
    const spoilt = new Set(errors.flatMap(({ move }) => (move && (spoilsAll || own.includes(move)) ? move : [])));
    errors = errors.filter(({ move }) => !move || !spoilt.has(move));
    const left = [...(pkg.direct === false ? [] : own), ...spoilt];
    return { path: null, reason: `${pkg.name} ${pkg.version} could not be fetched: ${reason}`, moves: left };
  });
  const isLeft = ([move]: [Move, unknown]) => gaps.some((gap) => gap.moves.includes(move));
  const covered = new Map([...answer.covered].filter((each) => !isLeft(each)));
  return { ...answer, errors, covered, gaps: [...gaps, ...answer.gaps] };
}

async function checkGround(run: Run, checker: Checker, ground: Ground): Promise<void> {
  const { question, project, base, signal } = run;
  const { offline, allowed, folder: root } = question;
  const { ecosystem } = checker;
  const label = `Checking your code with ${CHECKER_TITLES[checker.name]}`;
  const tell = (done: number) => run.onProgress({ label, unit: 'files', done, total: null });
  const shelf = new Shelf(
    { offline, allowed, base, signal, setups: new Map(), pauses: new Map() },
    tell,
    checker.releaseFile,
  );
  const { registry } = await registryOf(ecosystem);
  const declared = [...(await declarationsIn(project, ecosystem))].filter(([place]) => ground.serves(`${place}/`));
  const parts = { ecosystem, registry, root, folder: ground.folder, declared: new Map(declared), shelf };
  const installs = bySide(ground.locks, (lock) => {
    return new ProjectInstall({ ...parts, lock, takesInstalled: !question.locks, consent: { allowed, base } });
  });
  const notes: string[] = [];
  const ids = new Map<Move, number>();
  const lent = question.locks ? [] : ((await checker.companions?.(ground.moves, installs.old, ground.folder)) ?? []);
  for (const asked of [...ground.moves, ...lent]) {
    const take = (side: Side) => asked[side] && installs[side].take(asked[side]);
    const { name } = (asked.new ?? asked.old)!;
    const own = question.locks ? undefined : installs.old.ownCopyOf(name);
    const [before, after] = SIDES.map(take);
    if (
      asked.old?.from &&
      own &&
      ground.locks.old &&
      ![asked.old.version, asked.new?.version].includes(own.version) &&
      ground.moves.includes(asked)
    )
      notes.push(
        `${project.name} locks ${name} ${own.version}, not ${asked.old.version}. These errors are those between the two compared versions.`,
      );
    if (before !== undefined && after !== undefined) ids.set({ name, old: before, new: after }, asked.id);
  }
  const scratch = temporaryFolder('checker');
  try {
    tell(0);
    const { folder, serves } = ground;
    const answer = await checker.check({ project, folder, serves, installs, moves: [...ids.keys()], scratch, signal });
    if (typeof answer === 'string') return refuse(run, ground.moves, checker, 'not-offered', answer);
    for (const [move, id] of ecosystemOf(ecosystem)?.isForNode ? ids : []) {
      const uses = await (await import('./node-loader')).refusedImportsOf(move, { project, folder, serves, installs });
      if (uses.length > 0) add(run, id, { name: checker.name, status: 'done', reason: null, gaps: [] }, { uses });
    }
    run.isLasting &&= shelf.failures.size + installs.new.unlocked.size === 0;
    const taken = await Promise.all(
      [...installs.new.unlocked].map(async (pkg) => `${pkg.name} ${(await shelf.open(pkg))?.identity.version ?? ''}`),
    );
    if (taken.length > 0)
      notes.push(`Not locked, and so taken at the highest version allowed: ${listedFew(taken.toSorted(), MAX_NAMED)}.`);
    sortUnder(run, checker, ids, {
      ...withoutUnfetched(answer, [...ids.keys()], shelf, installs.new),
      notes: [...notes, ...answer.notes],
    });
  } finally {
    shelf.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function checkAll(run: Run): Promise<Answers> {
  const { question, project, signal } = run;
  for (const [ecosystem, load] of Object.entries(CHECKERS)) {
    const moves = question.moves.filter((move) => move.ecosystem === ecosystem);
    if (moves.length === 0) continue;
    const checker = await load();
    const paths = project.pathsLike(checker.files).filter((path) => !project.isIgnored(path));
    const failed = (some: AskedMove[]) => (error: unknown) => {
      signal.throwIfAborted();
      refuse(run, some, checker, 'failed', causeOf(error));
      return [];
    };
    for (const ground of paths.length > 0 ? await groundsOf(question, project, ecosystem).catch(failed(moves)) : [])
      if (paths.some(ground.serves)) await checkGround(run, checker, ground).catch(failed(ground.moves));
  }
  return run.answers;
}

/** By the ids of the moves. One that no checker has a file for has no answer. */
export async function answersTo(question: Question, signal: AbortSignal, onProgress: OnProgress): Promise<Answers> {
  const { folder, locks, trustsOld } = question;
  const run = { question, project: new ProjectFolder(folder), signal, onProgress, answers: new Map(), isLasting: true };
  if (!locks || !('commit' in locks)) return checkAll({ ...run, base: undefined });
  const compute = () =>
    withBaseConfiguration({ folder, ...locks }, trustsOld, async (base) => {
      const own = { ...run, base };
      const value = [...(await checkAll(own))];
      // An error's message is never stored, so an answer that has one is worked out each time.
      const lasting =
        own.isLasting &&
        value.every(([, { checker, uses }]) => checker.status === 'done' && uses.every((use) => !use.checkerMessage));
      return { value, lasting };
    });
  return new Map(
    await storedOr(
      cacheNameFor('checked', folder, trustsOld),
      [{ ...question, offline: false }, run.project.stamp()],
      compute,
    ),
  );
}
