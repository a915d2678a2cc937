// The user's verdicts in the window. Each goes through `decide`, whichever screen it was given on, and can be undone.
import { join } from 'node:path';
import { TareError, causeOf } from '../../model/errors';
import type { QueueReviews, TeamState } from '../../model/ipc/queue';
import type { Sides } from '../../model/report';
import type { Decision, Note, ReviewSubject } from '../../model/review';
import {
  type QueueRow,
  REVIEW_FILE,
  colleaguesRejections,
  isUnshared,
  isWaiting,
  reviewerNames,
} from '../../model/upgrades';
import { originText } from '../../platform/network/address';
import type { WrittenReview } from './file/record';
import { folders } from '../../platform/system/folders';
import { inTransaction } from '../../platform/store/database';
import { filesWithKeys } from '../../platform/store/history';
import type { PlannedUpgrade, QueuePlan } from '../../platform/store/planned-upgrade';
import { reviewDatabase } from '../../platform/store/review-database';
import {
  type OwnVerdict,
  notesOf,
  ownVerdict,
  setOwnVerdict,
  verdictAfter,
  verdictOnOtherFiles,
} from '../../platform/store/reviews';
import { readSettings, saveSettings } from '../../platform/store/settings-file';
import { gitUserIn } from '../../installs/git';
import {
  type Revision,
  noteRevision,
  refuseUnseen,
  reviewerIn,
  reviseReviews,
  verdictRevision,
  whereaboutsOf,
} from './shared-verdicts';
import { type TeamReviews, ownReviews, readTeamReviews } from './team';

const NO_VERDICT: OwnVerdict = { verdict: null, draft: null };

/** A verdict on a row that was not compared says nothing of the published package. */
function subjectOf({ keys, sides, upgrade }: PlannedUpgrade): ReviewSubject {
  const { ecosystem, name } = sides ? upgrade : { ecosystem: null, name: null };
  const versions = { old: sides?.old.origin?.version ?? null, new: sides?.new.origin?.version ?? null };
  return { keys, ecosystem, name, versions };
}

function storedOn(row: PlannedUpgrade): OwnVerdict & Pick<QueueRow, 'otherFiles'> {
  try {
    const own = ownVerdict(row.keys);
    const other = row.sides && !own.verdict && verdictOnOtherFiles(subjectOf(row));
    return { ...own, otherFiles: other ? { ...other.verdict, files: filesWithKeys(other.keys) } : null };
  } catch {
    // Reviews that cannot be read say so when a verdict is given.
    return { ...NO_VERDICT, otherFiles: null };
  }
}

/** A blind approval was not of the contents that have since been compared. A rejection holds for them too. */
const onceCompared = ({ verdict, draft }: OwnVerdict, ofContents: OwnVerdict): OwnVerdict => ({
  verdict:
    verdict?.decision === 'rejected' && verdict.at > (ofContents.verdict?.at ?? '') ? verdict : ofContents.verdict,
  draft: draft ?? ofContents.draft,
});

/** What the user had said of a row before a decision. */
interface Earlier {
  id: number;
  local: OwnVerdict;
  inFile: WrittenReview[];
  /** The verdict on this computer had not been written to the file yet. */
  wasUnshared: boolean;
}

const sharedFolders = () => readSettings(folders().settingsFile).sharedReviews;

export class QueueVerdicts {
  private team: TeamReviews | undefined;
  private user = '';
  private readonly decisions: Earlier[][] = [];
  private turn: Promise<unknown> = Promise.resolve();
  /** Null unless the queue is a project's. */
  state: TeamState | null = null;

  constructor(private readonly queue: QueuePlan) {
    this.readTeam();
  }

  row(id: number): QueueRow {
    const row = this.queue.rows[id]!;
    return {
      ...(this.team?.applyTo(row) ?? row.upgrade),
      ...storedOn(row),
      id,
      unknownSources: [...new Set(row.unknownSources?.map(originText))],
      reviews: this.team?.verdictsOn(row, this.user) ?? [],
      preview: row.preview ?? null,
      ...(row.offer && { offer: row.offer }),
    };
  }

