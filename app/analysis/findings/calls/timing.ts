// When a call runs: at install, on import, or only when someone asks for it.
import { posix } from 'node:path';
import { escapeRegExp } from '../../../ecosystems/manifest';
import { breathe } from '../../../engine/pacing';
import { groupedBy } from '../../../model/multimap';
import { graphsOf } from '../../loading';
import { canHaveCalls, codeIn } from '../code/code-file';
import type { PlacedCall } from '../code/reading';
import type { Inspection } from '../rule';
import { scannedPairsOf, standingOf } from '../standing';

export type Timing = 'install' | 'import' | 'called' | 'unreached' | 'aside';

/** Its top level runs because the user started it. */
export const isStartedByUser = (path: string, text: string): boolean =>
  text.startsWith('#!') ||
  /(?:^|\/)(?:__main__\.py$|bin\/)/.test(path) ||
  (path.endsWith('.go') && /^package main\b/m.test(text));

/** What a line at the left margin calls, as in `run()`, `x = helper.run()` and `require('./a').run()`. */
const AT_MARGIN =
  /^(?:(?:const |let |var )?[\w$]{1,80} = )?(?:await |void )?(?:[\w$]{1,80}(?:\([^()\n]{0,200}\))?(?:\.|::)){0,4}([\w$]{3,80})(\(|$)/gm;
const GO_INIT = /^func init\(\) \{(?:[^\n]|\n(?!\})){0,4000}/gm;

function namesCalledOnLoad(path: string, text: string): Set<string> {
  const inits = path.endsWith('.go') ? (text.match(GO_INIT) ?? []) : [];
  const lines = [text, ...inits.map((body) => body.replace(/(?:\n\t|\{ )(?:go |_ = )?/g, '\n'))].join('\n');
  // Only Ruby calls without brackets.
  const calls = [...lines.matchAll(AT_MARGIN)].filter(([, , bracket]) => bracket || path.endsWith('.rb'));
  return new Set(calls.map(([, name]) => name!));
}

/** Past this, a release has added too many functions for one search to name them all. */
const MAX_NAMES = 500;
/** A larger file is a bundle, which has its functions within it. */
const MAX_CALLER_BYTES = 200_000;

/** The calls whose functions are called from the top level of another changed file, which imports theirs. */
export async function startedElsewhere({ comparison }: Inspection, calls: PlacedCall[]): Promise<Set<PlacedCall>> {
  const started = new Set<PlacedCall>();
  const waiting = calls.filter(({ onLoad, within }) => !onLoad && within.length > 0);
  const names = [...new Set(waiting.flatMap(({ within }) => within))];
  if (names.length === 0) return started;
  const hint = new RegExp(names.length > MAX_NAMES ? '' : names.map(escapeRegExp).join('|'));
  const byPath = groupedBy(waiting, ({ path }) => path);
  const byFolder = groupedBy(byPath.keys(), posix.dirname);
  for (const { path, new: entry } of await scannedPairsOf(comparison)) {
    if (!entry || entry.size > MAX_CALLER_BYTES || path.endsWith('.class') || !canHaveCalls(entry)) continue;
    await breathe();
    const { text } = codeIn(entry);
    if (!hint.test(text) || isStartedByUser(path, text)) continue;
    const called = namesCalledOnLoad(path, text);
    if (called.size === 0 || !/^(?:runs|imported-at-install)$/.test(await standingOf(comparison, path))) continue;
    const imported = await (await graphsOf(comparison)).new.targetsOf(path, 'imports');
    // The files of a Go package see each other's functions.
    const neighbours = path.endsWith('.go') ? (byFolder.get(posix.dirname(path)) ?? []) : [];
    for (const other of new Set([...imported, ...neighbours]))
      for (const call of byPath.get(other) ?? []) if (call.within.some((name) => called.has(name))) started.add(call);
  }
  return started;
}

export async function timingOf(
  { comparison }: Inspection,
  call: PlacedCall,
  onLoad: boolean,
  commands: Set<string>,
): Promise<Timing> {
  const standing = await standingOf(comparison, call.path);
  if (call.inTests || standing === 'aside') return 'aside';
  if (standing === 'install' || (standing === 'imported-at-install' && onLoad)) return 'install';
  if (!onLoad || commands.has(call.path)) return 'called';
  return standing === 'unreached' ? standing : 'import';
}
