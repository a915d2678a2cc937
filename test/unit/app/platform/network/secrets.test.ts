// A secret is planted in each place where an address can come from, and sought in all that Tare prints or keeps.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { causeOf } from '../../../../../app/model/errors';
import { registriesInUse } from '../../../../../app/registry/in-use';
import { resolveSides } from '../../../../../app/registry/resolve';
import { recordQueue, saveRows } from '../../../../../app/platform/store/queues';
import { figuresOf } from '../../../../../app/jobs/queue/analyse';
import { planUpgrades } from '../../../../../app/installs/plan';
import { queueMarkdown } from '../../../../../app/output/queue/markdown';
import { queueText } from '../../../../../app/output/queue/text';
import { runQueue } from '../../../../../app/jobs/queue/run';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { repositoryOf, serveRepository } from '../../../../fixtures/git-repository';
import { serve, startRegistry, stopServers } from '../../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../../fixtures/scratch';
import { mirror } from '../../../../fixtures/setups';
import { branchOf } from '../../../../fixtures/upgrades';

afterAll(stopServers);
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const PARTS = ['user', 'password', 'path', 'query', 'fragment'];
const secrets = fc.oneof(
  ...[/^[a-z]{12,16}$/, /^[A-Za-z][\w-]{14,30}[A-Z\d]$/, /^[a-f]{2}[\da-f]{30}$/].map((shape) =>
    fc.stringMatching(shape),
  ),
);

/** `at(path)` is an address under `origin` that has the secret in the chosen parts. */
function planted({ secret, parts }, origin) {
  const part = (name, text) => (parts.includes(name) ? text : '');
  const login = part('password', `${part('user', secret) || 'me'}:${secret}@`) || part('user', `${secret}@`);
  const root = origin.replace('//', `//${login}`) + part('path', `/${secret}`);
  return (path, fragment = part('fragment', `#${secret}`)) => root + path + part('query', `?k=${secret}`) + fragment;
}

const plantings = fc.record({ secret: secrets, parts: fc.subarray(PARTS, { minLength: 1 }) });
const EVERYWHERE = { secret: 'q7Rw2Ze9TkVb4Np8', parts: PARTS };
const forEachPlanting = (check) =>
  fc.assert(fc.asyncProperty(plantings, check), { seed: 23, numRuns: 5, examples: [[EVERYWHERE]], endOnFailure: true });

/** All that Tare keeps, but for the packages themselves and the settings that the user wrote. */
function keptIn(home) {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile() && each.name !== 'settings.json' && !each.parentPath.endsWith('content'))
    .map((each) => readFileSync(join(each.parentPath, each.name)))
    .map((bytes) => (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString('latin1'));
}

function expectNoTrace({ secret }, ...texts) {
  const lines = texts.flat().flatMap((text) => (typeof text === 'string' ? text : JSON.stringify(text)).split('\n'));
  expect(lines.filter((line) => line.toLowerCase().includes(secret.slice(2, 11).toLowerCase()))).toEqual([]);
}

/** It serves `demo` under any path, by way of a redirect and of download addresses that hold the secret too. */
const behind = await startRegistry();
for (const version of ['1.0.0', '1.1.0']) {
  behind.publish(npmPackage('demo', version, { 'a.js': version }), 'demo', version);
  behind.publish(wheel('demo', version, { 'a.py': version }), 'demo', version);
}
const scene = { planting: EVERYWHERE, fault: null };
const front = await serve(async (request, response) => {
  const at = planted(scene.planting, front.origin);
  const [, area, rest] = /\/(npm|simple|files|moved)\/([^?]*)/.exec(request.url) ?? [];
  if (scene.fault === 'garbage') return response.end('<form>Sign in</form>');
  if (scene.fault === 'redirects') return response.writeHead(302, { location: at('/again') }).end();
  if (scene.fault === 'missing' || !area || (scene.fault === 'files' && area === 'moved'))
    return response.writeHead(404).end();
  if (area === 'files') return response.writeHead(302, { location: at(`/moved/${rest}`) }).end();
  const answer = await fetch(`${behind.origin}/${area === 'moved' ? 'files' : area}/${rest}`);
  response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? '' });
  if (area === 'moved') return response.end(Buffer.from(await answer.arrayBuffer()));
  return response.end((await answer.text()).replace(/"[^"]*(\/files\/[^"]*)"/g, (_, path) => `"${at(path)}"`));
});