  rows = () => this.queue.rows.map((_, id) => this.row(id));

  /** The rows that compare these two contents. */
  idsOf = (keys: Sides<string>) =>
    this.queue.rows.flatMap((row, id) => (row.keys.old === keys.old && row.keys.new === keys.new ? id : []));

  /** Puts a row that is done in the place of the one that waited. */
  replaceRow(id: number, row: PlannedUpgrade): void {
    const waited = this.queue.rows[id]!;
    this.queue.rows[id] = row;
    if (waited.sides || !row.sides) return;
    const [blind, ofContents] = [storedOn(waited), storedOn(row)];
    for (const earlier of this.decisions.flat())
      if (earlier.id === id) earlier.local = onceCompared(earlier.local, ofContents);
    if (blind.verdict || blind.draft)
      this.store([
        [row, onceCompared(blind, ofContents)],
        [waited, NO_VERDICT],
      ]);
  }

  /** A comparison or a colleague may have changed them. */
  current = () => this.inTurn(() => {});

  /** The file comes first: where it cannot be written, no verdict is given. */
  decide = (ids: number[], asked: Decision) =>
    this.inTurn(async () => {
      if (!ids.every((id) => this.queue.rows[id] && !isWaiting(this.queue.rows[id].upgrade)))
        throw new TareError('That upgrade is not ready for a verdict.');
      const shown = ids.map((id) => this.row(id));
      for (const row of shown) this.refuseIfIdle(row, asked);
      const given = shown.map((row) => {
        // The user's review in the file may be from another computer, or from the command line.
        const inFile = row.reviews.find(({ isOwn }) => isOwn);
        const isLater = inFile && Date.parse(inFile.date) > Date.parse(row.verdict?.at ?? '0');
        const last = { ...row, verdict: isLater ? { ...inFile, at: inFile.date } : row.verdict };
        return [this.queue.rows[row.id]!, verdictAfter(last, asked)] as const;
      });
      const earlier = shown.map((row): Earlier => ({
        id: row.id,
        local: { verdict: row.verdict, draft: row.draft },
        inFile: this.ownInFile(this.queue.rows[row.id]!),
        wasUnshared: !this.state?.isShared && isUnshared(row),
      }));
      await this.revise(
        given.map(([row, { verdict }]) => [row, verdictRevision({ ...asked, ...verdict }, notesOf(row.keys))]),
      );
      this.decisions.push(earlier);
      this.store(given);
    });

  async undo(): Promise<QueueReviews & { undone: number[] }> {
    let undone: number[] = [];
    const reviews = await this.inTurn(async () => {
      const last = this.decisions.at(-1);
      if (!last) throw new TareError('There is no decision to undo.');
      const rowOf = ({ id }: Earlier) => this.queue.rows[id]!;
      const revisionOf = ({ local: { verdict }, inFile, wasUnshared }: Earlier): Revision =>
        wasUnshared && verdict ? verdictRevision(verdict) : () => inFile;
      await this.revise(last.map((each) => [rowOf(each), revisionOf(each)]));
      this.store(last.map((each) => [rowOf(each), each.local]));
      undone = this.decisions.pop()!.map(({ id }) => id);
    });
    return { ...reviews, undone };
  }

  /** Passes a line note on to the user's own review of these rows, where the file has one. */
  annotate = (ids: number[], note: Note) =>
    this.inTurn(() => {
      const rows = ids.map((id) => this.queue.rows[id]!).filter((row) => this.ownInFile(row).length > 0);
      return this.revise(rows.map((row) => [row, noteRevision(note)]));
    });

