// The requirements and entry points that a repository declares, where its build tool would look for them.
import { posix } from 'node:path';
import { parse } from 'smol-toml';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { type SourceManifest, stringsOfSetting } from '../source-rules';
import { parseRequirement } from './manifest-requirements';

export interface Requirement {
  name: string;
  /** Its extras and versions, or its address. Null where the build works them out. */
  asks: string | null;
  /** Whether only an extra brings it, and whether only some platforms get it. Null where the build works that out. */
  isOptional: boolean | null;
  hasMarker: boolean | null;
}

export interface Declarations {
  requirements: Requirement[];
  /** Whether they are all that the package needs, as pyproject.toml's own list is. */
  isComplete: boolean;
  /** `name=target` */
  entryPoints: Set<string>;
}

export function requirementsIn(lines: string[], known: Partial<Requirement> = {}): Requirement[] {
  return lines
    .flatMap((line) => parseRequirement(line.replace(/(?:^|\s)#.*| --hash.*|\\$/, ''), '', { path: null, line: null }))
    .map(({ name, scope, range }) => {
      const [asked = '', marker] = range.split('; ');
      const asks = asked
        .toLowerCase()
        .replace(/[-_]/g, '')
        .split(/[[\],]/)
        .toSorted()
        .join();
      return { name, asks, isOptional: scope !== '', hasMarker: marker !== undefined, ...known };
    });
}

export const entryPointText = (name: string, target: string) => `${name}=${target}`.replace(/\s|\[.*/g, '');

const stringsUnder = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : entriesOf(value).flatMap(([, each]) => stringsUnder(each));

/** Each string with its own key, or with its table's if it is Poetry's long form. */
const pointsUnder = (table: unknown): string[] =>
  entriesOf(table).flatMap(([key, value]) => {
    const target = textIn(value) ?? textIn(tableIn(value).reference ?? tableIn(value).callable);
    return target === undefined ? pointsUnder(value) : entryPointText(key, target);
  });

/** The lines of setup.cfg's options whose `section.option` matches. */
function configLines(text: string, option: RegExp): string[] {
  let [section, key] = ['', ''];
  return text.split(/\r?\n/).flatMap((line) => {
    if (/^\s*(?:[#;]|$)/.test(line)) return [];
    const [, heading, name, value = line] = /^(?:\[(.*)\]|([^\s=:]+)\s*[=:](.*))/.exec(line) ?? [];
    [section, key] = [heading ?? section, heading ? '' : (name ?? key)];
    return option.test(`${section}.${key}`) ? value.trim() : [];
  });
}

const UNKNOWN = { isOptional: null, hasMarker: null };

/** `all` are the manifests from the package's folder upwards. Only the nearest folder's are its own. */
export function declarationsIn(all: SourceManifest[]): Declarations {
  const manifests = all.filter(({ folder }) => folder === all[0]!.folder);
  const textOf = (name: string) => manifests.find(({ path }) => posix.basename(path) === name)?.text ?? '';
  const [{ project, tool }, config, script] = [
    parse(textOf('pyproject.toml')),
    textOf('setup.cfg'),
    textOf('setup.py'),
  ];
  const [own, { poetry, flit, hatch, setuptools }] = [tableIn(project), tableIn(tool)];
  const isStatic =
    project !== undefined && !listIn(own.dynamic).some((field) => String(field).endsWith('dependencies'));
  const stated = [
    ...requirementsIn(stringsUnder(own.dependencies)),
    ...requirementsIn(stringsUnder(own['optional-dependencies']), { isOptional: true, hasMarker: null }),
  ];
  const inScript = (setting: RegExp) => stringsOfSetting(script, setting);
  const computed = () => {
    const [required, extras] = [inScript(/^install_requires$/), inScript(/^extras?_require$/)];
    const inConfig = configLines(config, /^options\.(?:install_requires|extras_require\..*)$/);
    const hooks = tableIn(tableIn(hatch).metadata).hooks;
    const listed = [script, ...inConfig, ...stringsUnder([tableIn(setuptools).dynamic, hooks])].join('\n');
    const linesOf = (isWanted: (path: string) => boolean) =>
      manifests.flatMap(({ path, text }) => (/\.(?:txt|in)$/.test(path) && isWanted(path) ? text.split(/\r?\n/) : []));
    const named = linesOf((path) => listed.includes(posix.basename(path)));
    // A script may compute the names of its extras' files.
    const ofExtras = linesOf((path) => /(?:^|\/)requirements\//.test(path) && /["']requirements["'/]/.test(script));
    const lists = [tableIn(flit).metadata, ...Object.values(tableIn(hooks))].flatMap(entriesOf);
    return [
      ...requirementsIn([...inConfig, ...named], UNKNOWN),
      ...requirementsIn(ofExtras, { ...UNKNOWN, isOptional: true }),
      ...requirementsIn(
        lists.flatMap(([key, list]) => (/dependencies$|^requires/.test(key) ? stringsUnder(list) : [])),
        { ...UNKNOWN, asks: null },
      ),
      // A string that is cut short or has a placeholder gets its version when the script runs.
      ...[...required, ...extras].flatMap((line) =>
        requirementsIn([line], /[{%]|[=<>]\s*$/.test(line) ? { ...UNKNOWN, asks: null } : UNKNOWN),
      ),
    ];
  };
  const ofPoetry = own.dependencies ? [] : Object.keys(tableIn(tableIn(poetry).dependencies));
  const pointLines = [...configLines(config, /^options\.entry_points\./), ...inScript(/^entry_points$/)];
  const pointTables = [own, tableIn(poetry), tableIn(flit)]
    .flatMap(entriesOf)
    .filter(([key]) => /scripts$|^entry-points$|^plugins$/.test(key));
  return {
    requirements: [...stated, ...requirementsIn(ofPoetry, { ...UNKNOWN, asks: null }), ...(isStatic ? [] : computed())],
    isComplete: isStatic,
    entryPoints: new Set([
      ...pointTables.flatMap(([, table]) => pointsUnder(table)),
      ...pointLines.map((line) => entryPointText(line.split('=')[0]!, line.slice(line.indexOf('=') + 1))),
    ]),
  };
}
