import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Comparison } from '../../engine/comparison';
import { KIB } from '../../model/limits';
import { plural } from '../../model/wording';
import { builtPath } from '../../runtime/paths';
import { type ApiJob, type ApiResult, LANGUAGES, readApi } from './read-api';

/** Less than this is parsed sooner than a thread starts. */
const THREAD_WORTHY_BYTES = 512 * KIB;

async function readInThread(workerData: ApiJob): Promise<ApiResult> {
  const thread = new Worker(builtPath('node', 'api.thread.cjs'), { workerData });
  return ((await once(thread, 'message')) as [ApiResult])[0];
}

/** `minor` or `patch` for a step forward within one major version. Before 1.0, a minor release may break. */
export function promisedStep(before: string | null, after: string | null): 'minor' | 'patch' | null {
  const [from, to] = [before, after].map((version) =>
    /^v?(\d+)\.(\d+)(?:\.(\d+))?$/
      .exec(version ?? '')
      ?.slice(1)
      .map((part) => Number(part ?? 0)),
  );
  if (!from || !to || from[0] !== to[0]) return null;
  if (from[1] === to[1]) return to[2]! > from[2]! ? 'patch' : null;
  return to[1]! > from[1]! && from[0]! > 0 ? 'minor' : null;
}

export async function apiOf({ old: before, new: after, pairs, unchanged }: Comparison): Promise<ApiResult> {
  const ecosystem = after.identity.ecosystem ?? before.identity.ecosystem;
  const language = LANGUAGES.find((each) =>
    ecosystem ? each.ecosystem === ecosystem : pairs.some(({ path }) => each.files.test(path)),
  );
  const said = (note: string, apiCompared = false) => ({ api: [], apiCompared, apiNotes: [note], degraded: [] });
  if (!language)
    return said('The API was not compared: Tare reads that of JavaScript, TypeScript and Python packages.');
  if (before.entries.size === 0) return said('There is no earlier version to compare the API with.');
  const changed = pairs.filter((pair) =>
    [pair.old, pair.new].some((entry) => entry && language.files.test(entry.path)),
  );
  if (changed.length === 0) return said('No file that declares the API changed.', true);

  const job = {
    ecosystem: language.ecosystem,
    packageName: after.identity.name ?? 'index',
    entries: { old: before.entries, new: after.entries },
    unchanged: new Set(unchanged.map(({ path }) => path)),
  };
  const bytes = changed.reduce((sum, pair) => sum + (pair.new?.size ?? 0), 0);
  const result = await (bytes > THREAD_WORTHY_BYTES ? readInThread(job) : readApi(job));
  const breaking = result.api.filter((change) => change.breaking).length;
  const step = promisedStep(before.identity.version, after.identity.version);
  if (breaking > 0 && step) result.apiNotes.unshift(`This ${step} release has ${plural(breaking, 'breaking change')}.`);
  return result;
}
