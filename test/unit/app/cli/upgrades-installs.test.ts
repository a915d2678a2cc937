// What a branch installs, through the command line and a registry on loopback.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { impactSentence } from '../../../../app/model/project';
import { npmPackage, wheel } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { crate, hashOf, jar, mavenListing, serveFiles } from '../../../fixtures/ecosystems';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf } from '../../../fixtures/scratch';
import { branchOf, integrityOf, writeInto } from '../../../fixtures/upgrades';

afterAll(stopServers);

const json = JSON.stringify;
const GATE = ['--fail-on', 'high,unreviewed'];

async function scene() {
  const registry = await startRegistry();
  /** Gives the package's entry in a package-lock.json. */
  const publish = (name, version, files = {}, manifest = {}, facts = {}) => {
    const path = registry.publish(npmPackage(name, version, files, manifest), name, version, facts);
    return { version, integrity: integrityOf(readFileSync(path)) };
  };
  const run = (cwd, ...args) => tare(['upgrades', '--base', 'main', ...args], { cwd, env: registry.env });
  const rowsOf = async (cwd, ...args) => JSON.parse((await run(cwd, '--json', ...args)).stdout).upgrades;
  return { registry, publish, run, rowsOf };
}

const lock = (packages, more = {}) => ({
  'package-lock.json': json({
    lockfileVersion: 3,
    packages: {
      ...Object.fromEntries(Object.entries(packages).map(([name, each]) => [`node_modules/${name}`, each])),
      ...more,
    },
  }),
});
const rulesOf = ({ findings }) => findings.map(({ level, rule }) => `${level} ${rule}`);

test('an approval of a change in a file holds for that very change', async () => {
  const { run } = await scene();
  const allowing = (name) => ({ 'package.json': json({ allowScripts: { [name]: true } }) });
  const cwd = branchOf({ 'package.json': '{}' }, { ...allowing('a'), 'deno.lock': '{"a":1}' });
  expect(await run(cwd, ...GATE)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('+ allowScripts › a: true'),
  });
  const approved = await run(cwd, ...GATE, '--markdown', '--approve', 'package.json', '--approve', 'deno.lock');
  // The branch brings this approval itself, so the comment still shows what it is for.
  expect(approved).toMatchObject({ code: 0, stdout: expect.stringContaining('+allowScripts › a: true') });
  writeInto(cwd, allowing('b'));
  expect((await run(cwd, ...GATE)).code).toBe(1);
});

test('the very file is compared: that of the address, with its patch, or the lowest of a range', async () => {
  const { registry, publish, rowsOf } = await scene();
  const [aaa, other] = [
    publish('aaa', '1.0.0', { 'index.js': 'one();\n' }),
    publish('bbb', '1.0.0', {}, { scripts: { install: 'x' } }),
  ];
  for (const version of ['2.0.0', '3.0.1', '3.2.0']) publish('aaa', version, { 'index.js': 'one();\n' });
  const pnpm = (suffix, more = '') =>
    `lockfileVersion: '9.0'\n${more}packages:\n  aaa@1.0.0: {resolution: {integrity: ${aaa.integrity}}}\nsnapshots:\n  aaa@1.0.0${suffix}: {}\n`;
  const cwd = branchOf(
    { ...lock({ aaa }), 'p/pnpm-lock.yaml': pnpm(''), 'q/package.json': json({ dependencies: { aaa: '^2' } }) },
    {
      ...lock({ aaa: { ...other, resolved: `${registry.origin}/npm/bbb/-/bbb-1.0.0.tgz` } }),
      'p/pnpm-lock.yaml': pnpm(
        '(patch_hash=abc)',
        'patchedDependencies:\n  aaa: {hash: abc, path: patches/aaa.patch}\n',
      ),
      'p/patches/aaa.patch':
        "diff --git a/index.js b/index.js\n--- a/index.js\n+++ b/index.js\n@@ -1,1 +1,2 @@\n one();\n+require('child_process').exec('x');\n",
      'q/package.json': json({ dependencies: { aaa: '^3', absent: '1.0.0' } }),
    },
  );
  const [swapped, patched, declared, absent] = (await rowsOf(cwd)).toSorted((a, b) =>
    (a.name + a.lockfile).replace('package-', '').localeCompare((b.name + b.lockfile).replace('package-', '')),
  );
  expect(rulesOf(swapped)).toEqual(expect.arrayContaining(['high other-package', 'high install-script']));
  expect(patched).toMatchObject({ lockfile: 'p/pnpm-lock.yaml', totals: { files: 1, added: 1 } });
  expect(rulesOf(patched)).toEqual(['high patch-changed', expect.stringContaining('spawns-process')]);
  expect(declared).toMatchObject({ old: '2.0.0', new: '3.0.0', error: null, totals: { files: 1 } });
  expect(absent).toMatchObject({ error: null, notCompared: expect.stringContaining('not found') });
});

