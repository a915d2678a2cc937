// What differs between the two sides' graphs.
import type { Entry } from '../core/archive/entry';
import type { Pair } from '../core/diff/pair';
import { LANGUAGES, languageOf, sourceTextOf } from '../languages';
import { RANKS } from '../languages/loading';
import { firstOf } from '../languages/lookups';
import { lineFinder } from '../languages/positions';
import { MAX_READ_BYTES } from '../model/limits';
import { oncePer } from '../model/once';
import type { Sides } from '../model/report';
import type { Graph } from '.';

const MANIFESTS = [...new Set(LANGUAGES.flatMap(({ loading }) => loading.manifests ?? []))];

function fieldsIn(entry: Entry | null): { gist: string; start: number; end: number }[] {
  const fieldsOf = entry && entry.size <= MAX_READ_BYTES && MANIFESTS.find(([path]) => path.test(entry.path))?.[1];
  if (!fieldsOf) return [];
  const text = sourceTextOf(entry);
  const lineOf = lineFinder(text);
  return fieldsOf(text).map(({ start, end }) => {
    const field = text.slice(start, end).trimEnd();
    const gist = field.replace(/("[^"\n]*")|\s+/g, '$1');
    return { gist, start: lineOf(start) - 1, end: lineOf(start + field.length - 1) };
  });
}

/** The lines, from 0, of a manifest's changed fields that decide what loads. */
export const loadingFieldsOf = oncePer((pair: Pair): Sides<{ start: number; end: number }[]> => {
  const [before, after] = [fieldsIn(pair.old), fieldsIn(pair.new)];
  const lacking = (own: typeof before, others: typeof before) => {
    const gists = new Set(others.map(({ gist }) => gist));
    return own.filter(({ gist }) => !gists.has(gist));
  };
  return { old: lacking(before, after), new: lacking(after, before) };
});

/** Whether the new side loads a file that was there before more readily than the old side did. */
async function isPromoted(graphs: Sides<Graph>, pair: Pair | undefined): Promise<boolean> {
  const now = pair?.old && (await graphs.new.walk().loadOf(pair.path, RANKS.open));
  if (now?.as !== 'code') return false;
  return (await graphs.old.walk().loadOf(pair!.old!.path, now.isGuess ? RANKS.open : now.rank))?.as !== 'code';
}

/** The files through which the new side could get to more than the old one. Null where that may be any. */
async function openings(graphs: Sides<Graph>): Promise<Set<string> | null> {
  const { pairs } = graphs.new.comparison;
  const decides = (pair: Pair) => loadingFieldsOf(pair).old.length + loadingFieldsOf(pair).new.length > 0;
  // With a file gone or a manifest changed, an unchanged import can lead elsewhere.
  if (pairs.some((pair) => (pair.old && pair.old.path !== pair.new?.path) || decides(pair))) return null;
  const found = new Set(graphs.new.entryPoints().keys());
  for (const [path, { rank }] of graphs.old.entryPoints())
    if (graphs.new.entryPoints().get(path)?.rank === rank) found.delete(path);
  for (const { path, old, new: entry } of pairs) {
    const language = languageOf(entry!);
    if (language?.declarative || !(language || (await graphs.new.walk().loadOf(path, RANKS.open))?.as === 'code'))
      continue;
    if (!language || language.loading.isOptional) return null;
    const after = await graphs.new.targetsOf(path);
    const before = old && after.size > 0 ? await graphs.old.targetsOf(path) : new Set();
    for (const target of after) if (!before.has(target)) found.add(target);
  }
  return found;
}

/** The files, changed or not, that the old side held without loading them, or without loading them so readily. */
export async function newlyLoadedIn(graphs: Sides<Graph>): Promise<Pair[]> {
  const { pairs, unchanged, old } = graphs.new.comparison;
  if (old.entries.size === 0) return [];
  const byPath = new Map([...pairs, ...unchanged].map((pair) => [pair.path, pair]));
  // Most releases open no new way, which the changed files and a short walk can show.
  const suspects = await openings(graphs);
  const isOpened = async (path: string) => isPromoted(graphs, byPath.get(path));
  if (suspects && !(await firstOf(suspects, isOpened))) return [];
  const found: Pair[] = [];
  for (const [path] of await graphs.new.walk().code(RANKS.open))
    if (await isOpened(path)) found.push(byPath.get(path)!);
  return found.toSorted((a, b) => (a.path < b.path ? -1 : 1));
}
