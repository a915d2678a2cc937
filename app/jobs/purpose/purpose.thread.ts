// Reads the packages that tell what an upgrade is for: the release with a fix, a source archive, and those that are pinned.
import { type Lead, type Sought, fixPlacesIn, leadsIn } from '../../checks/fixes';
import { withoutSecrets } from '../../checks/findings/code/secret-mask';
import { releaseNotesOf } from '../../checks/release-notes';
import type { Located } from '../../checks/repository/locate';
import { notesInCommit } from '../../checks/repository/notes';
import { resultOf } from '../../checks/result';
import { withComparison } from '../../core/comparison';
import { type Snapshot, closeArchive, readSnapshot } from '../../core/snapshot';
import type { Artifact } from '../../model/artifact';
import type { ReleaseNote } from '../../model/release-notes';
import type { Sides } from '../../model/report';
import { runningLines } from '../../model/roles';
import { shortened } from '../../model/shortened';
import { serveJobs } from '../../platform/threads/serve';

const LISTED_BREAKS = 5;

async function withSnapshot<Answer>(artifact: Artifact, work: (snapshot: Snapshot) => Answer | Promise<Answer>) {
  const snapshot = await readSnapshot(artifact);
  try {
    return await work(snapshot);
  } finally {
    closeArchive(snapshot.archive);
  }
}

const jobs = {
  leads: (artifacts: Sides<Artifact>, sought: Sought[], notes: ReleaseNote[]) =>
    withComparison(artifacts, (comparison) => leadsIn(comparison, sought, notes)),
  places: (artifacts: Sides<Artifact>, sought: Sought[], notes: ReleaseNote[], leads: Map<string, Lead[]>) =>
    withComparison(artifacts, (comparison) => fixPlacesIn(comparison, sought, notes, leads)),
  notesInArchive: (artifact: Artifact, versions: Sides<string>) =>
    withSnapshot(
      artifact,
      ({ identity, entries }) =>
        releaseNotesOf({ name: identity.name ?? '', versions, entries: { old: entries, new: entries } }).releaseNotes,
    ),
  notesInCommit: (artifact: Artifact, located: Located, versions: Sides<string>) =>
    withSnapshot(artifact, (snapshot) => notesInCommit(snapshot, located, versions)),
  figures: (artifacts: Sides<Artifact>) =>
    withComparison(artifacts, async (comparison) => {
      const { summary, totals, api, findings } = await resultOf({ comparison });
      const breaks = api.filter(({ breaking }) => breaking);
      const named = breaks
        .slice(0, LISTED_BREAKS)
        .map(({ symbol, detail, change }) => shortened(`${symbol}: ${detail ?? change}`));
      return withoutSecrets(
        { summary, runningLines: runningLines(totals.roles), breaking: breaks.length, breaks: named, findings },
        comparison,
      );
    }),
};
export type PurposeJobs = typeof jobs;

serveJobs(jobs);
