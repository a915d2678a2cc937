// The files that tell npm, pnpm, Yarn and Bun what to install, and what may run then.
import { parseSyml } from '@yarnpkg/parsers';
import { parse as parseIni } from 'ini';
import minVersion from 'semver/ranges/min-version.js';
import validRange from 'semver/ranges/valid.js';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { type Declaration, type InstallFile, type InstallFileContents, type Term } from '../install-terms';
import { anyOf, kindOfKey, termsOf, wholeFile } from '../install-terms';
import { entriesOf, tableIn, textIn } from '../manifest';
import { DEPENDENCY_KEYS, resolvedSource, splitName } from './lock-sources';

/** The clients share most of their settings, in one spelling or another. */
const SETTINGS = {
  harmless:
    anyOf(`save(?:exact|prefix|workspaceprotocol)? exact fund audit(?:level|config)? loglevel logfilters progress
    color updatenotifier message tagversionprefix gittagversion signgit\\w+ commithooks access provenance init[\\w.]+
    (?:.*:)?(?:auth|authtoken|password|username|email|alwaysauth) npmauth(?:token|ident) npmalwaysauth npmpublish\\w+
    enable(?:telemetry|colors|progressbars|timers|tips) telemetry fetch(?:retr\\w+|timeout) (?:http|network)timeout
    networkconcurrency enginestrict defaultsemverrangeprefix alloweddeprecatedversions updateconfig catalogmode
    cleanupunusedcatalogs strictpeerdependencies ignoreworkspacerootcheck lastupdatecheck catalogs? \\$schema`),
  choice: anyOf(`packages workspaces (?:node)?linker (?:shamefully|public)?hoist\\w* autoinstallpeers legacypeerdeps
    dedupe\\w+ (?:link|prefer|inject)workspacepackages supportedarchitectures nm(?:hoistinglimits|mode) compressionlevel
    enableglobalcache peerdependencyrules installconfig excludelinksfromlockfile peerssuffixmaxlength`),
  source: anyOf(`(?:.*:)?registry registries namedregistries npmregistryserver npmscopes scopes (?:https?)?proxy`),
  override: anyOf(`overrides resolutions packageextensions`),
  scripts: anyOf(`allowscripts allowbuilds (?:only|never|ignored)builtdependencies(?:file)? trusteddependencies
    dangerouslyallowall\\w+ (?:ignore|enable)(?:dep)?scripts strict(?:depbuilds|allowscripts) dependenciesmeta
    yarnpath plugins pnpmfile nodeoptions scriptshell`),
  cooldown: anyOf(`min(?:imum)?releaseage\\w* before npmminimalagegate npmpreapprovedpackages trustpolicy\\w*`),
  patch: anyOf(`patcheddependencies`),
};
/** The fields of package.json that a client reads. Its other fields belong to other programs. */
const OF_A_CLIENT = anyOf(`overrides resolutions allowScripts trustedDependencies patchedDependencies dependenciesMeta
  installConfig`);
const OWN_HOOKS = anyOf(`(?:pre|post)?(?:install|prepare|dependencies) prepublish pnpm:devPreinstall`);