  /** With `copy`, the verdicts that are on this computer alone go into the file. */
  share = (copy: boolean) =>
    this.inTurn(async () => {
      const { project, rows } = this.queue;
      if (!project) throw new TareError('Only a project has a review file.');
      reviewerIn(project.folder);
      const unshared = copy ? this.rows().filter((row) => isUnshared(row) && !isWaiting(row)) : [];
      await this.revise(
        unshared.map(({ id, verdict }) => [rows[id]!, verdictRevision(verdict!, notesOf(rows[id]!.keys))]),
        true,
      );
      saveSettings(folders().settingsFile, { sharedReviews: [...new Set([...sharedFolders(), project.folder])] });
      this.state!.isShared = true;
    });

  /** Undoing an earlier decision would have to write the file, so none can be undone any more. */
  stopSharing = () =>
    this.inTurn(() => {
      const sharedReviews = sharedFolders().filter((folder) => folder !== this.queue.project?.folder);
      saveSettings(folders().settingsFile, { sharedReviews });
      if (this.state) this.state.isShared = false;
      this.decisions.length = 0;
    });

  /** Says why, if a decision would change nothing that the user sees. */
  private refuseIfIdle(row: QueueRow, { decision, overrules }: Decision): void {
    const { name, verdict, reviews } = row;
    if (decision === 'approved' && !this.state?.isShared) {
      refuseUnseen(colleaguesRejections(row), name, overrules);
      if (overrules?.length) throw new TareError(`To overrule is to write ${REVIEW_FILE}, so share verdicts first.`);
    }
    if (decision !== null || verdict || reviews.length === 0) return;
    if (!reviews.some(({ isOwn }) => isOwn))
      throw new TareError(
        `The verdict on ${name} is ${reviewerNames(reviews[0]!)}'s. You can take back only your own.`,
      );
    if (!this.state?.isShared) throw new TareError(`That verdict is in ${REVIEW_FILE}, so share verdicts first.`);
  }

  private ownInFile = (row: PlannedUpgrade) =>
    this.team && row.pins ? ownReviews(this.team.reviewsOf(row), row, this.user) : [];

  private store(verdicts: (readonly [PlannedUpgrade, OwnVerdict])[]): void {
    inTransaction(reviewDatabase().db, () => verdicts.forEach(([row, own]) => setOwnVerdict(subjectOf(row), own)));
  }

  private async revise(revisions: [PlannedUpgrade, Revision][], isShared = this.state?.isShared): Promise<void> {
    if (!isShared || revisions.length === 0) return;
    const [project, { elsewhere, problem }] = [this.queue.project!, this.state!];
    if (!this.team) throw new TareError(elsewhere ?? problem!);
    const target = { path: join(project.folder, REVIEW_FILE), folder: project.folder, project, team: this.team };
    await reviseReviews(target, revisions);
    this.readTeam();
  }

  /** While another branch is checked out, the reviews stay as they were last read. */
  private readTeam(): void {
    const { project } = this.queue;
    if (!project) return;
    let [problem, elsewhere]: [string | null, string | null] = [null, null];
    try {
      elsewhere = whereaboutsOf(project);
      this.user = gitUserIn(project.folder);
      if (!elsewhere) this.team = readTeamReviews(join(project.folder, REVIEW_FILE), project);
      problem = this.team?.problem ?? null;
    } catch (error) {
      [this.team, problem] = [undefined, causeOf(error)];
    }
    const isShared = sharedFolders().includes(project.folder);
    this.state = { isShared, exists: this.team?.exists ?? true, problem, elsewhere };
  }

  /** Changes are made in the order in which they were asked for. The answer is the reviews as they then stand. */
  private inTurn(change: () => Promise<void> | void): Promise<QueueReviews> {
    const answer = this.turn.then(async () => {
      this.readTeam();
      await change();
      const rows = this.rows().map(({ verdict, draft, otherFiles, review, reviews, exempt, findings }) => ({
        verdict,
        draft,
        otherFiles,
        review,
        reviews,
        exempt,
        findings,
      }));
      return { rows, team: this.state, canUndo: this.decisions.length > 0 };
    });
    this.turn = answer.catch(() => {});
    return answer;
  }
}
