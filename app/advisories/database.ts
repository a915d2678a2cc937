// All of an ecosystem's records on this computer: from the user's folder, or downloaded and kept up to date in steps.
import { readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { TareError, causeOf } from '../model/errors';
import { GIB } from '../model/limits';
import { formatBytes } from '../model/wording';
import { isMissing } from '../platform/network/failure';
import { cacheNameFor, cachePath, keptJson, partialPath, writeWhole, writing } from '../platform/store/cache';
import { type Pack, RECORD_FILE, openPack, recordInFile, recordsInArchive, writePack } from './pack';
import { type Damage, ID, type OsvRecord } from './record';
import { type Service, dayOf, eachInTurns, fetchRecord } from './service';

/** What one source has on a package. */
export interface Records {
  records: OsvRecord[];
  damaged: Damage[];
  /** How old it is, where that is worth saying. */
  remark?: string;
  /** Why it may lack a record. */
  gap?: string;
}

export type Database = (key: string) => Records;

function filesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    const inner = join(path, entry.name);
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return filesUnder(inner);
    return RECORD_FILE.test(entry.name) || /\.zip$/i.test(entry.name) ? inner : [];
  });
}

/** A folder is read once, and again when a file in it changes. */
export async function packOfFolder(folder: string): Promise<Pack> {
  const files = filesUnder(folder).map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }));
  const stamp = cacheNameFor(files.map(({ path, stats }) => [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs]));
  const kept = cachePath('advisories', cacheNameFor(folder));
  const pack = openPack(kept);
  if (pack?.stamp === stamp) return pack;
  async function* records() {
    for (const { path, stats } of files) {
      const name = relative(folder, path) || path;
      if (stats && !stats.isFile()) continue;
      if (RECORD_FILE.test(path)) yield await recordInFile(name, stats?.size ?? 0, () => readFileSync(path));
      else
        try {
          yield* recordsInArchive(path);
        } catch (error) {
          throw new TareError(`${name}: ${causeOf(error)}`);
        }
    }
  }
  await writePack(kept, stamp, records());
  return openPack(kept)!;
}

/** What has changed since a pack was downloaded. */
interface Steps {
  /** That of the pack. */
  stamp: string;
  /** The latest change that is known, and when the source was last asked. Both are in milliseconds. */
  modified: number;
  asked: number;
  /** By id. Null for a record that is gone. */
  changed: Record<string, OsvRecord | Damage | null>;
}

/** With more changes than this, one download is quicker than a request for each. */
const MAX_STEPS = 2000;
const MAX_DOWNLOAD_BYTES = 4 * GIB;
/** How long a download serves, from a mirror that has no list of changes. */
const UNLISTED_MS = 3_600_000;

async function download({ address, http, onProgress }: Service, ecosystem: string, path: string): Promise<void> {
  const partial = partialPath();
  try {
    await http.get(`${address}${ecosystem}/all.zip`, { raw: true }, async (response) => {
      writing(partial, () => rmSync(partial, { force: true }));
      const total = Number(response.headers.get('content-length')) || null;
      let done = 0;
      for await (const chunk of response.body as AsyncIterable<Buffer>) {
        if (Math.max((done += chunk.length), total ?? 0) > MAX_DOWNLOAD_BYTES)
          throw new TareError(`its database is larger than the limit of ${formatBytes(MAX_DOWNLOAD_BYTES)}`);
        onProgress?.({ label: `Downloading the advisories for ${ecosystem}`, unit: 'bytes', done, total });
        await appendFile(partial, chunk);
      }
    });
    await writePack(path, String(Date.now()), recordsInArchive(partial));
  } finally {
    rmSync(partial, { force: true });
  }
}

/** The list has the newest first, so only its start is read. Null where there are too many. */
function changesSince({ address, http }: Service, ecosystem: string, since: number) {
  return http.get(`${address}${ecosystem}/modified_id.csv`, {}, async (response) => {
    const changes = new Map<string, number>();
    let rest = '';
    async function* lines() {
      for await (const chunk of response.body) {
        const some = (rest + chunk.toString()).split('\n');
        rest = some.pop()!.slice(0, 1000);
        yield* some;
      }
      yield rest;
    }
    for await (const line of lines()) {
      const [date = '', id = ''] = line.trim().split(',');
      if (date === '') continue;
      if (Number.isNaN(Date.parse(date)) || !ID.test(id)) throw new TareError('its list of changes cannot be read');
      if (Date.parse(date) <= since) break;
      if (changes.set(id, Date.parse(date)).size > MAX_STEPS) return null;
    }
    return changes;
  });
}

/** Null where it takes a whole download. */
async function stepped(service: Service, ecosystem: string, steps: Steps): Promise<Steps | null> {
  let changes: Map<string, number> | null;
  try {
    changes = await changesSince(service, ecosystem, steps.modified);
  } catch (error) {
    if (!isMissing(error)) throw error;
    return Date.now() - steps.asked < UNLISTED_MS ? steps : null;
  }
  if (!changes || changes.size + Object.keys(steps.changed).length > 5 * MAX_STEPS) return null;
  const changed = await eachInTurns(
    [...changes.keys()],
    async (id) => [id, await fetchRecord(service, `${ecosystem}/${id}.json`, id)] as const,
  );
  return {
    ...steps,
    modified: Math.max(steps.modified, ...[...changes.values()].filter((date) => date <= Date.now())),
    asked: Date.now(),
    changed: { ...steps.changed, ...Object.fromEntries(changed) },
  };
}

/** Throws where it has nothing, and can get nothing. */
export async function downloadedDatabase(service: Service, ecosystem: string): Promise<Database> {
  const path = cachePath('advisories', cacheNameFor(service.address, ecosystem));
  const stepsOf = ({ stamp, modified }: Pack): Steps => {
    const kept = keptJson<Steps>(`${path}.steps`);
    return kept?.stamp === stamp ? kept : { stamp, modified, asked: Number(stamp), changed: {} };
  };
  let pack = openPack(path);
  let steps = pack && stepsOf(pack);
  let trouble: string | undefined;
  if (!service.offline)
    try {
      const next = steps && (await stepped(service, ecosystem, steps));
      if (next) writeWhole(`${path}.steps`, JSON.stringify((steps = next)));
      else {
        await download(service, ecosystem, path);
        pack = openPack(path)!;
        steps = stepsOf(pack);
      }
    } catch (error) {
      if (!pack || service.signal?.aborted) throw error;
      trouble = causeOf(error);
    }
  if (!pack || !steps) throw new TareError(`Tare is offline, and has no advisories for ${ecosystem} yet`);
  const [{ recordsOf }, changed] = [pack, steps.changed];
  const changes = Object.values(changed).filter((each) => each !== null);
  const age = `The advisories are those of ${dayOf(steps.asked)}`;
  const rest = {
    damaged: [
      ...pack.damaged.filter(({ name }) => !Object.hasOwn(changed, name.replace(RECORD_FILE, ''))),
      ...changes.filter((each) => 'cause' in each),
    ],
    ...(service.offline && { remark: `${age}, since Tare is offline.` }),
    ...(trouble && { gap: `${age}: ${trouble}.` }),
  };
  const sound = changes.filter((each) => 'id' in each);
  return (key) => ({
    ...rest,
    records: [
      ...recordsOf(key).filter(({ id }) => !Object.hasOwn(changed, id)),
      ...sound.filter(({ affected }) => affected.some((each) => each.key === key)),
    ],
  });
}
