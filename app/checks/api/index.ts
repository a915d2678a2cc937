import { entriesOfPair } from '../../core/diff/pair';

import { ecosystemOf } from '../../ecosystems';
import { type Comparison, stepOf } from '../../core/comparison';
import { factsOf } from '../../facts';
import { isRead } from '../../facts/model';
import { filesOf } from '../../graph';
import { LANGUAGES, languageOf } from '../../languages';
import { lastPartOf } from '../../languages/definitions';
import { type Language, NO_PARSE } from '../../languages/language';
import { type ApiSources, type Surfaces } from '../../languages/surface';
import { type ApiChange, GRADES } from '../../model/insights';
import { oncePer } from '../../model/once';
import { promisesNoBreak } from '../../model/releases';
import type { Degraded, Side } from '../../model/report';
import { plural } from '../../model/wording';
import { withLoadingFaults } from '../loading';

import { compareSurfaces } from './compare';
import { demandsOf } from './demands';

export interface ApiResult {
  api: ApiChange[];
  apiCompared: boolean;
  apiNotes: string[];
  apiUnread: string[];
  degraded: Degraded[];
}

/** The outlines that the API was compared by, by side and path. The search of a project on another thread is handed them. */
export const outlinesOf = oncePer((_: Comparison) => new Map<string, unknown>());

function sourcesOf(
  comparison: Comparison,
  side: Side,
  degraded: Map<string, Degraded>,
  withLinks: boolean,
): ApiSources {
  const outlines = outlinesOf(comparison);
  const { entries } = comparison[side];
  const unchanged = new Set(comparison.unchanged.map(({ path }) => path));
  const read = async (path: string) => {
    const entry = entries.get(path)!;
    const language = languageOf(entry);
    return language
      ? factsOf(comparison, entry, language, withLinks && !language.declarative)
      : { unread: 'it is a link', stopped: false };
  };
  return {
    entries,
    files: filesOf(comparison[side]),
    isUnchanged: (path) => unchanged.has(path),
    prepare: (paths) => paths.forEach((path) => outlines.has(`${side} ${path}`) || void read(path).catch(() => {})),
    async outline(path) {
      if (outlines.has(`${side} ${path}`)) return outlines.get(`${side} ${path}`);
      const facts = await read(path);
      const degrade = (reason: string) => degraded.set(path, { path, stage: 'api', reason });
      if (!isRead(facts)) degrade(`Its API was not compared: ${facts.unread}.`);
      else if (facts.doubt === NO_PARSE && !unchanged.has(path))
        degrade('It does not parse in full, so some API changes in it may be missed.');
      else outlines.set(`${side} ${path}`, facts.outline);
      return isRead(facts) ? facts.outline : null;
    },
  };
}

const said = (note: string, apiCompared = false): ApiResult => ({
  api: [],
  apiCompared,
  apiNotes: [note],
  apiUnread: [],
  degraded: [],
});

export function apiNotCompared(cause: string): ApiResult {
  const reason = `The API could not be compared: ${cause}.`;
  return { ...said(reason), degraded: [{ path: null, stage: 'api', reason }] };
}

/** The language whose rules the package's API follows. */
export function apiLanguageOf({ old: before, new: after, pairs }: Comparison): Language | undefined {
  const ecosystem = after.identity.ecosystem ?? before.identity.ecosystem;
  return LANGUAGES.find(({ api }) =>
    ecosystem ? api?.ecosystem === ecosystem : pairs.some(({ path }) => api?.files.test(path)),
  );
}

/** Lookups in it must not overlap, so whoever walks it opens one of their own. `withLinks` saves reach a second parse. */
export async function openSurfaces(
  comparison: Comparison,
  withLinks = false,
): Promise<Surfaces & { degraded: Map<string, Degraded> }> {
  const degraded = new Map<string, Degraded>();
  const sources = {
    old: sourcesOf(comparison, 'old', degraded, withLinks),
    new: sourcesOf(comparison, 'new', degraded, withLinks),
  };
  const name = comparison.new.identity.name ?? comparison.old.identity.name ?? 'index';
  return { ...(await apiLanguageOf(comparison)!.api!.surfaces(sources, name)), degraded };
}

/** The same change may lie under another path in the variant, so only a symbol's last name tells it. */
const gistOf = ({ symbol, change }: ApiChange) => `${lastPartOf(symbol)} ${change}`;

async function breaksOfVariant(variant: NonNullable<Surfaces['variant']>, reported: ApiChange[]): Promise<ApiChange[]> {
  const known = new Set(reported.map(gistOf));
  return (await compareSurfaces(variant, []))
    .filter((row) => row.grade !== 'none' && !known.has(gistOf(row)))
    .map((row) => ({ ...row, detail: `${row.detail ? `${row.detail}, ` : ''}only for ${variant.name}` }));
}

async function declaredChanges(comparison: Comparison): Promise<ApiResult> {
  const { old: before, new: after, pairs } = comparison;
  const reader = apiLanguageOf(comparison)?.api;
  if (!reader) {
    const noun = ecosystemOf(after.identity.ecosystem)?.noun;
    const subject = noun ? `The API of ${noun}` : 'The API';
    return said(`${subject} is not compared: Tare reads that of JavaScript, TypeScript, Python, Go, Rust and Java.`);
  }
  if (before.entries.size === 0) return said('There is no earlier version to compare the API with.');
  if (!pairs.some((pair) => entriesOfPair(pair).some((entry) => reader.files.test(entry.path))))
    return said('No file that declares the API changed.', true);

  const { roots, variant, notes, unread = [], changes = [], degraded } = await openSurfaces(comparison);
  const api = await compareSurfaces(roots, changes, reader.separator);
  return {
    api: variant ? api.concat(await breaksOfVariant(variant, api)) : api,
    apiCompared: (await roots.old.names()).length > 0,
    apiNotes: notes,
    apiUnread: [...unread, ...(degraded.size > 0 ? [`${plural(degraded.size, 'file')}, in whole or in part`] : [])],
    degraded: [...degraded.values()],
  };
}

export async function apiOf(comparison: Comparison): Promise<ApiResult> {
  const result = await declaredChanges(comparison);
  const api = [...(await demandsOf(comparison)), ...result.api].toSorted(
    (a, b) => GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade),
  );
  const breaking = api.filter((change) => change.breaking).length;
  const step = stepOf(comparison);
  const warning =
    breaking > 0 && promisesNoBreak(step) ? [`This ${step} release has ${plural(breaking, 'breaking change')}.`] : [];
  const costs = { manifest: 'the API may be another than was compared', main: 'it may offer none of its API' };
  const isOffered = apiLanguageOf(comparison) !== undefined && comparison.old.entries.size > 0;
  const degraded = isOffered ? await withLoadingFaults(result.degraded, comparison, 'api', costs) : result.degraded;
  const unread = degraded.length > result.degraded.length ? ['a manifest or a main file that does not parse'] : [];
  return {
    api,
    apiCompared: result.apiCompared,
    apiNotes: [...warning, ...result.apiNotes],
    apiUnread: [...result.apiUnread, ...unread],
    degraded,
  };
}