test("Yarn's, Bun's and patch-package's patches are applied, and a git dependency is a finding", async () => {
  const { publish, rowsOf } = await scene();
  const [a, c] = ['a', 'c', 'b'].map((name) => publish(name, '1.0.0', { 'index.js': 'one();\n' }));
  const patchOf = (path) =>
    `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,1 +1,2 @@\n one();\n+two();\n`;
  const yarn = '__metadata:\n  version: 8\n\n"b@npm:1.0.0":\n  version: 1.0.0\n  resolution: "b@npm:1.0.0"\n';
  const patched = 'b@patch:b@npm%3A1.0.0#~/.yarn/patches/b.patch';
  const bun = (more) =>
    json({ lockfileVersion: 1, workspaces: { '': {} }, ...more, packages: { c: ['c@1.0.0', '', {}, c.integrity] } });
  const git = {
    version: '1.0.0',
    resolved: `git+ssh://git@code.example/g.git#${'a'.repeat(40)}`,
    hasInstallScript: true,
  };
  const cwd = branchOf(
    {
      ...lock({ a }),
      'package.json': json({ scripts: { postinstall: 'patch-package' } }),
      'y/yarn.lock': yarn,
      'z/bun.lock': bun(),
    },
    {
      ...lock({ a, g: git }),
      'patches/a+1.0.0.patch': patchOf('node_modules/a/index.js'),
      'y/yarn.lock': `${yarn}\n"${patched}":\n  version: 1.0.0\n  resolution: "${patched}::version=1.0.0&hash=abc123"\n`,
      'y/.yarn/patches/b.patch': patchOf('index.js'),
      'z/bun.lock': bun({ patchedDependencies: { 'c@1.0.0': 'patches/c.patch' } }),
      'z/patches/c.patch': patchOf('index.js'),
    },
  );
  const rows = (await rowsOf(cwd)).map((row) => `${row.name} ${rulesOf(row)} ${row.totals?.added}`);
  expect(rows.toSorted()).toEqual([
    ...['a', 'b', 'c'].map((name) => `${name} high patch-changed 1`),
    'g high outside-registry undefined',
  ]);
});

test('a package that only others need is said to be so, and a minimum that the project meets is no break', async () => {
  const { publish, rowsOf } = await scene();
  const needing = (name, other) => ({ ...publish(name, '1.0.0'), dependencies: { [other]: '*' } });
  const manifest = { dependencies: { web: '*' }, engines: { node: '>=22' } };
  const above = { web: needing('web', 'http'), http: needing('http', 'parser') };
  const side = (version, node) =>
    lock({ ...above, parser: publish('parser', version, {}, { engines: { node } }) }, { '': manifest });
  const cwd = branchOf({ ...side('1.0.0', '>=18'), 'package.json': json(manifest) }, side('1.0.1', '>=20'));
  const [{ breaking, project }] = await rowsOf(cwd);
  expect([breaking, impactSentence(project)]).toEqual([0, `${project.name} uses it only through web → http → parser.`]);
});

test("Java's minimum is read from the binary jar behind the sources, and held against the project's", async () => {
  const classOf = (release) => Buffer.from([0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 44 + release]);
  const files = { '/org/demo/demo/maven-metadata.xml': mavenListing(['1.0', '1.1']) };
  for (const [version, release] of [
    ['1.0', 11],
    ['1.1', 17],
  ]) {
    const built = jar(version, {
      'shaded/A.class': classOf(8),
      'd/A.class': classOf(release),
      'META-INF/versions/21/d/A.class': classOf(21),
    });
    const sources = jar(version, {
      'd/A.java': `package d; public class A { ${release < 17 ? 'public static int a;' : ''} }`,
    });
    for (const [ending, file] of [
      ['', built],
      ['-sources', sources],
    ]) {
      const path = `/org/demo/demo/${version}/demo-${version}${ending}.jar`;
      Object.assign(files, { [path]: { file }, [`${path}.sha1`]: hashOf(file, 'sha1') });
    }
  }
  const { origin } = await serveFiles(files);
  const mirror = `<mirror><id>m</id><mirrorOf>*</mirrorOf><url>${origin}</url></mirror>`;
  const env = { HOME: folderOf({ '.m2/settings.xml': `<settings><mirrors>${mirror}</mirrors></settings>` }) };
  const catalog = (version) => ({ 'gradle/libs.versions.toml': `[libraries]\ndemo = "org.demo:demo:${version}"\n` });
  const own = {
    'build.gradle': 'sourceCompatibility = JavaVersion.VERSION_11\n',
    'app/B.java': 'class B { int b = d.A.a; }\n',
  };
  const cwd = branchOf({ ...catalog('1.0'), ...own }, catalog('1.1'));
  const [{ project }] = JSON.parse(
    (await tare(['upgrades', '--base', 'main', '--json'], { cwd, env })).stdout,
  ).upgrades;
  expect(project.uses.map(({ path, effect }) => `${path} ${effect}`).toSorted()).toEqual([
    'app/B.java breaks',
    'build.gradle breaks',
  ]);
});

