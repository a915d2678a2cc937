// The files that tell uv, Poetry, PDM and Pipenv what to install.
import { parse } from 'smol-toml';
import { type Declaration, type InstallFile, type InstallFileContents, type Term } from '../install-terms';
import { anyOf, termsOf, termsOfTable } from '../install-terms';
import type { LockedSource } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { PEP_440 } from '../versions';
import { lockedName } from './lock-tables';

const SETTINGS = {
  harmless:
    anyOf(`name version description authors maintainers license readme homepage repository documentation keywords
    classifiers urls packages? packagemode include exclude scripts plugins extras requires(?:poetry)? requiredversion
    dependencies devdependencies group sources buildbackend distribution publishurl trustedpublishing checkurl cachekeys
    addbounds virtualenvs managed compilebytecode linkmode pythonpreference`),
  choice: anyOf(`workspace defaultgroups dependencygroups conflicts (?:required)?environments resolution prerelease
    forkstrategy constraintdependencies buildconstraintdependencies`),
  source: anyOf(`index source (?:extra)?indexurl`),
  override: anyOf(`overridedependencies excludedependencies dependencymetadata`),
  scripts: anyOf(`nobuild\\w* nobinary\\w* extrabuild\\w+`),
  cooldown: anyOf(`excludenewer\\w*`),
};

/** An index's name and marks belong with its address, and their order decides which is asked first. */
function installerTerms(table: unknown, path: string[]): Term[] {
  const { index, source, ...rest } = tableIn(table);
  const indexes = [index, source].flatMap(listIn).map((each, at) => ({
    path: [...path, index ? 'index' : 'source', String(at)],
    value: entriesOf(each)
      .map((pair) => pair.join(' = '))
      .toSorted()
      .join(' , '),
    kind: 'source' as const,
  }));
  return [...indexes, ...termsOfTable(rest, SETTINGS, path)];
}

function sourceAt(url: string): LockedSource {
  return { kind: /^(?:git|hg|svn|bzr)\+/.test(url) ? 'git' : /^https?:/.test(url) ? 'url' : 'path', url };
}

/** As uv, Poetry and Pipenv write it in a table. */
function sourceIn(table: unknown): LockedSource | undefined {
  const { git, rev, tag, branch, ref, url, file, path } = tableIn(table);
  if (git) return { kind: 'git', url: `${String(git)}#${String(rev ?? tag ?? branch ?? ref ?? '')}` };
  const place = textIn(url ?? file ?? path);
  return place === undefined ? undefined : sourceAt(place);
}

function ranged(name: string, specifiers: string, dev: boolean | null): Declaration {
  const range = specifiers
    .replace(/[\s()]/g, '')
    .split(',')
    .toSorted()
    .join();
  const bounds = Array.from(range.matchAll(/(?:>=?|~=|==)v?(\d[\w.!+]*)/g), ([, each]) => each!.replace(/\.$/, ''));
  return { name: lockedName(name), range: range || '*', lowest: bounds.toSorted(PEP_440.compareVersions).at(-1), dev };
}

function ofRequirements(lines: unknown, dev: boolean | null): Declaration[] {
  return listIn(lines).flatMap((line) => {
    if (typeof line !== 'string') return [];
    const [asked = '', marker] = line.split(';');
    const [, name, rest = ''] = /^\s*(\w[\w.-]*)\s*(?:\[[^\]]*\])?(.*)/s.exec(asked) ?? [];
    const url = name === undefined ? asked.replace(/^-e\s*/, '') : /^\s*@\s*(\S+)/.exec(rest)?.[1];
    const declared = url
      ? { name: lockedName(name ?? url), range: url, dev, source: sourceAt(url) }
      : ranged(name ?? '', rest, dev);
    // A marker may hold for none of the platforms that a lockfile is for.
    return { ...declared, locked: marker === undefined ? undefined : ('maybe' as const) };
  });
}

/** Poetry's `^1.2`, `~1.2` and `1.2` as every other tool writes them. */
function plainRange(range: string): string {
  const [, sign, version] = /^([\^~]?)\s*(\d[\w.*+!]*)$/.exec(range.trim()) ?? [];
  if (version === undefined) return range.trim() === '*' ? '' : range;
  if (!sign) return `==${version}`;
  const parts = version.split('.').map((part) => Number.parseInt(part));
  const place =
    sign === '~' ? Math.min(1, parts.length - 1) : parts.findIndex((n, at) => n > 0 || at === parts.length - 1);
  return `>=${version},<${[...parts.slice(0, place), parts[place]! + 1].join('.')}`;
}

