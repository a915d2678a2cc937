import { appendFileSync, copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderOf } from '../../fixtures/scratch';
import { unpack } from '../packages';
import { TOOLS, keptAnswer, output } from './kept';

function crateFile(name, version) {
  const manifest = `[package]\nname = "client"\nversion = "0.0.0"\n[dependencies]\n${name} = "=${version}"\n`;
  const cwd = folderOf({ 'Cargo.toml': manifest, 'src/lib.rs': '' });
  const found = JSON.parse(output('cargo', ['metadata', '--format-version=1'], { cwd })).packages.find(
    (each) => each.name === name,
  );
  const path = join(TOOLS, `${name}-${version}.crate`);
  copyFileSync(`${dirname(found.manifest_path).replace(/([\\/]registry[\\/])src/, '$1cache')}.crate`, path);
  return path;
}

function documented(file, name) {
  const cwd = unpack(file);
  appendFileSync(join(cwd, 'Cargo.toml'), '\n[workspace]\n');
  const env = {
    ...process.env,
    RUSTC_BOOTSTRAP: '1',
    RUSTFLAGS: '--cap-lints=allow',
    CARGO_TARGET_DIR: join(TOOLS, 'target'),
  };
  const flags = ['--', '-Zunstable-options', '--output-format=json', '--cap-lints=allow'];
  output('cargo', ['rustdoc', '--lib', '--all-features', ...flags], { cwd, env });
  const folder = join(TOOLS, 'target', 'doc');
  return JSON.parse(
    readFileSync(
      join(
        folder,
        readdirSync(folder).find((each) => each === `${name.replaceAll('-', '_')}.json`),
      ),
      'utf8',
    ),
  );
}

/** For every public path, its item's id and what its users rely on. */
function publicPaths({ index, root }) {
  const paths = {};
  function add(id, path, above) {
    const item = index[id];
    const [[kind, inner]] = item ? Object.entries(item.inner) : [['foreign', {}]];
    const shape = inner?.kind?.plain ?? inner?.kind?.struct ?? { fields: inner?.kind?.tuple };
    const impls = (inner?.impls ?? []).flatMap((each) => index[each]?.inner.impl ?? []);
    const own = [inner?.variants, shape.fields, kind === 'trait' ? inner.items : []].flatMap((ids) => ids ?? []);
    const traits =
      kind === 'trait'
        ? []
        : impls.filter((each) => each.trait && !each.blanket_impl).map((each) => each.trait.path.split('::').at(-1));
    const isOpen =
      JSON.stringify(item?.attrs ?? []).includes('non_exhaustive') ||
      shape.has_stripped_fields ||
      inner?.has_stripped_variants ||
      own.includes(null);
    const facts = [
      kind,
      inner?.sig?.inputs.length,
      inner?.header,
      inner?.has_body,
      inner?.is_unsafe,
      inner?.bounds?.length,
      Boolean(isOpen),
      Object.keys(inner?.kind ?? {}),
      traits.sort(),
    ];
    paths[path] = {
      id,
      kind,
      facts: JSON.stringify([
        ...facts,
        JSON.stringify(item?.attrs ?? []).match(/feature(?: = |\\", value: Some\()\\"[\w-]+/g),
      ]),
    };
    if (above.includes(id)) return;
    const members = [...own, ...impls.filter((each) => !each.trait).flatMap((each) => each.items)];
    for (const member of members) if (index[member]) add(member, `${path}::${index[member].name}`, [...above, id]);
    if (kind === 'module') addContent(id, path, [...above, id]);
  }
  function addContent(id, path, above) {
    for (const each of index[id]?.inner.module?.items ?? index[id]?.inner.enum?.variants ?? []) {
      const { name, inner } = index[each];
      if (!inner.use) add(each, `${path}::${name}`, above);
      else if (!inner.use.is_glob) add(inner.use.id, `${path}::${inner.use.name}`, above);
      else if (!above.includes(inner.use.id)) addContent(inner.use.id, path, [...above, inner.use.id]);
    }
  }
  add(root, index[root].name, []);
  return paths;
}

/** The two crates, the paths that left rustdoc's JSON, and those whose items came or changed. */
export function askRustdoc(name, versions) {
  return keptAnswer(`rustdoc ${name} ${versions}`, () => {
    const files = versions.map((version) => crateFile(name, version));
    const [before, after] = files.map((file) => publicPaths(documented(file, name)));
    const holderOf = (path) => path.slice(0, path.lastIndexOf('::'));
    // The JSON does not show what is inside an item that now comes from another crate.
    const isLookedInto = (path) => after[path] && after[path].kind !== 'foreign';
    const gone = Object.keys(before).filter((path) => !after[path] && isLookedInto(holderOf(path)));
    // An item that went under several paths counts once, under the shortest.
    const once = new Map(
      gone.toSorted((a, b) => b.split('::').length - a.split('::').length).map((path) => [before[path].id, path]),
    );
    const changed = Object.keys({ ...before, ...after }).filter((path) => before[path]?.facts !== after[path]?.facts);
    return { files, incompatible: [...once.values()], changed };
  });
}
