import type { Comparison } from '../../engine/comparison';
import { factsOf } from '../../facts';
import { isRead } from '../../facts/model';
import { LANGUAGES, languageOf } from '../../languages';
import { NO_PARSE } from '../../languages/language';
import type { ApiSources } from '../../languages/surface';
import type { ApiChange } from '../../model/insights';
import type { Degraded, Side } from '../../model/report';
import { plural } from '../../model/wording';
import { compareSurfaces } from './compare';

export interface ApiResult {
  api: ApiChange[];
  apiCompared: boolean;
  apiNotes: string[];
  degraded: Degraded[];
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

function sourcesOf(comparison: Comparison, side: Side, degraded: Map<string, Degraded>): ApiSources {
  const { entries } = comparison[side];
  const unchanged = new Set(comparison.unchanged.map(({ path }) => path));
  const read = async (path: string) => {
    const entry = entries.get(path)!;
    return languageOf(entry) ? factsOf(comparison, entry) : { unread: 'it is a link', stopped: false };
  };
  return {
    entries,
    isUnchanged: (path) => unchanged.has(path),
    prepare: (paths) => paths.forEach((path) => void read(path).catch(() => {})),
    async outline(path) {
      const facts = await read(path);
      const degrade = (reason: string) => degraded.set(path, { path, stage: 'api', reason });
      if (!isRead(facts)) degrade(`Its API was not compared: ${facts.unread}.`);
      else if (facts.doubt === NO_PARSE && !unchanged.has(path))
        degrade('It does not parse in full, so some API changes in it may be missed.');
      return isRead(facts) ? facts.outline : null;
    },
  };
}

const said = (note: string, apiCompared = false): ApiResult => ({
  api: [],
  apiCompared,
  apiNotes: [note],
  degraded: [],
});

export function apiNotCompared(cause: string): ApiResult {
  const reason = `The API could not be compared: ${cause}.`;
  return { ...said(reason), degraded: [{ path: null, stage: 'api', reason }] };
}

export async function apiOf(comparison: Comparison): Promise<ApiResult> {
  const { old: before, new: after, pairs } = comparison;
  const ecosystem = after.identity.ecosystem ?? before.identity.ecosystem;
  const reader = LANGUAGES.flatMap(({ api }) => api ?? []).find((each) =>
    ecosystem ? each.ecosystem === ecosystem : pairs.some(({ path }) => each.files.test(path)),
  );
  if (!reader) return said('The API was not compared: Tare reads that of JavaScript, TypeScript and Python packages.');
  if (before.entries.size === 0) return said('There is no earlier version to compare the API with.');
  if (!pairs.some((pair) => [pair.old, pair.new].some((entry) => entry && reader.files.test(entry.path))))
    return said('No file that declares the API changed.', true);

  const degraded = new Map<string, Degraded>();
  const sources = { old: sourcesOf(comparison, 'old', degraded), new: sourcesOf(comparison, 'new', degraded) };
  const { roots, notes } = await reader.surfaces(sources, after.identity.name ?? 'index');
  const api = await compareSurfaces(roots);
  const breaking = api.filter((change) => change.breaking).length;
  const step = promisedStep(before.identity.version, after.identity.version);
  if (breaking > 0 && step) notes.unshift(`This ${step} release has ${plural(breaking, 'breaking change')}.`);
  return { api, apiCompared: (await roots.old.names()).length > 0, apiNotes: notes, degraded: [...degraded.values()] };
}