const pyproject = (text) => ({ 'app/pyproject.toml': text });
/** By place: the ecosystem, and from an address the files and the variables that name it. */
const CONFIGURATIONS = {
  "Tare's settings": ['npm', (url) => [{ 'data/settings.json': JSON.stringify({ registries: { npm: url } }) }]],
  npm_config_registry: ['npm', (url) => [{}, { npm_config_registry: url }]],
  '.npmrc': ['npm', (url) => [{ 'app/package.json': '{}', 'app/.npmrc': `registry="${url}"` }]],
  '.yarnrc': ['npm', (url) => [{ 'app/.yarnrc': `registry "${url}"` }]],
  '.yarnrc.yml': ['npm', (url) => [{ 'app/.yarnrc.yml': `npmRegistryServer: "${url}"` }]],
  'pnpm-workspace.yaml': [
    'npm',
    (url) => [{ 'app/pnpm-workspace.yaml': `registries: { "${url}": { scopes: ["@"] } }` }],
  ],
  "pnpm's auth.ini": ['npm', (url) => [{ 'pnpm/auth.ini': `registry="${url}"` }]],
  "pnpm's config.yaml": ['npm', (url) => [{ 'pnpm/config.yaml': `registry: "${url}"` }]],
  'bunfig.toml': ['npm', (url) => [{ 'app/bunfig.toml': `[install]\nregistry = "${url}"` }]],
  PIP_INDEX_URL: ['pypi', (url) => [{}, { PIP_INDEX_URL: url }]],
  'pip.conf': ['pypi', (url) => [{ 'pip.conf': `[global]\nindex-url = ${url}` }]],
  UV_DEFAULT_INDEX: ['pypi', (url) => [{}, { UV_DEFAULT_INDEX: url }]],
  'uv.toml': ['pypi', (url) => [{ 'app/uv.toml': `index-url = "${url}"` }]],
  "Poetry's source": ['pypi', (url) => [pyproject(`[[tool.poetry.source]]\nname = "a"\nurl = "${url}"`)]],
  "PDM's source": ['pypi', (url) => [pyproject(`[[tool.pdm.source]]\nname = "pypi"\nurl = "${url}"`)]],
  Pipfile: ['pypi', (url) => [{ 'app/Pipfile': `[[source]]\nname = "a"\nurl = "${url}"` }]],
  "Cargo's config.toml": [
    'cargo',
    (url) => [
      { 'app/.cargo/config.toml': `[source.own]\nregistry = "sparse+${url}"` },
      { CARGO_SOURCE_CRATES_IO_REPLACE_WITH: 'own' },
    ],
  ],
  GOPROXY: ['go', (url) => [{}, { GOPROXY: url }]],
  "Maven's settings.xml": ['maven', (url) => [{ '.m2/settings.xml': `<settings>${mirror(url)}</settings>` }]],
  "Bundler's mirror": ['gem', (url) => [{}, { BUNDLE_MIRROR__ALL: url }]],
  Gemfile: ['gem', (url) => [{ 'app/Gemfile': `source "${url}"\ngem "demo"` }, { BUNDLE_MIRROR__ALL: undefined }]],
};
const NAMES = { go: 'code.example/demo', maven: 'org.demo:demo' };