function ofTables(table: unknown, dev: boolean): Declaration[] {
  return entriesOf(table)
    .filter(([name]) => name !== 'python')
    .flatMap(([name, value]) =>
      [value].flat().map((each): Declaration => {
        const range = textIn(each) ?? textIn(tableIn(each).version) ?? '';
        const isPartial = typeof each !== 'string' || range.includes('|');
        const lowest = range.includes('|') && { lowest: undefined };
        return {
          ...ranged(name, plainRange(range), dev),
          ...lowest,
          source: sourceIn(each),
          locked: isPartial ? 'maybe' : undefined,
        };
      }),
    );
}

/** Which index a package is taken from, where it names one. */
const namedIndexes = (table: unknown, path: string[]) =>
  entriesOf(table).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => {
      const { index, source } = tableIn(each);
      return termsOf(index ?? source, [...path, name, 'index'], { kind: 'source', about: lockedName(name) });
    }),
  );

function readProject(text: string): InstallFileContents {
  const toml = parse(text);
  const [project, tool, build] = [tableIn(toml.project), tableIn(toml.tool), tableIn(toml['build-system'])];
  const [uv, poetry, pdm] = [tableIn(tool.uv), tableIn(tool.poetry), tableIn(tool.pdm)];
  const lists = (table: unknown, dev: boolean) => entriesOf(table).flatMap(([, list]) => ofRequirements(list, dev));
  const groups = [
    poetry['dev-dependencies'],
    ...entriesOf(poetry.group).map(([, group]) => tableIn(group).dependencies),
  ];
  const sources = new Map(entriesOf(uv.sources).map(([name, value]) => [lockedName(name), [value].flat()]));
  const declared = [
    ...ofRequirements(project.dependencies, false),
    ...lists(project['optional-dependencies'], false),
    ...lists(toml['dependency-groups'], true),
    ...lists(pdm['dev-dependencies'], true),
    ...ofRequirements(uv['dev-dependencies'], true),
    ...ofTables(poetry.dependencies, false),
    ...groups.flatMap((group) => ofTables(group, true)),
    ...ofRequirements(build.requires, null).map((each): Declaration => ({ ...each, locked: 'never' })),
  ];
  // A source may be for a package that only another one needs.
  const elsewhere = [...sources].flatMap(([name, all]) =>
    all.flatMap((each) => sourceIn(each) ?? []).map((source) => ({ name, range: source.url!, dev: null, source })),
  );
  const isElsewhere = ({ name }: Declaration) => sources.get(name)?.every((each) => !tableIn(each).index);
  const { build: _, resolution, ...ofPdm } = pdm;
  return {
    name: lockedName(project.name ?? poetry.name),
    declarations: [...declared.filter((each) => !isElsewhere(each)), ...elsewhere],
    terms: [
      ...installerTerms(uv, ['tool.uv']),
      ...installerTerms(poetry, ['tool.poetry']),
      ...installerTerms(ofPdm, ['tool.pdm']),
      ...termsOf(resolution, ['tool.pdm', 'resolution'], { kind: 'override' }),
      ...entriesOf(pdm.scripts).flatMap(([name, script]) =>
        /^(?:pre|post)_(?:install|lock)$/.test(name) ? termsOf(script, ['tool.pdm', name], { kind: 'scripts' }) : [],
      ),
      ...[uv.sources, poetry.dependencies, ...groups].flatMap((table) => namedIndexes(table, [])),
      ...termsOf(build['backend-path'], ['build-system', 'backend-path'], { kind: 'scripts' }),
    ],
  };
}

function readPipfile(text: string): InstallFileContents {
  const { source, pipenv, requires: _, scripts: __, ...groups } = parse(text);
  return {
    declarations: Object.entries(groups).flatMap(([group, table]) => ofTables(table, group !== 'packages')),
    terms: [
      ...installerTerms({ source }, []),
      ...termsOf(pipenv, ['pipenv']),
      ...Object.values(groups).flatMap((table) => namedIndexes(table, [])),
    ],
  };
}

export const pypiInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)pyproject\.toml$/, read: readProject },
  { path: /(?:^|\/)Pipfile$/, read: readPipfile },
  { path: /(?:^|\/)(?:uv|poetry|pdm)\.toml$/, read: (text) => ({ terms: installerTerms(parse(text), []) }) },
];
