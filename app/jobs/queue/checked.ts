// One run of the checkers serves a whole queue. Its answer joins the rows that are done, and those that follow.
import { askCheckers } from '../../checkers/ask';
import type { AskedMove, AskedSide, Question } from '../../checkers/question';
import { type UpgradeAnswer, withAnswer } from '../../model/checker-answer';
import { withImpact } from '../../model/checks';
import type { OnProgress } from '../../model/progress';
import type { Side } from '../../model/report';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';

function movesOf(rows: readonly PlannedUpgrade[], ownsLockfiles: boolean): AskedMove[] {
  return rows.flatMap(({ upgrade, requests }, id) => {
    const { ecosystem, name, direct, lockfiles, family } = upgrade;
    const sideOf = (side: Side): AskedSide | null => {
      const [version, request] = [upgrade[side], requests?.[side]];
      // A manifest's range with no lower bound, such as `<2`, has no request. A checker takes its highest version.
      const isOpenRange = !request && requests?.new?.lowest && version?.startsWith('<');
      const from = isOpenRange ? { ...requests.new!, version, lowest: false } : request?.lowest ? request : undefined;
      return version ? { name: request?.name ?? name, version, from } : null;
    };
    const sides = { old: sideOf('old'), new: sideOf('new') };
    const isMove = family === null && (requests !== null || upgrade.change === 'removed');
    return isMove && (sides.old ?? sides.new)
      ? { id, ecosystem, direct, lockfiles: ownsLockfiles ? lockfiles : null, ...sides }
      : [];
  });
}

/** What holds for the whole project is said only on the rows that it uses. */
export function joined(row: PlannedUpgrade, answer: UpgradeAnswer | undefined): PlannedUpgrade {
  const { project: own, checks } = row.upgrade;
  const isUsed = Boolean(own?.uses.length) || Boolean(answer?.uses.length);
  const gaps = answer?.checker.gaps.filter(({ blocks }) => blocks) ?? [];
  const project = withAnswer(
    own,
    answer && !isUsed ? { ...answer, checker: { ...answer.checker, gaps }, notes: [] } : answer,
  );
  return project ? { ...row, upgrade: { ...row.upgrade, project, checks: withImpact(checks, project) } } : row;
}

interface Asking extends Omit<Question, 'moves'> {
  /** False for a folder that is searched for the rows of two lockfiles from elsewhere. */
  ownsLockfiles: boolean;
  signal: AbortSignal | undefined;
  onProgress: OnProgress | undefined;
}

/** `work` is given the listener for its rows. `onRow` hears of a row again when the answer changes it. */
export async function withCheckers(
  planned: readonly PlannedUpgrade[],
  { ownsLockfiles, signal, onProgress, ...question }: Asking,
  onRow: (row: PlannedUpgrade, id: number) => void,
  work: (onOwn: typeof onRow) => Promise<void>,
): Promise<void> {
  const rows = [...planned];
  let answers: Map<number, UpgradeAnswer> | undefined;
  const asked = askCheckers({ ...question, moves: movesOf(rows, ownsLockfiles) }, signal, onProgress).then(
    (given) => {
      answers = given;
      for (const [id, row] of rows.entries()) {
        const checked = joined(row, given.get(id));
        if (checked !== row && !signal?.aborted) onRow(checked, id);
      }
    },
    // Only a run that was cancelled rejects, and the rows end with it.
    () => {},
  );
  await Promise.all([
    asked,
    work((row, id) => {
      rows[id] = row;
      onRow(answers ? joined(row, answers.get(id)) : row, id);
    }),
  ]);
}