test.each(Object.entries(CONFIGURATIONS))('an address in %s', (_, [ecosystem, configure]) =>
  forEachPlanting(async (planting) => {
    const [files, env] = configure(planted(planting, front.origin)(ecosystem === 'pypi' ? '/simple/' : '/npm/'));
    const home = folderOf({ 'app/.keep': '', 'data/.keep': '', ...files });
    const all = {
      HOME: home,
      TARE_HOME: join(home, 'data'),
      PNPM_CONFIG_HOME: join(home, 'pnpm'),
      PIP_CONFIG_FILE: join(home, 'pip.conf'),
      // Should a configuration go unread, a request for the public registry ends here.
      HTTPS_PROXY: behind.origin,
      npm_config_registry: undefined,
      PIP_INDEX_URL: undefined,
      UV_NO_CONFIG: undefined,
      ...env,
    };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
    vi.spyOn(process, 'cwd').mockReturnValue(join(home, 'app'));
    const side = (version) => ({ ecosystem, name: NAMES[ecosystem] ?? 'demo', version });
    const outcomes = [];
    front.requests.length = 0;
    for (const fault of ['missing', 'garbage', 'redirects', 'files', null, 'missing']) {
      Object.assign(scene, { planting, fault });
      outcomes.push(await resolveSides({ old: side('1.0.0'), new: side('1.1.0') }).catch(causeOf));
    }
    expect(front.requests[0].path.includes(planting.secret)).toBe(planting.parts.includes('path'));
    if (ecosystem === 'npm' || ecosystem === 'pypi') expect(outcomes.at(-1).new.origin.version).toBe('1.1.0');
    expectNoTrace(planting, outcomes, await registriesInUse(), keptIn(join(home, 'data')));
  }),
);

const COMMIT = `#${'c0ffee12'.repeat(5)}`;
const json = (value) => JSON.stringify(value, null, 2);
const toml = (...packages) => packages.map((each) => `[[package]]\n${each}\n`).join('\n');
const named = (name, rest) => `name = "${name}"\nversion = "1.1.0"\n${rest}`;
const npmAddresses = (at) => ({
  demo: at('/npm/demo/-/demo-1.1.0.tgz'),
  file: at('/file.tgz'),
  pinned: `git+${at('/pinned.git', COMMIT)}`,
  branch: `git+${at('/branch.git')}`,
});
const eachNpm = (at, write) => Object.entries(npmAddresses(at)).map(([name, url]) => write(name, url));

