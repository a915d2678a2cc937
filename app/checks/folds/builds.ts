const BUILD =
  /^(?:dist|build|lib|src|source|out|types?|typings|[cem]js|esm?\d*|esnext|fesm\d*|commonjs|module|umd|amd|iife|browser|node|web|edge|bun|deno|native|legacy|modern|dev|development|prod|production|profiling|ts\d+|bundler|runtime|global)$/;
const SCRIPT = /(?:\.d)?\.[cm]?[jt]sx?$/;
const MAX_SUFFIXES = 6;

const isBuildFolder = (folder: string) =>
  folder
    .replace(/^_/, '')
    .replace(/(?<=\bts\d{1,3})(?:\.\d{1,3}){1,2}/, '')
    .split(/[-_.]/)
    .every((word) => BUILD.test(word));

/** What the builds of one file have in common: its path without the words that name a build. */
export function moduleOf(path: string): string {
  const folders = path.split('/');
  let name = folders.pop()!.replace(/\.pyi$/, '.py');
  if (SCRIPT.test(name)) {
    const words = name.replace(SCRIPT, '').split(/(?=[-.])/);
    for (let dropped = 0; dropped < MAX_SUFFIXES && words.length > 1 && BUILD.test(words.at(-1)!.slice(1)); dropped++)
      words.pop();
    name = `${words.join('')}.js`;
  }
  return [...folders.filter((folder) => !isBuildFolder(folder)), name].join('/');
}
