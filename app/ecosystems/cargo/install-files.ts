// The files that tell Cargo which crates to fetch, and from where.
import coerce from 'semver/functions/coerce.js';
import valid from 'semver/functions/valid.js';
import { parse } from 'smol-toml';
import { type Declaration, type InstallFile, type InstallFileContents, type Term } from '../install-terms';
import { anyOf, termsOf, termsOfTable } from '../install-terms';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';

const CONFIGURATION = {
  // These steer the compiler, or the project's own commands.
  harmless: anyOf(`alias build target profile term doc env cargonew futureincompatreport net resolver install`),
  source: anyOf(`source registries registry`),
  override: anyOf(`patch paths`),
};

function declarationOf(key: string, value: unknown, dev: boolean | null): Declaration[] {
  const { version = textIn(value), package: renamed, git, rev, tag, branch, path, workspace } = tableIn(value);
  const name = textIn(renamed) ?? key;
  if (workspace === true) return [];
  if (git ?? path) {
    const url = git ? `${String(git)}#${String(rev ?? tag ?? branch ?? '')}` : String(path);
    return [{ name, range: url, dev, source: { kind: git ? 'git' : 'path', url } }];
  }
  const stated = textIn(version)?.trim() ?? '*';
  const bound = /^(?:[\^~=]|>=?)?\s*(\d[\w.+-]*)/.exec(stated)?.[1];
  const range = /^\d[^*]*$/.test(stated) ? `^${stated}` : stated;
  const features = listIn(tableIn(value).features).map(String);
  return [
    {
      name,
      ...(name !== key && { as: key }),
      range,
      dev,
      features,
      lowest: bound && (valid(bound) ?? coerce(bound)?.version),
    },
  ];
}

function readManifest(text: string): InstallFileContents {
  const toml = parse(text);
  const workspace = tableIn(toml.workspace);
  const holders = [toml, ...entriesOf(toml.target).map(([, target]) => tableIn(target))];
  const own = holders
    .flatMap((holder) => Object.entries(holder).filter(([key]) => /^(?:(?:dev|build)[-_])?dependencies$/.test(key)))
    .flatMap(([key, table]) => entriesOf(table).map(([name, value]) => ({ name, value, dev: key.startsWith('dev') })));
  const shared = entriesOf(workspace.dependencies).map(([name, value]) => ({ name, value, dev: null }));
  const registryOf = ({ name, value }: { name: string; value: unknown }): Term[] =>
    termsOf(tableIn(value).registry ?? tableIn(value)['registry-index'], ['dependencies', name, 'registry'], {
      kind: 'source',
      about: textIn(tableIn(value).package) ?? name,
    });
  return {
    name: textIn(tableIn(toml.package).name),
    declarations: [
      ...own.flatMap(({ name, value, dev }) => declarationOf(name, value, dev)),
      ...shared
        .flatMap(({ name, value }) => declarationOf(name, value, null))
        .map((each): Declaration => ({ ...each, locked: 'maybe' })),
    ],
    terms: [
      ...termsOf({ patch: toml.patch, replace: toml.replace }, [], { kind: 'override' }),
      ...[...own, ...shared].flatMap(registryOf),
    ],
  };
}

function readConfiguration(text: string): InstallFileContents {
  const toml = parse(text);
  const programs = [toml.build, ...Object.values(tableIn(toml.target))]
    .flatMap(entriesOf)
    .filter(([key]) => /^rustc(?:-|$)|^linker$/.test(key));
  const terms = termsOfTable(toml, CONFIGURATION).filter(({ path }) => path.at(-1) !== 'token');
  return { terms: [...terms, ...programs.flatMap(([key, value]) => termsOf(value, [key], { kind: 'scripts' }))] };
}

export const cargoInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)Cargo\.toml$/, read: readManifest },
  { path: /(?:^|\/)\.cargo\/config(?:\.toml)?$/, read: readConfiguration },
];
