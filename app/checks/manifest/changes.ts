import { diffOf, linesOf } from '../../core/diff/pair';
import { type OutlineLine, smallDiffOf } from '../../core/diff/small-diff';
import { summarise } from '../../core/snapshot';
import type { Comparison } from '../../core/comparison';
import type { DependencyChange, Insights, ManifestFact } from '../../model/insights';
import type { Sides } from '../../model/report';
import { shortened } from '../../model/shortened';
import { MAX_CHANGE_IN_WORDS, type SmallDiff } from '../../model/small-diff';
import { formatBytes, plural } from '../../model/wording';
import type { Dependency, Field, Manifest } from '../../ecosystems/manifest';

const LISTED_PARTS = 6;

/** One dependency for each name and scope. Python can list a name once for each platform. */
function byKey(dependencies: Dependency[]): Map<string, Dependency> {
  const merged = new Map<string, Dependency>();
  for (const each of dependencies.toSorted((a, b) => (a.range < b.range ? -1 : 1))) {
    const key = `${each.scope} ${each.name}`;
    const first = merged.get(key);
    merged.set(key, first ? { ...first, range: `${first.range} | ${each.range}` } : each);
  }
  return merged;
}

export function dependencyChanges(manifests: Sides<Manifest>): DependencyChange[] {
  const [before, after] = [byKey(manifests.old.dependencies), byKey(manifests.new.dependencies)];
  const rank = (key: string) => (key.startsWith('runtime ') ? 0 : key.startsWith('dev ') ? 2 : 1);
  const keys = [...new Set([...before.keys(), ...after.keys()])].toSorted(
    (a, b) => rank(a) - rank(b) || (a < b ? -1 : 1),
  );
  return keys.flatMap((key): DependencyChange[] => {
    const [old, now] = [before.get(key), after.get(key)];
    if (old?.range === now?.range) return [];
    const { name, scope, path, line } = (now ?? old)!;
    return [{ name, scope, old: old?.range ?? null, new: now?.range ?? null, side: now ? 'new' : 'old', path, line }];
  });
}

function listed(items: string[], separator: string): string {
  const rest = items.length - LISTED_PARTS;
  return [...items.slice(0, LISTED_PARTS), ...(rest > 0 ? [`and ${rest} more`] : [])].join(separator);
}

const MAX_DEPTH = 8;

/** A part that holds an object or a list is written as JSON. */
function valueOfPart(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function outlineOfValue(name: string, value: unknown, holders: string[]): OutlineLine[] {
  const members = typeof value === 'object' && value && holders.length < MAX_DEPTH ? Object.entries(value) : [];
  const label = /^[\w-]+$/.test(name) ? name : JSON.stringify(name);
  if (members.length === 0) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return [{ holders, text: name === '' ? text : `${label}: ${text}` }];
  }
  const heading = name === '' ? [] : [`${label}:`];
  return [
    ...heading.map((text) => ({ holders, text })),
    ...members.flatMap(([key, member]) =>
      outlineOfValue(Array.isArray(value) ? '' : key, member, [...holders, ...heading]),
    ),
  ];
}

function fieldDiff(before: Field['parts'], after: Field['parts']): SmallDiff {
  const names = [...new Set([...after.keys(), ...before.keys()])];
  const outline = (parts: Field['parts'], name: string) =>
    parts.has(name) ? outlineOfValue(name, valueOfPart(parts.get(name)!), []) : [];
  return smallDiffOf(names.map((name) => ({ old: outline(before, name), new: outline(after, name) })));
}

function describeField(before: Field['parts'], after: Field['parts']): Pick<ManifestFact, 'changed' | 'text' | 'diff'> {
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const [old, now] = [before.get(name), after.get(name)];
    if (old === now) return [];
    if (name === '') return [`${shortened(old ?? 'none')} → ${shortened(now ?? 'none')}`];
    if (old === undefined) return [`added ${name} (${shortened(now!)})`];
    return [now === undefined ? `removed ${name}` : `${name}: ${shortened(old)} → ${shortened(now)}`];
  });
  if (changes.length > 0) {
    const text = listed(changes, '; ');
    const isLong = text.length > MAX_CHANGE_IN_WORDS || text.includes('{"');
    return { changed: true, text, ...(isLong && { diff: fieldDiff(before, after) }) };
  }
  const names = [...after].map(([name, value]) => name || shortened(value));
  return { changed: false, text: names.length > 0 ? `unchanged (${listed(names, ', ')})` : 'none' };
}

function sizeFact(comparison: Comparison): ManifestFact {
  const [before, after] = [comparison.old, comparison.new]
    .map(summarise)
    .map((side) => `${formatBytes(side.unpackedBytes)} in ${plural(side.entries, 'file')}`);
  const changed = before !== after;
  return {
    field: 'size',
    changed,
    text: changed ? `${before} → ${after}` : `unchanged (${after})`,
    side: 'new',
    path: null,
    line: null,
  };
}

/** Every field, changed or not: that install scripts are unchanged is worth saying. */
export function manifestFacts(comparison: Comparison, manifests: Sides<Manifest>): ManifestFact[] {
  const fields = new Set([...manifests.new.fields.keys(), ...manifests.old.fields.keys()]);
  const facts = [...fields].map((field): ManifestFact => {
    const [before, after] = [manifests.old.fields.get(field), manifests.new.fields.get(field)];
    const side = after?.parts.size || !before?.parts.size ? 'new' : 'old';
    const holder = side === 'new' ? after : before;
    const place = holder?.parts.size ? { path: holder.path, line: holder.line } : { path: null, line: null };
    return { field, ...describeField(before?.parts ?? new Map(), after?.parts ?? new Map()), side, ...place };
  });
  return [...facts, sizeFact(comparison)];
}

const CHANGELOG =
  /^(?:[^/]+\/)?(?:change[-_]?log|changes|history|news|release[-_]?notes|releases)(?:\.(?:md|markdown|rst|txt|adoc))?$/i;
const MAX_LINES = 300;

/** The lines that the package's changelog gained. */
export function changelogOf({ pairs }: Comparison): Insights['changelog'] {
  const candidates = pairs.filter((pair) => pair.new && CHANGELOG.test(pair.path) && diffOf(pair).added > 0);
  const pair = candidates.find(({ path }) => !path.includes('/')) ?? candidates[0];
  if (!pair) return null;
  const { bytes, starts } = linesOf(pair)!.new;
  const gained = diffOf(pair).changes.filter(({ newStart, newEnd }) => newEnd > newStart);
  const lines = gained.flatMap(({ newStart, newEnd }) => {
    return bytes
      .toString('utf8', starts[newStart], starts[Math.min(newEnd, newStart + MAX_LINES + 1)])
      .trimEnd()
      .split(/\r?\n/);
  });
  const text = [
    ...lines.slice(0, MAX_LINES).map((line) => line.slice(0, 2000)),
    ...(lines.length > MAX_LINES ? ['…'] : []),
  ]
    .join('\n')
    .trim();
  return text ? { side: 'new', path: pair.path, line: gained[0]!.newStart + 1, text } : null;
}