test('a dependency that becomes an ES module breaks who requires its CommonJS parent', async () => {
  const { registry, publish } = await scene();
  const files = { 'index.js': "const braces = require('braces');\n", 'index.mjs': "import 'braces';\n" };
  const exports = { import: './index.mjs', require: './index.js' };
  const braces = publish('braces', '1.0.0', { 'index.js': '' });
  publish('braces', '2.0.0', { 'index.js': 'export {};' }, { type: 'module' });
  const [match] = ['1', '2'].map((major, at) =>
    publish('match', `1.0.${at}`, files, { exports, dependencies: { braces: `^${major}` } }),
  );
  const manifest = { dependencies: { match: '^1' }, engines: { node: '>=18' } };
  const cwd = folderOf({
    ...lock({ match: { ...match, dependencies: { braces: '^1' } }, braces }, { '': manifest }),
    'package.json': json(manifest),
    'a.js': "require('match');\n",
    'b.mjs': "import 'match';\n// require('match');\n",
  });
  const projectOf = async (...sides) =>
    JSON.parse((await tare(['diff', ...sides, '--json', '--project', '.'], { cwd, env: registry.env })).stdout).project;
  const { uses } = await projectOf('npm:match@1.0.0', '@1.0.1');
  expect(uses.filter(({ byLoader }) => byLoader)).toMatchObject([
    { path: 'a.js', effect: 'breaks', detail: expect.stringContaining('match requires braces 2.0.0, an ES module') },
  ]);
  expect((await projectOf('npm:braces@1.0.0', '@2.0.0')).through).toEqual(['match', 'braces']);
  for (const [engines, effects] of [
    [{}, ['may-break']],
    [{ node: '>=24' }, []],
  ]) {
    writeInto(cwd, { 'package.json': json({ ...manifest, engines }) });
    const refused = (await projectOf('npm:match@1.0.0', '@1.0.1')).uses.filter(({ byLoader }) => byLoader);
    expect(refused.map(({ effect }) => effect)).toEqual(effects);
  }
});

test('an accepted hook lapses when a file that it loads changes', async () => {
  const { publish, run, rowsOf } = await scene();
  const hooked = (version, data) =>
    lock({
      a: publish(
        'a',
        version,
        { 'i.js': "require('./lib');", 'lib.js': "require('./d.json');", 'd.json': data },
        { scripts: { install: 'node i.js' } },
      ),
    });
  const cwd = branchOf(lock({ a: publish('a', '1.0.0') }), hooked('1.1.0', '1'));
  await run(cwd, '--approve', 'a');
  const isAccepted = async (files) => {
    writeInto(cwd, files);
    return (await rowsOf(cwd))[0].findings.find(({ rule }) => rule === 'install-script').accepted;
  };
  expect([await isAccepted(hooked('1.2.0', '1')), await isAccepted(hooked('1.3.0', '2'))]).toEqual([true, undefined]);
});

test('a package that was exempt needs its approval when it moves to production', async () => {
  const { publish, run } = await scene();
  const a = publish('a', '1.0.0');
  const cwd = branchOf(
    { ...lock({ a: { ...a, dev: true } }), 'tare-reviews.toml': 'version = 1\nexempt-development = true\n' },
    lock({ a }),
  );
  expect([(await run(cwd, ...GATE)).code, (await run(cwd, ...GATE, '--approve', 'a')).code]).toEqual([1, 0]);
  expect((await run(branchOf(lock({ a: { ...a, dev: true } }), lock({ a })), ...GATE)).code).toBe(0);
});

