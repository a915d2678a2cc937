// A release that asks for a newer runtime or compiler breaks everyone who has an older one.
import coerce from 'semver/functions/coerce.js';
import minVersion from 'semver/ranges/min-version.js';
import validRange from 'semver/ranges/valid.js';
import type { SemVer } from 'semver';
import type { Comparison } from '../../engine/comparison';
import { apiChange } from '../../languages/surface';
import type { ApiChange } from '../../model/insights';
import { manifestsOf } from '../manifest';

const MAX_RANGE = 200;

function lowestPython(specifiers: string): SemVer | null {
  const bounds = [...specifiers.matchAll(/(?:>=?|~=|==)\s*(\d[\d.]*)/g)].flatMap(
    ([, version]) => coerce(version) ?? [],
  );
  return bounds.toSorted((a, b) => b.compare(a))[0] ?? null;
}

const RUNTIMES: { name: string; field: string; part?: string; lowest(range: string): SemVer | null }[] = [
  {
    name: 'Node',
    field: 'engines',
    part: 'node',
    lowest: (range) => (validRange(range, true) ? minVersion(range, true) : null),
  },
  { name: 'Python', field: 'Requires-Python', lowest: lowestPython },
  { name: 'Go', field: 'Go version', lowest: coerce },
  { name: 'Rust', field: 'Rust version', lowest: coerce },
];

export async function raisedRuntimes(comparison: Comparison): Promise<ApiChange[]> {
  if (comparison.old.entries.size === 0) return [];
  const manifests = await manifestsOf(comparison);
  return RUNTIMES.flatMap(({ name, field, part = '', lowest }) => {
    const [before, after] = [manifests.old.fields.get(field), manifests.new.fields.get(field)];
    const [from, to] = [before, after].map((each) => each?.parts.get(part)?.slice(0, MAX_RANGE));
    const [floor, newFloor] = [from && lowest(from), to && lowest(to)];
    if (!newFloor || newFloor.compare(floor || '0.0.0') <= 0) return [];
    const place = { side: 'new', path: after!.path, line: after!.line } as const;
    const detail = from ? `its minimum was raised: ${from} → ${to}` : `a minimum is now stated: ${to}`;
    return apiChange(name, 'required', from ? 'breaks' : 'may-break', detail, place);
  });
}
