// What the open comparison's upgrade is for. Each part comes by itself, and none holds up the comparison.
import type { Purpose } from '../../checks/result';
import { ADVISORIES_NOT_ASKED } from '../../model/advisories';
import { TareError } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { purposeCalls } from '../../model/ipc/purpose';
import { oncePer } from '../../model/once';
import { readSettings, saveSettings } from '../../platform/store/settings-file';
import { folders } from '../../platform/system/folders';
import type { About, Means } from '../purpose/about';
import type { PurposeJobs } from '../purpose/purpose.thread';
import { advisorySourceFor } from '../sides';
import type { WindowJobs } from '.';
import type { OpenComparison } from './open-comparison';

/** What has been found so far, for an export. */
export const purposeFound = oncePer((_: OpenComparison): Purpose => ({}));
const notesSought = new WeakMap<OpenComparison, Promise<unknown>>();

async function beside<Answer>(
  open: OpenComparison,
  window: WindowJobs,
  work: (about: About, means: Means) => Promise<Answer>,
) {
  const sides = await open.ask('aboutSides', {});
  return open.runBeside<PurposeJobs, Answer>('purpose', ({ artifacts, signal, run }) =>
    work({ ...sides, artifacts }, { network: { ...window.network(), signal }, run }),
  );
}

export const purposeAnswers: Answers<typeof purposeCalls, WindowJobs> = {
  async advisories({ comparison }, window) {
    const [open, source] = [window.comparison(comparison), await advisorySourceFor({})];
    if (!source) return (purposeFound(open).lookedUp = ADVISORIES_NOT_ASKED);
    const { advisoriesOf } = await import('../purpose/advisories');
    await notesSought.get(open)?.catch(() => {});
    const notes = purposeFound(open).outsideNotes?.releaseNotes?.notes ?? [];
    return (purposeFound(open).lookedUp = await beside(open, window, (about, means) =>
      advisoriesOf(about, source, means, notes, (...search) => means.run('places', [about.artifacts, ...search])),
    ));
  },

  async outsideNotes({ comparison }, window) {
    const open = window.comparison(comparison);
    const sought = beside(open, window, async (about, means) =>
      (await import('../purpose/notes')).outsideNotesOf(about, {}, means),
    );
    notesSought.set(open, sought);
    return (purposeFound(open).outsideNotes = await sought);
  },

  async wrapped({ comparison }, window) {
    const open = window.comparison(comparison);
    return (purposeFound(open).wrapped = await beside(open, window, async (about, means) =>
      (await import('../purpose/wrapped')).wrappedOf(about, means),
    ));
  },

  async setAdvisorySource({ address }, { host }) {
    const typed = address?.trim();
    if (typed && !(/^https?:\/\//i.test(typed) && URL.canParse(typed)))
      throw new TareError('That is not an http or https address.');
    const from = typed ?? (await host.askForFolder('Choose a folder of OSV files'));
    if (from !== undefined) saveSettings(folders().settingsFile, { advisoriesFrom: from });
    return readSettings(folders().settingsFile).advisoriesFrom;
  },
};
