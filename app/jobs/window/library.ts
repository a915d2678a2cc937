import { rmSync } from 'node:fs';
import type { Answers } from '../../model/ipc/call';
import type { libraryCalls } from '../../model/ipc/library';
import { cachePath } from '../../platform/store/cache';
import { cacheUsage, trimCache } from '../../platform/store/eviction';
import { folders } from '../../platform/system/folders';
import { deletedEntries, listHistory, purgeDeleted, takeNotice, updateEntry } from '../../platform/store/history';
import { lastApprovedVersion, reviewSummary } from '../../platform/store/reviews';
import type { Options } from '../../registry/catalogue';
import type { WindowJobs } from '.';

/** A database that cannot be opened says so where it is the subject, and takes nothing else down with it. */
function ifReadable<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

function changeEntry({ host }: WindowJobs, ...change: Parameters<typeof updateEntry>): void {
  updateEntry(...change);
  host.send('historyChanged', null);
}

/** The history knows `crate:itoa` as `cargo:itoa`. */
async function withEcosystemId(search: string): Promise<string> {
  const [, prefix, rest] = /^\s*([a-z]+)(:.*)/is.exec(search) ?? [];
  if (prefix === undefined) return search;
  const { allRegistries, registryNamed } = await import('../../registry/spec');
  return (registryNamed(await allRegistries(), prefix)?.id ?? prefix) + rest;
}

async function listingOf(ecosystem: string, name: string, network: Options) {
  const { bestListing, cachedFiles, packageOf, refuseNamesake, rowOf } = await import('../../registry/catalogue');
  const pkg = await packageOf(ecosystem, name);
  refuseNamesake(pkg);
  const { releases, offline } = await bestListing(pkg, network);
  const cached = cachedFiles(pkg);
  const isCached = (version: string) => cached.some(({ release }) => release.version === version);
  return {
    releases,
    offline,
    cached,
    rows: releases.map((each) => ({ ...rowOf(each), cached: isCached(each.version) })),
  };
}

export const libraryAnswers: Answers<typeof libraryCalls, WindowJobs> = {
  async lookUp({ text }, window) {
    window.lookingUp.abort();
    const { signal } = (window.lookingUp = new AbortController());
    const { lookUpPackage } = await import('../../registry/look-up');
    const { matches, elsewhere } = await lookUpPackage(text, { ...window.network(), signal, recent: false });
    const approved = (ecosystem: string, name: string) => ifReadable(() => lastApprovedVersion(ecosystem, name));
    return {
      elsewhere,
      matches: matches.map((match) => ({ ...match, lastApproved: approved(match.ecosystem, match.name) })),
    };
  },
  cancelLookUp: (_, window) => window.lookingUp.abort(),

  async versions({ ecosystem, name }, window) {
    const { rows, offline } = await listingOf(ecosystem, name, window.network());
    return { rows, offline, lastApproved: ifReadable(() => lastApprovedVersion(ecosystem, name)) };
  },

  async releaseFiles({ ecosystem, name, version }, window) {
    const { releases, offline, cached } = await listingOf(ecosystem, name, window.network());
    return (releases.find((release) => release.version === version)?.files ?? [])
      .filter((file) => offline === null || cached.some((each) => each.file === file.name))
      .map(({ url, hashes, ...file }) => file);
  },

  identify: (source, window) => window.chosen.identify(source),
  readLink: async ({ link }) => (await import('../../registry/links')).readLink(link),
  async isDowngrade({ ecosystem, old: before, new: after }) {
    const { ecosystemOf } = await import('../../ecosystems');
    return (ecosystemOf(ecosystem)?.compareVersions(before, after) ?? 0) > 0;
  },
  linkTo: async (sides) => (await import('../../registry/links')).linkTo(sides),

  async history({ search, limit }) {
    const { entries, total } = listHistory(await withEcosystemId(search), limit);
    const reviewed = entries.map((entry) => ({ ...entry, review: ifReadable(() => reviewSummary(entry.keys)) }));
    return { entries: reviewed, total, notice: takeNotice() };
  },
  pinEntry: ({ entry, pinned }, window) => changeEntry(window, entry, 'pinned', pinned),
  deleteEntry: ({ entry, deleted }, window) => changeEntry(window, entry, 'deleted', deleted),
  rememberSelection: ({ comparison, path }, { open }) => void (open?.id === comparison && open.rememberSelection(path)),

  registriesInUse: async () => (await import('../../registry/in-use')).registriesInUse(),
  overrideRegistry: async ({ ecosystem, address }) =>
    (await import('../../registry/in-use')).overrideRegistry(ecosystem, address),
  cacheUsage: () => ({ folder: folders().cache, ...cacheUsage(ifReadable(deletedEntries) ?? []) }),
  clearCache() {
    ifReadable(purgeDeleted);
    trimCache(0);
    for (const shelf of ['advisories', 'notes'] as const) rmSync(cachePath(shelf), { recursive: true, force: true });
  },
};
