import { textOf } from '../../../core/archive/entry';
import type { Dependency } from '../../../ecosystems/manifest';
import { breathe } from '../../../core/pacing';
import { languageOf } from '../../../languages';
import { MAX_READ_BYTES } from '../../../model/limits';
import { groupedBy } from '../../../model/multimap';
import { shortened } from '../../../model/shortened';
import { listedFew } from '../../../model/wording';
import { hasCalls } from '../code/code-file';
import type { FindingRule, Inspection } from '../rule';

/** Beside code, the files that can name a dependency in order to use it. */
const USERS = /\.(?:d\.[cm]?ts|pyi|css|scss|less|vue|svelte|astro|gypi?|sh)$/;
/** The usual build tools of Python and Rust. */
const USUAL_BUILD_TOOL =
  /^(?:setuptools(?:-scm|-rust)?|wheel|hatchling|hatch-(?:vcs|fancy-pypi-readme)|flit-core|poetry-core|pdm-backend|uv-build|maturin|meson-python|scikit-build-core|cython|cffi|numpy|pybind11|packaging|cc|pkg-config|vcpkg|autocfg|version_check|rustversion|rustc_version|cfg_aliases|bindgen|cmake)$/;

const importedAs = ({ alias, name }: Dependency) => alias?.imported ?? name;
const installedAs = ({ alias, name }: Dependency) => alias?.installed ?? name;
const namesOf = (list: Dependency[]) => [...new Set(list.map(({ name }) => name))];

function checkAlias({ isFirstVersion, report }: Inspection, dependency: Dependency, earlier: Dependency[] = []): void {
  const [imported, installed] = [importedAs(dependency), installedAs(dependency)];
  if (imported === installed || earlier.some((each) => installedAs(each) === installed)) return;
  // `string-width-cjs` for `string-width` hides nothing, and a crate is listed under the name that is installed.
  const isPlain = imported.includes(installed.replace(/^@.*\//, '')) || dependency.name === installed;
  if (earlier.length === 0 && isPlain) return;
  const message = `The dependency ${imported} is ${isFirstVersion ? '' : 'now '}an alias of another package, ${installed}.`;
  report('aliased-dependency', earlier.length > 0 ? 'high' : 'medium', dependency, message);
}

async function unusedAmong({ comparison, manifests }: Inspection, added: Dependency[]): Promise<Dependency[]> {
  const commands = manifests.new.hooks.map(({ action }) => ` ${action} `).join('');
  const unused = new Map(
    added.flatMap((dependency) => {
      const pattern = manifests.new.usagePattern(dependency);
      return pattern && !pattern.test(commands) ? [[pattern, dependency] as const] : [];
    }),
  );
  for (const entry of comparison.new.entries.values()) {
    if (unused.size === 0) break;
    if (entry.size > MAX_READ_BYTES || entry.path === 'setup.py') continue;
    if (!USERS.test(entry.path) && !hasCalls(languageOf(entry))) continue;
    await breathe();
    const text = textOf(entry);
    for (const pattern of unused.keys()) if (pattern.test(text)) unused.delete(pattern);
  }
  return [...unused.values()];
}

export const dependencies: FindingRule = {
  looksFor: ({ manifests }) =>
    manifests.new.dependencies.length > 0
      ? 'dependencies from git, an address or an alias, and new ones that run in the build or are never imported'
      : null,
  start: (inspection) => ({
    async finish() {
      const { manifests, isFirstVersion, report } = inspection;
      const installed = (side: 'old' | 'new') => manifests[side].dependencies.filter(({ scope }) => scope !== 'dev');
      const [byName, byImport] = [
        groupedBy(installed('old'), ({ name }) => name),
        groupedBy(installed('old'), importedAs),
      ];
      for (const dependency of installed('new')) {
        const { name, range, remote } = dependency;
        checkAlias(inspection, dependency, byImport.get(importedAs(dependency)));
        if (!remote || byName.get(name)?.some((each) => each.range === range)) continue;
        const message = `${name} ${isFirstVersion ? '' : 'now '}comes from ${shortened(range)}, outside the registry, where it can change unseen.`;
        report('remote-dependency', 'high', dependency, message);
      }

      const added = installed('new').filter(({ name }) => !byName.has(name));
      const level = isFirstVersion ? 'low' : 'medium';
      const builders = isFirstVersion ? [] : added.filter(({ scope }) => scope === 'build');
      for (const [isUsual, list] of groupedBy(builders, ({ name }) => USUAL_BUILD_TOOL.test(name)))
        report('build-dependency', isUsual ? 'low' : level, list, `The build now needs ${listedFew(namesOf(list))}.`);
      const unused = await unusedAmong(inspection, added);
      const names = namesOf(unused);
      const what =
        names.length > 1
          ? 'are new dependencies that no file imports, yet they get'
          : 'is a new dependency that no file imports, yet it gets';
      report('unused-dependency', level, unused, `${listedFew(names)} ${what} installed.`);
    },
  }),
};
