// What the author wrote on the releases page of a repository's host.
import * as z from 'zod';
import { MIB } from '../../model/limits';
import type { ReleaseNotes } from '../../model/release-notes';
import type { Sides } from '../../model/report';
import { type Circumstances, httpFor, textUpTo } from '../../platform/network/http';
import { notesOfReleases } from '../release-notes';
import { WRITTEN_VERSION, compareWrittenVersions } from '../release-notes/version-order';
import { tagsOfRelease } from './tags';

const MAX_PAGES = 5;
const PAGE_SIZE = 100;

const text = z.string().catch('');
const releasesSchema = z.array(
  z.object({ tag_name: text, body: text, description: text, published_at: text, released_at: text }),
);

/** A host that is neither GitHub nor GitLab is asked as Gitea and Forgejo answer. */
function listAddress(address: string): string {
  const { origin, host, pathname } = new URL(address);
  const path = pathname.replace(/^\/|(?:\.git)?\/?$/g, '');
  if (host === 'github.com') return `https://api.github.com/repos/${path}/releases`;
  if (host.startsWith('gitlab.')) return `${origin}/api/v4/projects/${encodeURIComponent(path)}/releases`;
  return `${origin}/api/v1/repos/${path}/releases`;
}

/** `address` is an https address without a login. No credentials are sent. */
export async function hostedReleaseNotes(
  address: string,
  name: string,
  versions: Sides<string>,
  options: Circumstances,
): Promise<ReleaseNotes | null> {
  const http = httpFor(
    { indexes: [], credentialsFor: () => ({}), credentialsHint: 'or its limit on requests' },
    options,
  );
  const earlier = compareWrittenVersions(versions.old, versions.new) < 0 ? versions.old : versions.new;
  const all: z.infer<typeof releasesSchema> = [];
  const versionIn = (tag: string) => WRITTEN_VERSION.exec(tag.slice(tag.lastIndexOf('@') + 1))?.[0] ?? '';
  const isOwn = (tag: string) => tagsOfRelease([tag], name, versionIn(tag)).length > 0;
  for (let page = 1; page <= MAX_PAGES; page++) {
    const url = `${listAddress(address)}?per_page=${PAGE_SIZE}&limit=${PAGE_SIZE}&page=${page}`;
    const some = releasesSchema
      .catch([])
      .parse(JSON.parse(await http.get(url, { accept: 'application/json' }, textUpTo(16 * MIB))));
    const fresh = some.filter((each) => !all.some(({ tag_name: tag }) => tag === each.tag_name));
    all.push(...fresh);
    // The newest come first, so the earlier side's own release ends the search.
    if (
      fresh.length === 0 ||
      fresh.some(({ tag_name: tag }) => isOwn(tag) && compareWrittenVersions(versionIn(tag), earlier) === 0)
    )
      break;
  }
  const tags = all.map(({ tag_name: tag }) => tag);
  const own = all.filter(({ tag_name: tag }) => isOwn(tag) && tagsOfRelease(tags, name, versionIn(tag)).includes(tag));
  const releases = own.map((each) => ({
    version: versionIn(each.tag_name),
    date: /^\d{4}-\d\d-\d\d/.exec(each.published_at || each.released_at)?.[0] ?? null,
    text: each.body || each.description,
  }));
  const notes = notesOfReleases(releases, versions);
  return notes && { ...notes, outside: `the releases at ${new URL(address).host}` };
}
