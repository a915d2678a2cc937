import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { manifestText } from '../roots';
import { type Packing, type SourceRules, packedUnless } from '../source-rules';
import { identifyCrate } from './manifest';

type Table = Record<string, unknown>;

const VCS_INFO = '.cargo_vcs_info.json';

function vcsInfoOf(text: string) {
  const { git, path_in_vcs: folder } = tableIn(JSON.parse(text || '{}'));
  return { commit: textIn(tableIn(git).sha1), folder: textIn(folder) };
}

const defaultsIn = (dependency: Table) => dependency['default-features'] ?? dependency.default_features;

/** Each dependency by its place, with what decides the code that it brings. */
function dependenciesIn(manifest: Table, workspace: Table): Map<string, unknown> {
  const inFull = (value: unknown): Table => (typeof value === 'string' ? { version: value } : tableIn(value));
  const holders: [string, unknown][] = [['', manifest], ...entriesOf(manifest.target)];
  const rows = holders.flatMap(([target, holder]) =>
    entriesOf(holder)
      .filter(([key]) => key.endsWith('dependencies'))
      .flatMap(([key, table]) =>
        entriesOf(table).map(([name, value]) => {
          const own = inFull(value);
          const inherited = own.workspace ? inFull(tableIn(workspace.dependencies)[name]) : {};
          const all = { ...inherited, ...own };
          const meaning = {
            version: textIn(all.version)?.replace(/[\s^]/g, ''),
            package: all.package,
            optional: all.optional ?? false,
            hasDefaults: own.workspace
              ? defaultsIn(inherited) !== false || defaultsIn(own) === true
              : defaultsIn(own) !== false,
            isElsewhere: Boolean(all.registry ?? all['registry-index']),
            features: new Set([...listIn(inherited.features), ...listIn(own.features)]),
          };
          return [[target.replace(/\s/g, ''), key.replace('_', '-'), name].filter(Boolean).join('.'), meaning] as const;
        }),
      ),
  );
  return new Map(rows);
}

/** What Cargo's own rewriting of a manifest does not explain. It fills in defaults, and drops what has no version. */
function strangersIn(text: string, { counterpart, manifests }: Packing): string[] {
  const [packed, source] = [parse(text), parse(counterpart)];
  const workspace = tableIn(manifests.map(({ text: each }) => parse(each).workspace).find(Boolean));
  const originals = dependenciesIn(source, workspace);
  const setting = (table: string, key: string, ...defaults: unknown[]) => {
    const [value, original] = [packed, source].map((manifest) => {
      const own = tableIn(manifest[table]);
      const found = own[key] ?? own[key.replace('-', '_')];
      return textIn(found)?.replace(/^\.\//, '') ?? found;
    });
    const isDefault = (original === undefined || original === true) && defaults.includes(value);
    return value === original || isDefault ? [] : [`${table}.${key}`];
  };
  const binaries = (manifest: Table) =>
    listIn(manifest.bin).flatMap((bin) => textIn(tableIn(bin).path)?.replace(/^\.\//, '') ?? []);
  return [
    ...[...dependenciesIn(packed, {})].flatMap(([key, value]) =>
      isDeepStrictEqual(value, originals.get(key)) ? [] : key,
    ),
    ...entriesOf(packed.features).flatMap(([name, list]) =>
      listIn(list).every((each) => listIn(tableIn(source.features)[name]).includes(each)) ? [] : `features.${name}`,
    ),
    ...setting('package', 'build', 'build.rs', false),
    ...setting('package', 'links'),
    ...setting('lib', 'path', 'src/lib.rs'),
    ...setting('lib', 'proc-macro', false),
    ...binaries(packed).filter((path) => !/^src\/(?:main\.rs$|bin\/)/.test(path) && !binaries(source).includes(path)),
  ];
}

export const cargoSource: SourceRules = {
  claims({ entries }) {
    const { commit, folder = null } = vcsInfoOf(manifestText(entries.get(VCS_INFO)));
    const { repository } = tableIn(parse(manifestText(entries.get('Cargo.toml'))).package);
    return { address: textIn(repository) ?? null, recorded: commit ? { commit, where: VCS_INFO } : null, folder };
  },
  manifestPaths: /(?:^|\/)Cargo\.toml$/,
  declares: (text, name) => identifyCrate(text).name === name,
  sourcePathOf: (path) => (path === 'Cargo.toml.orig' ? 'Cargo.toml' : undefined),
  checkPacked(entry, packing) {
    if (!packing.entries.has('Cargo.toml.orig')) return null;
    if (entry.path === VCS_INFO) {
      const isThisCommit = vcsInfoOf(manifestText(entry)).commit === packing.commit;
      return { checked: `It names ${isThisCommit ? 'this' : 'another'} commit.` };
    }
    if (entry.path === 'Cargo.lock') {
      const locked = listIn(parse(manifestText(entry)).package).map((each) => textIn(tableIn(each).source) ?? '');
      const fromGit = locked.filter((source) => source.startsWith('git+') && !packing.counterpart.includes(source));
      return packedUnless(fromGit, 'It adds no git dependency. Its versions are not checked.');
    }
    if (entry.path !== 'Cargo.toml' || packing.counterpart === '') return null;
    return packedUnless(
      strangersIn(manifestText(entry), packing),
      "Its dependencies, features, build script and targets are the repository's.",
    );
  },
};
