// Asks the checkers about many choices at once, and settles only what would be the answer for a choice alone.
import type { AskedMove } from '../../checkers/question';
import { ecosystemOf } from '../../ecosystems';
import type { UpgradeAnswer } from '../../model/checker-answer';
import { addTo, groupedBy } from '../../model/multimap';
import { onceEach } from '../../model/once';
import { isMajor } from '../../model/upgrades';
import { areTwins } from './candidates';
import type { OutdatedPlan } from './plan';

type Answers = Map<number, UpgradeAnswer>;

const CONFIGURATION = /\.(?:json|ya?ml|toml)$/;

interface Choice {
  leader: number;
  own: number[];
  /** Its own rows, and those that it needs. */
  moved: number[];
}

/** The project's files that name a row's package. Null where its name does not tell. */
type UsersOf = (id: number) => string[] | null;

function usersIn({ rows, files: project }: OutdatedPlan): UsersOf {
  return onceEach((id: number) => {
    const { ecosystem, name } = rows[id]!.upgrade;
    const users = ecosystemOf(ecosystem)!.project?.users;
    const pattern = users?.patternOf(name);
    if (!pattern) return null;
    const paths = project.pathsLike(users!.files).filter((path) => !CONFIGURATION.test(path));
    return paths.filter((path) => project.text(path)?.search(pattern) !== -1);
  });
}

/** Whether either of two rows may cause or hide an error of the other. */
function relationIn({ rows, installs }: OutdatedPlan, usersOf: UsersOf): (a: number, b: number) => boolean {
  // Packages that are released in step may fit each other only at the same version.
  const releaseOf = (id: number) => `${rows[id]!.upgrade.name.split(/[/-]/)[0]} ${rows[id]!.upgrade.old}`;
  // The project may hand what one package gives to another, so two breaks can cancel out in a file that uses both.
  const meet = (a: number, b: number) =>
    ([a, b].every((id) => isMajor(rows[id]!.upgrade)) || releaseOf(a) === releaseOf(b)) &&
    Boolean(usersOf(a)?.some((path) => usersOf(b)?.includes(path)));
  const loads = new Map<string, string[]>();
  for (const { path, lock } of installs) {
    for (const { from, isMember, to } of lock?.links ?? [])
      if (!isMember) addTo(loads, `${path} ${from.slice(0, from.lastIndexOf(' '))}`, to.name);
    for (const { of, name } of lock?.peers ?? []) addTo(loads, `${path} ${of.name}`, name);
  }
  const reaches = (a: number, b: number) => {
    const [{ upgrade: from }, { upgrade: to }] = [rows[a]!, rows[b]!];
    const loaded = loads.get(`${from.lockfile} ${from.name}`) ?? [];
    return (
      to.via?.includes(from.name) || [from.name, ...loaded].some((each) => each === to.name || areTwins(each, to.name))
    );
  };
  return (a, b) =>
    rows[a]!.upgrade.lockfile === rows[b]!.upgrade.lockfile && (reaches(a, b) || reaches(b, a) || meet(a, b));
}

/** No two choices of a round are related. The first round is the largest. */
function roundsOf(choices: Choice[], isRelated: (a: number, b: number) => boolean): Choice[][] {
  const rounds: Choice[][] = [];
  for (const choice of choices) {
    const isApart = ({ moved }: Choice) => moved.every((a) => choice.moved.every((b) => !isRelated(a, b)));
    if (!rounds.find((round) => round.every(isApart))?.push(choice)) rounds.push([choice]);
  }
  return rounds.toSorted((a, b) => b.length - a.length);
}

/** The errors of the rows that a choice needs are a part of its work. */
function answerFor(id: number, { leader, own, moved }: Choice, answers: Answers): UpgradeAnswer | undefined {
  const answer = answers.get(id);
  const needed = id === leader ? moved.filter((each) => !own.includes(each)) : [];
  return answer && { ...answer, uses: [...answer.uses, ...needed.flatMap((each) => answers.get(each)?.uses ?? [])] };
}

/**
 * An error may be the work of two choices, and may hide another. So each choice that has one is asked about alone, and
 * those that the same files use are asked about again without it.
 */
export async function checkInRounds(
  plan: OutdatedPlan,
  ask: (moves: AskedMove[]) => Promise<Answers>,
  onAnswer: (id: number, answer: UpgradeAnswer | undefined) => void,
): Promise<void> {
  const { rows, installs } = plan;
  const moveOf = (id: number): AskedMove => {
    const { upgrade, requests } = rows[id]!;
    const { ecosystem, name, lockfile, lockfiles } = upgrade;
    const isLocked = installs.some(({ path, lock }) => path === lockfile && lock);
    const before = { name, version: upgrade.old!, from: isLocked ? undefined : (requests!.old ?? undefined) };
    const after = { name, version: upgrade.new!, from: requests!.new! };
    return { id, ecosystem, direct: true, lockfiles, old: before, new: after };
  };
  const waiting = [...rows.keys()].filter((id) => rows[id]!.offer.checker === 'waiting');
  const choices = [...groupedBy(waiting, (id) => rows[id]!.offer.choice)].map(([leader, own]) => ({
    leader,
    own,
    moved: [leader, ...rows[leader]!.offer.needs],
  }));
  const usersOf = usersIn(plan);
  const isRelated = relationIn(plan, usersOf);
  const alone: Choice[] = [];
  async function check(round: Choice[]): Promise<Choice[]> {
    const answers = await ask(round.flatMap(({ moved }) => moved.map(moveOf)));
    // What a loader refuses is found for each package by itself.
    const errorsOf = (id: number) =>
      answers.get(id)?.uses.filter(({ effect, byLoader }) => effect !== 'deprecated' && !byLoader) ?? [];
    const isTroubled = (id: number) =>
      errorsOf(id).length > 0 || answers.get(id)?.checker.gaps.some(({ blocks }) => blocks);
    // A checker that failed for all would fail for each.
    const isFailure = [...answers.values()].every(({ checker }) => checker.status === 'failed');
    const troubled = round.length > 1 && !isFailure ? round.filter(({ moved }) => moved.some(isTroubled)) : [];
    const paths = new Set(troubled.flatMap(({ moved }) => moved.flatMap(errorsOf).map(({ path }) => path)));
    const mayBeHidden = (id: number) =>
      troubled.length > 0 && (usersOf(id)?.some((path) => paths.has(path)) ?? answers.get(id)?.covered.length !== 0);
    const again = round.filter((each) => !troubled.includes(each) && each.moved.some(mayBeHidden));
    alone.push(...troubled);
    for (const choice of round.filter((each) => !troubled.includes(each) && !again.includes(each)))
      for (const id of choice.own) onAnswer(id, answerFor(id, choice, answers));
    return again;
  }
  for (let open = choices; open.length > 0;) {
    const [round, ...later] = roundsOf(open, isRelated);
    open = [...(await check(round!)), ...later.flat()];
  }
  for (const choice of alone) await check([choice]);
}
