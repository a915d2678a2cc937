// Fills a list of candidates. Advisories and the checkers' answers come first, since comparing contents costs the most.
import { openAdvisories } from '../../advisories';
import { askCheckers } from '../../checkers/ask';
import { ADVISORIES_NOT_ASKED } from '../../model/advisories';
import type { UpgradeAnswer } from '../../model/checker-answer';
import type { Survey } from '../../model/offers';
import { onceEach } from '../../model/once';
import { advisoriesOfRow, lacksAdvisories, withRowAdvisories } from '../queue/advisories';
import { joined } from '../queue/checked';
import { type QueueOptions, runQueue } from '../queue/run';
import type { RunJob } from '../queue/threads';
import { exposuresOf } from './exposure';
import type { OfferedRow, OutdatedPlan } from './plan';
import { checkInRounds } from './rounds';

interface Listener {
  /** Is given a way to have one row compared ahead of its turn. */
  onStart?(hurry: (id: number) => Promise<void>): void;
  onRow(row: OfferedRow, id: number): void;
  onSurvey(survey: Survey): void;
  onEnd(): void;
}

/** `onRow` hears of a row each time that more is known of it. */
export async function runOutdated(
  plan: OutdatedPlan,
  runJob: RunJob,
  { names = [], ...given }: QueueOptions & { names?: string[] | undefined },
  listener: Listener,
): Promise<void> {
  const { folder, allowed } = plan;
  const { offline = false, signal, onProgress, advisories } = given;
  const network = { ...given, allowed, setups: new Map(), pauses: new Map() };
  const advisoriesOf = advisories ? openAdvisories(advisories, network) : undefined;
  const rows = [...plan.rows];
  const answers = new Map<number, UpgradeAnswer | undefined>();
  const tell = (id: number) => {
    const row = rows[id]!;
    if (!signal?.aborted) listener.onRow(answers.has(id) ? (joined(row, answers.get(id)) as OfferedRow) : row, id);
  };

  async function lookUp(): Promise<void> {
    if (!advisoriesOf) return listener.onSurvey({ ...plan.survey, advisories: ADVISORIES_NOT_ASKED.check });
    const [exposures, ...found] = await Promise.all([
      exposuresOf({ ...plan, rows }, advisoriesOf, network, names),
      ...rows.map((row) => advisoriesOfRow(row, advisoriesOf)),
    ]);
    found.forEach((each, id) => {
      if (lacksAdvisories(rows[id]!)) rows[id] = withRowAdvisories(rows[id]!, each) as OfferedRow;
      tell(id);
    });
    listener.onSurvey({ ...plan.survey, ...exposures });
  }
  const options = { ...given, advisoriesOf, agreed: allowed, trustsOld: true, searched: folder, ownsLockfiles: true };
  const compare = (ids: number[], onEnd = () => {}) =>
    runQueue({ rows: ids.map((id) => rows[id]!) }, runJob, options, {
      onRow(row, at) {
        rows[ids[at]!] = row as OfferedRow;
        tell(ids[at]!);
      },
      onEnd,
    });
  listener.onStart?.(onceEach((id: number) => compare(rows[id] ? [id] : [])));
  const question = { folder, locks: null, offline, allowed, trustsOld: false };
  await Promise.all([
    lookUp(),
    checkInRounds(
      { ...plan, rows },
      (moves) => askCheckers({ ...question, moves }, signal, onProgress),
      (id, answer) => {
        answers.set(id, answer);
        rows[id]!.offer.checker = answer?.checker.status === 'done' && answer.covered.length > 0 ? 'cleared' : 'silent';
        tell(id);
      },
    ),
  ]);
  await compare([...rows.keys()], listener.onEnd);
}