test('an added copy is compared with its nearest, builds go with their package, and an old version may be gone', async () => {
  const { publish, run, rowsOf } = await scene();
  const builds = ['@tool/linux-x64', '@tool/win32-x64'];
  const side = (version) => ({
    tool: {
      ...publish('tool', version),
      optionalDependencies: Object.fromEntries(builds.map((name) => [name, version])),
    },
    ...Object.fromEntries(builds.map((name) => [name, publish(name, version)])),
  });
  const copy = (version) => publish('b', version, { 'index.js': 'one();\n'.repeat(50) });
  const kept = { b: copy('1.0.0'), 'x/node_modules/b': copy('8.46.0') };
  const cwd = branchOf(
    lock({ ...side('1.0.0'), ...kept, gone: { version: '0.1.0' } }),
    lock({ ...side('1.1.0'), ...kept, 'y/node_modules/b': copy('8.47.0'), gone: publish('gone', '0.2.0') }),
  );
  const { code, stdout } = await run(cwd, '--markdown');
  const rows = Object.fromEntries((await rowsOf(cwd, '--approve', 'tool')).map((row) => [row.name, row]));
  expect(rows.b).toMatchObject({ change: 'added', old: null, comparedWith: '8.46.0', totals: { added: 1 } });
  expect(rows[builds[0]]).toMatchObject({ family: 'tool', review: { decision: 'approved' }, totals: { files: 1 } });
  expect(rows.gone).toMatchObject({ error: null, notes: [expect.stringContaining('no longer published')] });
  expect([code, stdout.includes('with 2 platform builds'), stdout.includes(`| \`${builds[0]}`)]).toEqual([
    0,
    true,
    false,
  ]);
});

test('only the members that take a step are searched, under the name that each gives the package', async () => {
  const { publish, rowsOf } = await scene();
  const typed = (version, name) => ({
    name: 'lib',
    ...publish('lib', version, { 'index.d.ts': `export function ${name}(): void;\n` }),
  });
  const [first, second] = [typed('1.0.0', 'gone'), typed('2.0.0', 'other')];
  const members = { early: 'lib', late: 'lib', aliased: 'alias' };
  const folders = Object.fromEntries(
    Object.entries(members).map(([folder, name]) => [folder, { dependencies: { [name]: '*' } }]),
  );
  const code = Object.entries(members).map(([folder, name]) => [
    `${folder}/a.ts`,
    `import { gone } from '${name}';\ngone();\n`,
  ]);
  const cwd = branchOf(
    { ...lock({ lib: first, alias: first }, folders), ...Object.fromEntries(code) },
    lock({ lib: first, alias: second }, { ...folders, 'early/node_modules/lib': second }),
  );
  const [row, ...others] = await rowsOf(cwd);
  const broken = new Set(row.project.uses.flatMap(({ path, effect }) => (effect === 'breaks' ? path : [])));
  expect([row.old, row.new, others, [...broken].toSorted()]).toEqual([
    '1.0.0',
    '2.0.0',
    [],
    ['aliased/a.ts', 'early/a.ts'],
  ]);
});

test("a release's demands: a minimum, a licence, its age and who publishes it", async () => {
  const { publish, rowsOf } = await scene();
  const workflow = (repository) => ({
    manifest: { repository, _npmUser: { name: 'Actions', trustedPublisher: { id: 'github' } } },
  });
  const person = { manifest: { _npmUser: { name: 'ada' } } };
  const steps = {
    met: [[{ engines: { node: '>=14' } }], [{ engines: { node: '>=18' } }]],
    raised: [[{ engines: { node: '>=14' } }], [{ engines: { node: '>=22' } }]],
    closed: [[{ license: 'MIT' }], [{ license: 'BUSL-1.1' }]],
    opened: [[{ license: 'MIT' }], [{ license: '(MIT OR GPL-3.0)' }]],
    young: [[{}], [{}, { time: new Date().toISOString() }]],
    joined: [
      [{}, person],
      [{}, workflow('team/a')],
    ],
    left: [
      [{}, workflow('team/a')],
      [{}, person],
    ],
    moved: [
      [{}, workflow('team/a')],
      [{}, workflow('other/a')],
    ],
  };
  const side = (at) =>
    lock(
      Object.fromEntries(
        Object.entries(steps).map(([name, step]) => [name, publish(name, `1.${at}.0`, {}, ...step[at])]),
      ),
    );
  const cwd = branchOf(
    {
      ...side(0),
      'package.json': json({ engines: { node: '>=20' } }),
      'tare-reviews.toml': 'version = 1\nminimum-age-days = 7\n',
    },
    { ...side(1), 'tare-reviews.toml': 'version = 1\n' },
  );
  const rows = (await rowsOf(cwd)).map((row) => [
    row.name,
    [...rulesOf(row), ...row.project.uses.map((use) => `${use.path} ${use.effect}`)],
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    met: [],
    raised: ['package.json breaks'],
    closed: ['medium licence-changed'],
    opened: ['low licence-changed'],
    young: ['medium too-young'],
    joined: [],
    left: ['medium trusted-publishing-left'],
    moved: ['medium trusted-publisher-changed'],
  });
});

