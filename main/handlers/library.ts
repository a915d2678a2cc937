import type { Answers } from '../../app/model/ipc/call';
import type { libraryCalls } from '../../app/model/ipc/library';
import { cacheUsage, trimCache } from '../../app/store/eviction';
import { folders } from '../../app/runtime/folders';
import { deletedEntries, listHistory, purgeDeleted, takeNotice, updateEntry } from '../../app/store/history';
import { lastApprovedVersion, reviewSummary } from '../../app/store/reviews';
import { identify } from '../identify';
import { networkOptions } from '../network';
import { rememberSelection } from '../open-comparison';
import { send } from '../window';

let lookingUp = new AbortController();

/** A database that cannot be opened says so where it is the subject, and takes nothing else down with it. */
function ifReadable<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

function changeEntry(...change: Parameters<typeof updateEntry>): void {
  updateEntry(...change);
  send('historyChanged', null);
}

async function listingOf(ecosystem: string, name: string) {
  const { bestListing, cachedFiles, packageOf, refuseNamesake, rowOf } = await import('../../app/registry/catalogue');
  const pkg = await packageOf(ecosystem, name);
  refuseNamesake(pkg);
  const { releases, offline } = await bestListing(pkg, networkOptions());
  const cached = cachedFiles(pkg);
  const isCached = (version: string) => cached.some(({ release }) => release.version === version);
  return {
    releases,
    offline,
    cached,
    rows: releases.map((each) => ({ ...rowOf(each), cached: isCached(each.version) })),
  };
}

export const libraryHandlers: Answers<typeof libraryCalls> = {
  async lookUp({ text }) {
    lookingUp.abort();
    const { signal } = (lookingUp = new AbortController());
    const { lookUpPackage } = await import('../../app/registry/look-up');
    const { matches, elsewhere } = await lookUpPackage(text, { ...networkOptions(), signal, recent: false });
    const approved = (ecosystem: string, name: string) => ifReadable(() => lastApprovedVersion(ecosystem, name));
    return {
      elsewhere,
      matches: matches.map((match) => ({ ...match, lastApproved: approved(match.ecosystem, match.name) })),
    };
  },
  cancelLookUp: () => lookingUp.abort(),

  async versions({ ecosystem, name }) {
    const { rows, offline } = await listingOf(ecosystem, name);
    return { rows, offline, lastApproved: ifReadable(() => lastApprovedVersion(ecosystem, name)) };
  },

  async releaseFiles({ ecosystem, name, version }) {
    const { releases, offline, cached } = await listingOf(ecosystem, name);
    return (releases.find((release) => release.version === version)?.files ?? [])
      .filter((file) => offline === null || cached.some((each) => each.file === file.name))
      .map(({ url, hashes, ...file }) => file);
  },

  identify,
  readLink: async ({ link }) => (await import('../../app/registry/links')).readLink(link),
  async isDowngrade({ ecosystem, old: before, new: after }) {
    const { ecosystemOf } = await import('../../app/ecosystems');
    return (ecosystemOf(ecosystem)?.compareVersions(before, after) ?? 0) > 0;
  },
  linkTo: async (sides) => (await import('../../app/registry/links')).linkTo(sides),

  history({ search, limit }) {
    const { entries, total } = listHistory(search, limit);
    const reviewed = entries.map((entry) => ({ ...entry, review: ifReadable(() => reviewSummary(entry.keys)) }));
    return { entries: reviewed, total, notice: takeNotice() };
  },
  pinEntry: ({ entry, pinned }) => changeEntry(entry, 'pinned', pinned),
  deleteEntry: ({ entry, deleted }) => changeEntry(entry, 'deleted', deleted),
  rememberSelection,

  registriesInUse: async () => (await import('../../app/registry/in-use')).registriesInUse(),
  overrideRegistry: async ({ ecosystem, address }) =>
    (await import('../../app/registry/in-use')).overrideRegistry(ecosystem, address),
  cacheUsage: () => ({ folder: folders().cache, ...cacheUsage(ifReadable(deletedEntries) ?? []) }),
  clearCache() {
    ifReadable(purgeDeleted);
    trimCache(0);
  },
};