/** Each format with a registry, a file and a repository, as far as it can name them. */
const LOCKFILES = {
  'package-lock.json': (at) =>
    json({
      lockfileVersion: 3,
      packages: Object.fromEntries(
        eachNpm(at, (name, url) => [`node_modules/${name}`, { version: '1.1.0', resolved: url }]),
      ),
    }),
  'v1/package-lock.json': (at) =>
    json({
      lockfileVersion: 1,
      dependencies: Object.fromEntries(
        eachNpm(at, (name, url) => [name, name === 'demo' ? { version: '1.1.0', resolved: url } : { version: url }]),
      ),
    }),
  'pnpm-lock.yaml': (at) =>
    `lockfileVersion: '9.0'\npackages:\n${eachNpm(at, (name, url) => `  '${name}@${name === 'demo' ? '1.1.0' : url}':\n    resolution: {tarball: '${url}'}\n`).join('')}`,
  'yarn.lock': (at) =>
    `# yarn lockfile v1\n${eachNpm(at, (name, url) => `\n"${name}@${url}":\n  version "1.1.0"\n  resolved "${url}"\n`).join('')}`,
  'berry/yarn.lock': (at) =>
    `__metadata:\n  version: 8\n${eachNpm(at, (name, url) => {
      const reference = name === 'demo' ? `npm:1.1.0::__archiveUrl=${encodeURIComponent(url)}` : url;
      return `\n"${name}@${url}":\n  version: 1.1.0\n  resolution: "${name}@${reference}"\n`;
    }).join('')}`,
  'bun.lock': (at) =>
    json({
      lockfileVersion: 1,
      workspaces: { '': {} },
      packages: Object.fromEntries(
        eachNpm(at, (name, url) => [name, name === 'demo' ? ['demo@1.1.0', url, {}, ''] : [`${name}@${url}`, {}]]),
      ),
    }),
  'requirements.txt': (at) =>
    `-i ${at('/simple/')}\n--extra-index-url ${at('/more/simple/')}\n-f ${at('/links/')}\ndemo==1.1.0\nfile @ ${at('/file.whl')}\n${at('/nameless.whl')}\n-e git+${at('/g.git@main')}\n`,
  'links/requirements.txt': (at) => `--no-index\n-f ${at('/links/')}\ndemo==1.1.0\n`,
  'uv.lock': (at) =>
    `version = 1\nrequires-python = ">=3.9"\n${toml(named('demo', `source = { registry = "${at('/simple/')}" }`), named('file', `source = { url = "${at('/file.whl')}" }`), named('g', `source = { git = "${at('/g', COMMIT)}" }`))}`,
  'poetry.lock': (at) =>
    `${toml(...Object.entries({ demo: 'legacy', file: 'url', g: 'git' }).map(([name, type]) => named(name, `source = { type = "${type}", url = "${at('/simple/')}", resolved_reference = "abc" }`)))}\n[metadata]\ncontent-hash = ""\n`,
  'pdm.lock': (at) =>
    `[metadata]\nlock_version = "4.5.0"\n${toml(named('file', `url = "${at('/file.whl')}"`), named('g', `git = "${at('/g.git')}"\nrevision = "abc"`))}`,
  'Pipfile.lock': (at) =>
    json({
      _meta: { 'pipfile-spec': 6, sources: [{ name: 'own', url: at('/simple/') }] },
      default: {
        demo: { version: '==1.1.0', index: 'own' },
        file: { file: at('/file.whl') },
        g: { git: at('/g.git') },
      },
    }),
  'pylock.toml': (at) =>
    `lock-version = "1.0"\n${toml(named('demo', `index = "${at('/simple/')}"\nwheels = [{ url = "${at('/demo.whl')}" }]`), named('file', `archive = { url = "${at('/file.whl')}" }`), named('g', `vcs = { url = "${at('/g.git')}", commit-id = "abc" }`)).replaceAll('[[package]]', '[[packages]]')}`,
  'Cargo.lock': (at) =>
    `version = 4\n${toml(named('demo', `source = "sparse+${at('/index/')}"`), named('old', `source = "registry+${at('/index')}"`), named('g', `source = "git+${at('/g', COMMIT)}"`))}`,
  'Gemfile.lock': (at) =>
    `GIT\n  remote: ${at('/g.git')}\n  revision: abc\n  specs:\n    g (0.1)\n\nGEM\n  remote: ${at('/')}\n  specs:\n    demo (1.1.0)\n\nDEPENDENCIES\n  demo\n`,
};

test.each(Object.entries(LOCKFILES))('an address in %s', (label, write) =>
  forEachPlanting(async (planting) => {
    Object.assign(scene, { planting, fault: null });
    vi.stubEnv('TARE_HOME', scratchFolder());
    const at = planted(planting, front.origin);
    const input = (text) => ({ label, bytes: Buffer.from(text), companion: () => null });
    const [text, moved] = [write(at), write(planted(planting, behind.origin))];
    const printed = [];
    for (const [before, allowed] of [
      ['', []],
      [moved, []],
      ['', [at('/npm/'), at('/simple/'), at('/more/simple/')]],
    ]) {
      const plan = await planUpgrades({ old: input(before), new: input(text) }, { allowed });
      const queue = { ...plan, title: { name: null, old: 'old', new: 'new' } };
      expect(plan.rows).not.toEqual([]);
      const entry = recordQueue(queue);
      await runQueue(
        { rows: plan.rows },
        (_, ...args) => figuresOf(...args),
        { agreed: allowed, trustsOld: true },
        {
          onRow: (row, id) => (plan.rows[id] = row),
          onEnd: () => saveRows(entry, plan.rows, [...plan.rows.keys()]),
        },
      );
      const report = { ...queue, rows: plan.rows.map(({ upgrade }) => upgrade), expectsReviews: true };
      printed.push(
        queueText(report),
        queueMarkdown(report),
        report.rows,
        plan.rows.map(({ pins }) => pins),
      );
    }
    // A file that is damaged just after a secret.
    const end = text.lastIndexOf(planting.secret) + planting.secret.length;
    for (const damaged of [text.slice(0, end), `${text.slice(0, end)}", x]\n}${text.slice(end)}`])
      printed.push(
        await planUpgrades({ old: input(''), new: input(damaged) }).then(({ problems }) => problems, causeOf),
      );
    expectNoTrace(planting, printed, keptIn(process.env.TARE_HOME));
  }),
);

