import { posix } from 'node:path';
import { parse } from 'smol-toml';
import { textOf } from '../../archive/entry';
import { type LoadingRules, type Need, type PackageFiles, type Reference, UNPLACED, beside } from '../references';

function declaredTargets({ entries }: PackageFiles): string[] {
  try {
    const { lib, bin } = parse(textOf(entries.get('Cargo.toml')!));
    return [lib, bin]
      .flat()
      .flatMap((target) => (target as { path?: string } | undefined)?.path ?? [])
      .map(posix.normalize);
  } catch {
    return [];
  }
}

function entryPoints(files: PackageFiles): Map<string, string> {
  const commands = (files.folders.get('src/bin') ?? []).flatMap((path) => [path, `${path}/main.rs`]);
  const roots = [...declaredTargets(files), 'src/lib.rs', 'src/main.rs', ...commands];
  return new Map(roots.filter((path) => files.entries.has(path)).map((path) => [path, 'a root of the crate']));
}

const MODULE = /\bmod\s+(?:r#)?(\w+)\s*;/g;
const PATH = /(?:\bpath\s*=|\binclude!\s*\()\s*r?#?"([^"\n]{1,300})"/g;
const MAX_NAMESAKES = 16;

/** An inline module or a macro adds folders that the text does not show, so deeper namesakes stand in. */
function filesForModule(files: PackageFiles, path: string, name: string): string[] {
  const folders = [path.replace(/\.rs$/, ''), posix.dirname(path)];
  const endings = [`${name}.rs`, `${name}/mod.rs`];
  for (const folder of folders) {
    const direct = endings.map((ending) => posix.join(folder, ending)).filter((each) => files.entries.has(each));
    if (direct.length > 0) return direct;
  }
  return [...(files.named.get(`${name}.rs`) ?? []), ...(files.named.get(name) ?? []).map((each) => `${each}/mod.rs`)]
    .slice(0, MAX_NAMESAKES)
    .filter((each) => each.startsWith(`${folders[1]}/`) && files.entries.has(each));
}

function* references(text: string, path: string, files: PackageFiles): Generator<Reference> {
  const maybeInTests = /cfg\((?:all\([^()]{0,200})?\btest\b/.test(text);
  for (const { 1: written = '', index: at } of text.matchAll(MODULE))
    yield { how: 'imports', written, at, targets: filesForModule(files, path, written), maybeInTests };
  for (const { 1: written = '', index: at } of text.matchAll(PATH)) {
    // Inside a macro, the path starts from wherever the macro is called.
    const namesakes = (files.named.get(posix.basename(written)) ?? []).slice(0, MAX_NAMESAKES);
    const exact = beside(path, written);
    const targets = files.entries.has(exact) ? [exact] : namesakes;
    if (written.endsWith('.rs') || files.entries.has(exact))
      yield { how: 'imports', written, at, targets, maybeInTests };
  }
}

/** A module under an attribute may be switched off, or lie elsewhere. Cargo checks the dependencies when it publishes. */
function* needs(text: string, path: string, files: PackageFiles): Generator<Need> {
  for (const { 1: name = '', index: at } of text.matchAll(/^(?:pub(?:\(\w+\))? )?mod (\w+);/gm)) {
    const hasAttribute = /[\]{]$/.test(
      text
        .slice(Math.max(0, at - 600), at)
        .replace(/^\/\/.*/gm, '')
        .trimEnd(),
    );
    if (!hasAttribute && filesForModule(files, path, name).length === 0) yield { kind: 'file', name, at };
  }
}

export const RUST_LOADING: LoadingRules = {
  entryPoints,
  // A macro can declare a module, so a file that no `mod` names may still be compiled.
  standing: (path) => (/^(?!src\/)(?:[^/]+\/)?(?:tests|benches|examples|fuzz)\//.test(path) ? 'tests' : UNPLACED),
  references,
  needs,
};
