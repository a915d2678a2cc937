// What a release asks of those who install it, and the old one did not: a newer runtime, other peers, fewer features.
import coerce from 'semver/functions/coerce.js';
import subset from 'semver/ranges/subset.js';
import validRange from 'semver/ranges/valid.js';
import type { Comparison } from '../../core/comparison';
import { ecosystemOf } from '../../ecosystems';
import type { Ecosystem } from '../../ecosystems/ecosystem';
import type { Manifest } from '../../ecosystems/manifest';
import { apiChange } from '../../languages/surface';
import type { ApiChange } from '../../model/insights';
import type { Sides } from '../../model/report';
import { manifestsOf } from '../manifest';

const MAX_RANGE = 200;

type Runtime = NonNullable<Ecosystem['runtime']>;

export function floorOf(range: string | undefined, { lowest = (whole) => whole }: Runtime) {
  return range ? coerce(lowest(range.slice(0, MAX_RANGE))) : null;
}

/** The range that each side states for its runtime or compiler. */
export function runtimeRangesOf(manifests: Sides<Manifest>, { field, part = '' }: Runtime): Sides<string | undefined> {
  const rangeIn = ({ fields }: Manifest) => fields.get(field)?.parts.get(part)?.slice(0, MAX_RANGE);
  return { old: rangeIn(manifests.old), new: rangeIn(manifests.new) };
}

/** A release that asks for a newer runtime or compiler breaks everyone who has an older one. */
function raisedRuntime(manifests: Sides<Manifest>, runtime: Runtime): ApiChange[] {
  const { old: from, new: to } = runtimeRangesOf(manifests, runtime);
  if ((floorOf(to, runtime)?.compare(floorOf(from, runtime) ?? '0.0.0') ?? 0) <= 0) return [];
  const { path, line } = manifests.new.fields.get(runtime.field)!;
  const detail = from ? `its minimum was raised: ${from} → ${to}` : `a minimum is now stated: ${to}`;
  return [apiChange(runtime.name, 'required', from ? 'breaks' : 'may-break', detail, { side: 'new', path, line })];
}

function narrowedPeers(manifests: Sides<Manifest>): ApiChange[] {
  const peersIn = ({ dependencies }: Manifest) =>
    dependencies.filter(({ scope, range }) => scope === 'peer' && range.length <= MAX_RANGE && validRange(range));
  const before = new Map(peersIn(manifests.old).map(({ name, range }) => [name, range]));
  return peersIn(manifests.new).flatMap(({ name, range, path, line }) => {
    const was = before.get(name);
    if (was === undefined || was === range || subset(was, range)) return [];
    const detail = `its range was narrowed: ${was} → ${range}`;
    return apiChange(`peer ${name}`, 'required', 'may-break', detail, { side: 'new', path, line });
  });
}

export function lostFeaturesOf({ old: before, new: after }: Sides<Manifest>): string[] {
  const kept = new Set(after.features);
  return after.features ? (before.features ?? []).filter((name) => !kept.has(name) && name !== 'default') : [];
}

export async function demandsOf(comparison: Comparison): Promise<ApiChange[]> {
  if (comparison.old.entries.size === 0) return [];
  const manifests = await manifestsOf(comparison);
  const runtime = ecosystemOf(comparison.new.identity.ecosystem)?.runtime;
  const { path = null, line = null } = manifests.old.fields.get('features') ?? {};
  return [
    ...(runtime ? raisedRuntime(manifests, runtime) : []),
    ...narrowedPeers(manifests),
    // By custom, a feature whose name begins with an underscore or says that it is unstable is the crate's own business.
    ...lostFeaturesOf(manifests).map((name) =>
      apiChange(`feature ${name}`, 'removed', /^(?:_|unstable|nightly)/.test(name) ? 'none' : 'breaks', null, {
        side: 'old',
        path,
        line,
      }),
    ),
  ];
}