test("a branch's lockfiles and configuration, --allow-source and the review file", async () => {
  Object.assign(scene, { planting: EVERYWHERE, fault: null });
  const at = planted(EVERYWHERE, front.origin);
  const files = Object.fromEntries(Object.entries(LOCKFILES).map(([path, write]) => [path, write(at)]));
  const cwd = branchOf({ 'README.md': '' }, { ...files, '.npmrc': `@corp:registry="${at('/corp/')}"` });
  const env = { TARE_HOME: scratchFolder() };
  const upgrades = (...args) =>
    tare(['upgrades', '--base', 'main', '--allow-source', at('/npm/'), ...args], { cwd, env });
  const first = await upgrades('--json');
  const rows = JSON.parse(first.stdout).upgrades;
  expect(rows.filter(({ totals }) => totals)).toMatchObject([{ name: 'demo' }]);
  const names = new Set(rows.map(({ name }) => name));
  const decided = await upgrades('--markdown', ...[...names].flatMap((name) => ['--approve', name]));
  const gated = await upgrades('--fail-on', 'unreviewed', '--fail-on', 'high');
  expect(gated.code, gated.stderr).toBe(0);
  const mistyped = await upgrades(`--allow-sauce=${at('/npm/')}`);
  const outputs = [first, decided, gated, mistyped].flatMap(({ stdout, stderr }) => [stdout, stderr]);
  expectNoTrace(EVERYWHERE, outputs, readFileSync(join(cwd, 'tare-reviews.toml'), 'utf8'), keptIn(env.TARE_HOME));
});

test('each format of a comparison, and a log', async () => {
  Object.assign(scene, { planting: EVERYWHERE, fault: null });
  const env = { TARE_HOME: scratchFolder(), npm_config_registry: planted(EVERYWHERE, front.origin)('/npm/') };
  for (const [command, format] of [
    ...['stat', 'patch', 'json', 'markdown', 'html'].map((id) => ['diff', id]),
    ['log', 'json'],
  ]) {
    const { code, stdout, stderr } = await tare([command, 'npm:demo@1.0.0', '@1.1.0', `--${format}`], { env });
    expect(code).toBe(0);
    expectNoTrace(EVERYWHERE, stdout, stderr, keptIn(env.TARE_HOME));
  }
});

test("--repo, a manifest's repository, and an address in a side's place", async () => {
  const server = await serveRepository(repositoryOf({ 'a.js': '' }).folder);
  const address = (...parts) => planted({ ...EVERYWHERE, parts }, server.origin)('/demo.git');
  const side = npmPackage('demo', '1.0.0', {}, { repository: `git+${address(...PARTS)}` });
  const commands = [
    ['source', side],
    ['diff', side, address(...PARTS)],
    ['upgrades', address(...PARTS), saved('empty', '')],
    ...[...PARTS.map((part) => address(part)), address('query').replace('https://', '')].map((repository) => [
      'source',
      side,
      '--repo',
      repository,
    ]),
  ];
  for (const command of commands) {
    const { code, stdout, stderr } = await tare(command, { env: server.env });
    expect([code, stderr]).toEqual([2, expect.stringContaining('tare: ')]);
    expectNoTrace(EVERYWHERE, stdout, stderr);
  }
});
