export interface InlinedLibrary {
  name: string;
  /** Null unless the package manager put it in a folder's name. */
  version: string | null;
}

const MAX_PATH_LENGTH = 1000;
const NAME = /^(?:@[\w.~-]+\/)?[\w~-][\w.~-]*(?=\/)/;
const VERSION = /^\d+\.\d+\.\d+(?:-[a-z\d.-]+)?/i;
/** Yarn ends a folder's name with a hash or two. */
const YARN_HASH = /-[\da-f]{10}(?:-[\da-f]{10})?(?:\.zip)?$/;
/** Rolldown's name for the helpers that it inlines from a package of its own. */
const BUNDLER_HELPER = /^\\(?:0|u0000)(@?[\w.+-]+)@(\d[\w.-]*)\//;

function versionIn(folder: string, name: string): string | null {
  // pnpm, Bun and Deno; then Yarn.
  for (const prefix of [`${name.replace('/', '+')}@`, `${name.replace('/', '-')}-npm-`])
    if (folder.startsWith(prefix)) return VERSION.exec(folder.slice(prefix.length).replace(YARN_HASH, ''))?.[0] ?? null;
  return null;
}

/** The installed package that a module's path lies in. Null for the bundle's own source. */
export function libraryAt(path: string): InlinedLibrary | null {
  if (path.length > MAX_PATH_LENGTH) return null;
  const helper = BUNDLER_HELPER.exec(path);
  if (helper) return { name: helper[1]!.replace('+', '/'), version: helper[2]! };
  // Webpack writes its loaders before the module, each with a `!`.
  const parts = `/${path.slice(path.lastIndexOf('!') + 1).replace(/\\+/g, '/')}`.split(/[/:]node_modules(?=\/)/);
  const name = parts.length > 1 ? NAME.exec(parts.at(-1)!.slice(1))?.[0] : undefined;
  // A library's own source map can point out of its folder, at a `src` that was never installed.
  return name && !/(?:^|\/)src$/.test(name)
    ? { name, version: versionIn(parts.at(-2)!.split('/').at(-1)!, name) }
    : null;
}
