import { posix } from 'node:path';
import { textOf } from '../../archive/entry';
import { oncePer } from '../../model/once';
import { type Need, type PackageFiles, isWheel } from '../references';
import { STANDARD_MODULES } from './standard-modules';

/** At the left margin, where no `try` and no condition guards it. */
const STATIC_IMPORT = /import(?:(?<=^from ([.\w]{1,300}) import)\b|(?<=^import) (\w[.\w]{0,300}))/gm;

/** Every module and package as a path without its ending, compiled ones too. */
const modulesOf = oncePer(
  ({ entries, folders }: PackageFiles) =>
    new Set([...folders.keys(), ...[...entries.keys()].map((path) => path.replace(/\.[^/]{0,80}$/, ''))]),
);

/** A package that makes its modules up as it is imported. */
const isDynamic = (files: PackageFiles, path: string) =>
  /\bsys\.(?:modules|meta_path)|__path__/.test(textOf(files.entries.get(path)!));

/** What importing a dotted name from a folder lacks. */
function lackOf(name: string, folder: string, files: PackageFiles): Omit<Need, 'at'> | null {
  const modules = modulesOf(files);
  const dots = /^\.*/.exec(name)![0].length;
  const parts = name.slice(dots).split('.').filter(Boolean);
  if (dots === 0 && STANDARD_MODULES.has(parts[0]!) && !modules.has(parts[0]!)) return null;
  const start = dots > 0 ? posix.join(folder, ...Array<string>(dots - 1).fill('..')) : '.';
  const lacking = parts.findIndex((_, depth) => !modules.has(posix.join(start, ...parts.slice(0, depth + 1))));
  if (lacking < 0) return null;
  if (dots === 0 && lacking === 0) return name.startsWith('_') ? null : { kind: 'package', name: parts[0]! };
  const parent = posix.join(start, ...parts.slice(0, lacking), '__init__.py');
  return files.entries.has(parent) && !isDynamic(files, parent) ? { kind: 'file', name } : null;
}

const lacksOf = oncePer((_: PackageFiles) => new Map<string, ReturnType<typeof lackOf>>());

/** Only in a wheel: building an sdist can add modules and dependencies. */
export function* needsOfModule(text: string, path: string, files: PackageFiles): Generator<Need> {
  if (!isWheel(files) || /\.data\/|\.pth$/.test(path)) return;
  const [known, folder] = [lacksOf(files), posix.dirname(path)];
  for (const { 1: from, 2: plain, index: at } of text.matchAll(STATIC_IMPORT)) {
    const name = (from ?? plain)!;
    const key = name.startsWith('.') ? `${folder} ${name}` : name;
    // Until it is copied, a piece of a string keeps the whole of it in memory.
    if (!known.has(key)) known.set(structuredClone(key), lackOf(structuredClone(name), folder, files));
    const lack = known.get(key);
    if (lack) yield { ...lack, at };
  }
}
