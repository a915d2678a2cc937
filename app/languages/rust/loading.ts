import { posix } from 'node:path';
import { parse } from 'smol-toml';
import { oncePer } from '../../model/once';
import {
  type FileTree,
  type Import,
  type LoadingRules,
  RANKS,
  type Start,
  UNPLACED,
  beside,
  lineBefore,
  tablesNamed,
} from '../loading';

interface CargoToml {
  lib?: { name?: unknown; path?: unknown };
  bin?: { path?: unknown }[];
  features?: Record<string, unknown>;
}

/** A crate's manifest, with the root of its library and the features that are on by default. */
export const crateOf = oncePer((files: FileTree) => {
  let manifest: CargoToml = {};
  try {
    manifest = parse(files.text('Cargo.toml') ?? '') as CargoToml;
  } catch {
    // Each part of the analysis reports a manifest that does not parse.
  }
  const defaults = new Set(['default']);
  for (const name of defaults)
    for (const each of [manifest.features?.[name] ?? []].flat()) defaults.add(String(each).split('/')[0]!);
  return { ...manifest, defaults, library: posix.normalize(String(manifest.lib?.path ?? 'src/lib.rs')) };
});

function entryPoints(files: FileTree): Map<string, Start> {
  const { bin = [], library } = crateOf(files);
  const commands = (files.folders.get('src/bin') ?? []).flatMap((path) => [path, `${path}/main.rs`]);
  const roots = [...[bin].flat().map(({ path }) => posix.normalize(String(path))), 'src/main.rs', ...commands, library];
  const rankOf = (path: string) => (path === library ? RANKS.main : RANKS.named);
  return new Map(roots.filter(files.has).map((path) => [path, { reason: 'a root of the crate', rank: rankOf(path) }]));
}

/** `include!` takes any brackets, and a path that `concat!` puts together ends in its last string. */
const IMPORT =
  /\bmod\s+(?:r#)?(\w+)\s*;|(?:\bpath\s*=|\binclude\s*!\s*[([{](?:\s*concat!\s*\([^;]{0,200}?,)?)\s*r?#*"([^"\n]{1,300})"(?!\s*,\s*")/g;

/** A module goes by its name, and a file by a path that starts with a dot. */
function* imports(text: string): Generator<Import> {
  for (const { 0: whole, 1: name, 2: path, index: at } of text.matchAll(IMPORT))
    if (!whole.startsWith('path') || /[[,]\s*$/.test(text.slice(Math.max(0, at - 40), at)))
      yield { module: name ?? `./${path}`, at };
}

/** The file of a module whose parent keeps its modules in the folder `holder`. */
export const moduleIn = (files: FileTree, holder: string, name: string): string | undefined =>
  [`${name}.rs`, `${name}/mod.rs`].map((ending) => posix.join(holder, ending)).find(files.has);

const MAX_NAMESAKES = 16;

/** An inline module or a macro adds folders that the text does not show, so namesakes stand in. */
function resolve(files: FileTree, module: string, importer: string | null): string[] {
  const [own, folder] = [importer!.replace(/\.rs$/, ''), posix.dirname(importer!)];
  const named = (name: string) => (files.named.get(name) ?? []).slice(0, MAX_NAMESAKES);
  if (module.startsWith('./'))
    return files.has(beside(importer!, module)) ? [beside(importer!, module)] : named(posix.basename(module));
  const holders = /(?:^|\/)(?:lib|main|mod|build)$/.test(own) ? [folder, own] : [own, folder];
  const direct = holders.map((holder) => moduleIn(files, holder, module)).find(Boolean);
  const deeper = [...named(`${module}.rs`), ...named(module).map((each) => `${each}/mod.rs`)];
  return direct ? [direct] : deeper.filter((each) => each.startsWith(`${folder}/`) && files.has(each));
}

/** The attributes of the item at a position, and its visibility. */
const attributesBefore = (text: string, at: number) =>
  text
    .slice(Math.max(0, at - 600), at)
    .replace(/^[ \t]*\/\/.*/gm, '')
    .split(/[;}]/)
    .at(-1)!;

/** Whether a condition is false with the default features alone. In the text, `?` is what depends on the machine. */
function isOptional(text: string, at: number, [target = '']: string[], files: FileTree): boolean {
  const inner = files.text(target)?.match(/^#!\[cfg\(.*/gm) ?? [];
  let rest = [attributesBefore(text, at), ...inner.slice(0, 4).map((line) => line.slice(0, 600))]
    .join()
    .replace(/feature\s*=\s*"([^"]*)"/g, (_, name: string) => (crateOf(files).defaults.has(name) ? '+' : '-'))
    .replace(/"[^"]*"/g, '')
    .replace(/\b\w+\b(?!\s*\()/g, '?');
  const combine = (_: string, verb: string, values: string) => {
    if (verb === 'not') return values.includes('?') ? '?' : values.includes('+') ? '-' : '+';
    return [...(verb === 'all' ? '-?+' : '+?-')].find((value) => values.includes(value)) ?? '?';
  };
  for (let before; before !== rest;) rest = (before = rest).replace(/\b(not|all|any)\s*\(([^()]*)\)/g, combine);
  return /#!?\[\s*cfg\s*\(\s*-/.test(rest);
}

export const RUST_LOADING: LoadingRules = {
  entryPoints,
  // A macro can declare a module, so a file that no `mod` names may still be compiled.
  standing: (path) => (/^(?!src\/)(?:[^/]+\/)?(?:tests|benches|examples|fuzz)\//.test(path) ? 'tests' : UNPLACED),
  imports,
  resolve,
  isOptional,
  // A module under an attribute may be switched off, or lie elsewhere. Cargo checks the dependencies when it publishes.
  needs: (unresolved, text) =>
    unresolved
      .filter(({ module, at }) => !module.startsWith('.') && /^(?:pub(?:\(\w+\))? )?$/.test(lineBefore(text, at)))
      .filter(({ at }) => !/[\]{]\s*(?:pub\S*\s*)?$/.test(attributesBefore(text, at)))
      .map(({ module, at }) => ({ kind: 'file', name: module, at })),
  manifests: [[/^Cargo\.toml$/, tablesNamed('features|lib|bin', String.raw`build|features(?=\.| ?= ?\{)|lib`)]],
};
