import { TareError } from '../../app/model/errors';
import type { Answers } from '../../app/model/ipc/call';
import type { CheckedSource, repositoryCalls } from '../../app/model/ipc/repository';
import type { RepositoryJobs } from '../../app/repository/repository.thread';
import { runErrand } from '../errand';
import { askForPaths } from '../file-dialogs';
import { networkOptions } from '../network';
import { askComparison } from '../open-comparison';
import { admitArtifact } from '../sources';

let lastFolder: string | undefined;

async function askForClone(): Promise<string | undefined> {
  const [folder] = await askForPaths({ title: 'Choose a clone of the repository', properties: ['openDirectory'] });
  lastFolder = folder ?? lastFolder;
  return folder;
}

export const repositoryHandlers: Answers<typeof repositoryCalls> = {
  checkSource: ({ comparison, from, ref }) =>
    runErrand<RepositoryJobs, CheckedSource | null>(comparison, 'repository', async ({ artifacts, signal, run }) => {
      const claims = await askComparison('sourceClaims', { comparison });
      const repository = from === 'address' ? claims.address : from === 'dialog' ? await askForClone() : lastFolder;
      if (repository === undefined) return null;
      if (repository === null) throw new TareError('The package names no https repository.');
      const { withCommit } = await import('../../app/repository/locate');
      const request = { repository, ref: ref.trim() || undefined, offline: networkOptions().offline, signal };
      const { commitSide, ...source } = await withCommit(claims, request, (located) =>
        run('check', [artifacts, located]),
      );
      return { ...source, commitSide: admitArtifact(commitSide) };
    }),
};