/** The last name in a selector such as `a>b@1`, `a/@s/b` or `**\/b`. */
function selectedName(selector: string): string {
  const [scope = '', name = ''] = ['', ...selector.split(/(?<![@ ])>|\//)].slice(-2);
  return splitName(scope.startsWith('@') ? `${scope}/${name}` : name)[0];
}

/** An override to a plain range is a choice of a version, which that package's row shows. */
function withSubject(term: Term): Term {
  const name = selectedName(term.path.findLast((key) => key !== '.') ?? '');
  if (term.kind === 'patch')
    return { ...term, about: splitName(term.path[term.path.indexOf('patchedDependencies') + 1] ?? '')[0] };
  return term.kind === 'override' && validRange(term.value.replace(/^npm:/, ''), true)
    ? { ...term, about: name }
    : term;
}

export function clientTerms(table: unknown, path: string[] = []): Term[] {
  return entriesOf(table).flatMap(([key, value]) => {
    const kind = kindOfKey(key, SETTINGS);
    if (kind === 'harmless') return [];
    const terms = termsOf(value, [...path, key], { kind }).map(withSubject);
    return kind === 'source' ? terms.filter((term) => kindOfKey(term.path.at(-1)!, SETTINGS) !== 'harmless') : terms;
  });
}

function declarationOf(alias: string, value: unknown, dev: boolean | null): Declaration[] {
  const specifier = String(value).trim();
  // A catalog has a declaration of its own, and Yarn's lockfile has the package of a patch.
  if (/^(?:workspace|catalog|patch):/.test(specifier)) return [];
  const isAlias = specifier.startsWith('npm:') && !validRange(specifier.slice(4), true);
  const [name, range] = isAlias ? splitName(specifier.slice(4)) : [alias, specifier.replace(/^npm:/, '')];
  if (validRange(range, true)) {
    const lowest = minVersion(range, true)?.version;
    const floor = lowest === '0.0.0' && range !== lowest ? undefined : lowest;
    return [{ name, ...(isAlias && { as: alias }), range: range || '*', dev, lowest: floor }];
  }
  if (/^[\w.-]+$/.test(range) && !/^\.|\.tgz$/.test(range)) return [{ name, range, dev }];
  const url = /^\w[\w.-]*\/[\w.-]+(?:#|$)/.test(range) && !range.endsWith('.tgz') ? `github:${range}` : range;
  const { kind } = resolvedSource(url, name, '');
  return [{ name, range, dev, source: { kind: kind === 'git' || kind === 'path' ? kind : 'url', url } }];
}

function catalogsIn(holder: unknown): Declaration[] {
  const { catalog, catalogs } = tableIn(holder);
  return [catalog, ...Object.values(tableIn(catalogs))]
    .flatMap(entriesOf)
    .flatMap(([name, range]) => declarationOf(name, range, null))
    .map((each) => ({ ...each, locked: 'maybe' }));
}

function readManifest(text: string): InstallFileContents {
  const manifest = tableIn(JSON.parse(text));
  const { workspaces, packageManager, devEngines } = manifest;
  const picked = (table: unknown, keys: RegExp) =>
    Object.fromEntries(entriesOf(table).filter(([key]) => keys.test(key)));
  const declarations = DEPENDENCY_KEYS.flatMap((key) =>
    entriesOf(manifest[key])
      .flatMap(([name, range]) => declarationOf(name, range, key === 'devDependencies'))
      .map((each): Declaration => (/^(?:peer|optional)/.test(key) ? { ...each, locked: 'maybe' } : each)),
  );
  const isRelease = /^(?:p?npm|yarn|bun)@\d[\w.+-]*$/.test(String(packageManager));
  return {
    name: textIn(manifest.name),
    declarations: [...declarations, ...catalogsIn(manifest), ...catalogsIn(workspaces)],
    terms: [
      ...clientTerms(picked(manifest, OF_A_CLIENT)),
      ...clientTerms(manifest.pnpm, ['pnpm']),
      ...termsOf(picked(manifest.scripts, OWN_HOOKS), ['scripts'], { kind: 'scripts' }),
      ...termsOf(Array.isArray(workspaces) ? workspaces : picked(workspaces, /^(?!catalog)/), ['workspaces'], {
        kind: 'choice',
      }),
      ...termsOf(packageManager, ['packageManager'], { kind: isRelease ? 'choice' : undefined }),
      ...termsOf(devEngines, ['devEngines'], { kind: 'choice' }),
    ],
  };
}

const yaml = (text: string): unknown => parseYaml(text, { logLevel: 'error', merge: true });

export const npmInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)package\.json$/, read: readManifest },
  { path: /(?:^|\/)\.npmrc$/, read: (text) => ({ terms: clientTerms(parseIni(text)) }) },
  { path: /(?:^|\/)\.yarnrc$/, read: (text) => ({ terms: clientTerms(parseSyml(`# yarn lockfile v1\n${text}\n`)) }) },
  {
    path: /(?:^|\/)(?:\.yarnrc\.yml|pnpm-workspace\.yaml)$/,
    read: (text) => ({ terms: clientTerms(yaml(text)), declarations: catalogsIn(yaml(text)) }),
  },
  { path: /(?:^|\/)bunfig\.toml$/, read: (text) => ({ terms: clientTerms(parseToml(text).install, ['install']) }) },
  wholeFile(/(?:^|\/)(?:\.?pnpmfile\.[cm]?js|\.corepack\.env|\.yarn\/(?:releases|plugins)\/.+)$/, 'scripts'),
  wholeFile(/(?:^|\/)package\.(?:yaml|json5)$/),
  wholeFile(/(?:^|\/)\.?patches\/.+\.(?:patch|diff)$/, 'patch'),
];