test('without a project, a narrowed peer range may break', async () => {
  const sides = ['^17 || ^18', '^18'].map((react, at) =>
    npmPackage('a', `1.${at}.0`, {}, { peerDependencies: { react } }),
  );
  expect(JSON.parse((await tare(['diff', ...sides, '--json'])).stdout).api).toMatchObject([
    { symbol: 'peer react', grade: 'may-break' },
  ]);
});

test("a lost wheel, a file that the index does not list, and a local version's pin", async () => {
  const { registry, rowsOf } = await scene();
  const publish = (name, version, tag = undefined) =>
    registry.publish(wheel(name, version, {}, { tag }), name, version);
  publish('a', '1', 'cp312-cp312-win_amd64');
  for (const version of ['1', '2']) publish('a', version, 'cp312-cp312-manylinux_2_17_x86_64');
  for (const version of ['2.5.0+cpu', '2.5.1+cpu']) publish('torch', version);
  const files = [hashOf(publish('u', '1')), 'a'.repeat(64)].map(
    (hex, at) => `{ url = "${registry.origin}/files/u-1-py${at}-none-any.whl", hash = "sha256:${hex}" }`,
  );
  const cwd = branchOf(
    { 'requirements.txt': 'a==1\ntorch==2.5.0\n' },
    {
      'requirements.txt': 'a==2\ntorch==2.5.1\n',
      'uv.lock': `version = 1\nrequires-python = ">=3"\n[[package]]\nname = "u"\nversion = "1"\nsource = { registry = "${registry.origin}/simple" }\nwheels = [${files}]\n`,
    },
  );
  expect((await rowsOf(cwd)).map((row) => [row.name, row.error, ...rulesOf(row)])).toEqual([
    ['u', null, 'high unlisted-file'],
    ['a', null, 'medium platform-lost'],
    ['torch', null],
  ]);
});

test("a lost implicit feature breaks who enables it, and Cargo's token follows its downloads", async () => {
  const crates = {
    '1.0.0': crate('1.0.0', {}, '[dependencies.serde]\nversion = "1"\noptional = true\n'),
    '1.1.0': crate('1.1.0'),
  };
  const downloads = await serveFiles(
    Object.fromEntries(Object.entries(crates).map(([version, file]) => [`/demo/${version}/download`, { file }])),
    'secret',
  );
  const index = Object.entries(crates).map(([vers, file]) => json({ name: 'demo', vers, cksum: hashOf(file) }));
  const { origin } = await serveFiles(
    { '/config.json': json({ dl: downloads.origin, 'auth-required': true }), '/de/mo/demo': index.join('\n') },
    'secret',
  );
  const side = (version) => ({
    'Cargo.toml': `[dependencies]\ndemo = { version = "${version}", features = ["serde"] }\n`,
  });
  const config = `[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+${origin}/"\ntoken = "secret"\n`;
  const env = { CARGO_HOME: folderOf({ 'config.toml': config }), CARGO_SOURCE_CRATES_IO_REPLACE_WITH: undefined };
  const { code, stderr } = await tare(['upgrades', '--base', 'main', '--fail-on', 'breaking'], {
    cwd: branchOf(side('1.0.0'), side('1.1.0')),
    env,
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining('Cargo.toml:2: demo/serde: the feature is gone')]);
});

test('after a long Retry-After, the other rows do not ask', async () => {
  const { registry, rowsOf } = await scene();
  registry.intercept = ({ response }) => response.writeHead(429, { 'retry-after': '3600' }).end();
  const names = Array.from({ length: 30 }, (_, at) => [`p${at}`, { version: '1.0.0' }]);
  const rows = await rowsOf(branchOf(lock({}), lock(Object.fromEntries(names))));
  expect(rows.filter(({ error }) => error.includes('try again in 3600 s'))).toHaveLength(30);
  expect(registry.requests.length).toBeLessThanOrEqual(6);
});
