import { beforeAll, describe, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { goModule, jar, mavenListing, serveFiles } from '../../../fixtures/ecosystems';
import { outdatedScene } from '../../../fixtures/outdated';
import { startRegistry } from '../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';

const candidatesIn = ({ dependencies }) =>
  Object.fromEntries(
    dependencies.flatMap(({ name, candidates }) => candidates.map((each) => [`${name} ${each.new}`, each])),
  );

describe('a TypeScript project', () => {
  let [scene, run, report, found, code] = [];
  beforeAll(async () => {
    scene = await outdatedScene();
    const [cwd, env] = [folderOf(scene.files), { ...scene.registry.env, TARE_HOME: scratchFolder() }];
    run = (...args) => tare(['outdated', ...args], { cwd, env });
    const ended = await run('--json', '--advisories-from', scene.osv, '--fail-on', 'vulnerable');
    [report, code] = [JSON.parse(ended.stdout || ended.stderr), ended.code];
    found = candidatesIn(report);
  }, 120_000);

  test('is offered the newest in range and the latest, but nothing young, unreleased or past the latest tag', () => {
    expect(Object.entries(found).map(([id, { inRange, lane }]) => `${id} ${inRange} ${lane}`)).toEqual([
      '@types/core 2.0.0 false free',
      'addon 2.0.0 false free',
      'core 2.0.0 false free',
      'maker 2.0.0 false work',
      'plain 1.0.1 true free',
      'plain 1.1.0 false free',
      'taker 2.0.0 false work',
      'typed 2.0.0 false work',
      'wrapper 1.2.0 true fixes',
    ]);
    expect(report).toMatchObject({
      schema: 1,
      lookedUp: 9,
      notes: [expect.stringContaining('younger versions of plain')],
    });
    expect(found['plain 1.0.1']).toMatchObject({
      old: '1.0.0',
      totals: { files: 2 },
      command: 'npm install plain@1.0.1',
    });
  });

  test('has the errors of each choice alone, although two of them cancel out', () => {
    const lines = (id) =>
      found[id].project.uses.flatMap((use) => (use.effect === 'breaks' && use.checker ? use.line : []));
    expect(['typed 2.0.0', 'maker 2.0.0', 'taker 2.0.0', 'plain 1.1.0'].map(lines)).toEqual([[2, 2], [8], [8], []]);
  });

  test('takes a package with its peers and its types', () => {
    expect(found['addon 2.0.0'].command).toBe('npm install addon@2.0.0 core@2.0.0 @types/core@2.0.0');
    expect(found['core 2.0.0'].needs.map(({ name }) => name)).toEqual(['@types/core', 'addon']);
  });

  test('names the upgrade that lifts the advisory of a transitive package, and fails the gate', () => {
    const advisory = { id: 'OSV-1', liftedBy: [{ name: 'wrapper', version: '1.2.0' }], isFixInRange: false };
    expect(report.exposed).toMatchObject([
      { name: 'leaf', version: '1.0.0', via: ['wrapper'], advisories: [advisory] },
    ]);
    expect(code).toBe(1);
  });

  test('prints the named dependencies, from the cache too', async () => {
    const text = await run('typed', 'plain', '--offline');
    expect(text.stdout).toContain(
      '2 of 2 direct dependencies have a newer version. 2 upgrades have no break found and 1 needs work.',
    );
    expect(text.stdout).toMatch(
      /only versions in the cache[^]*# No break found: 2[^]*# Needs work: 1[^]*src\/main\.ts:2/,
    );
    expect((await run('still', '--markdown')).stdout).toContain('No newer version was found for 1 direct dependency.');
    expect(await run('leaf')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('leaf: it is no direct dependency'),
    });
  }, 60_000);
});

test('an error in a file that no build checks keeps a candidate from the lane with no break', async () => {
  const { registry, files } = await outdatedScene();
  const cwd = folderOf({
    ...files,
    'src/main.ts': '',
    'tool.js': "import * as maker from 'maker';\nmaker.make().toFixed();\n",
  });
  const { stdout } = await tare(['outdated', 'maker', '--json'], { cwd, env: registry.env });
  expect(candidatesIn(JSON.parse(stdout))['maker 2.0.0']).toMatchObject({ lane: 'doubt', attention: ['major'] });
});

test('reads requirements, a go.mod and a POM, and names what it could not look up', async () => {
  const registry = await startRegistry();
  for (const version of ['1.0', '1.1', '1.2', '2.0rc1'])
    registry.publish(wheel('demo', version), 'demo', version, version === '1.2' ? { yanked: 'bad' } : {});
  const served = { '/go/code.example/!team/demo/@v/list': 'v1.0.0\nv1.3.0\n' };
  for (const version of ['v1.0.0', 'v1.3.0']) {
    served[`/go/code.example/!team/demo/@v/${version}.zip`] = { file: goModule(version) };
    served[`/go/code.example/!team/demo/@v/${version}.info`] = JSON.stringify({ Version: version });
  }
  served['/maven/org/demo/demo/maven-metadata.xml'] = mavenListing(['1.0', '1.5', '2.0-SNAPSHOT']);
  for (const version of ['1.0', '1.5']) {
    served[`/maven/org/demo/demo/${version}/demo-${version}.jar`] = { file: jar(version) };
    served[`/maven/org/demo/demo/${version}/demo-${version}.pom`] = '<project/>';
  }
  const { origin } = await serveFiles(served);
  const project = folderOf({
    'requirements.txt': 'demo==1.0\ngone==1.0\n',
    'my api/go.mod': 'module app\ngo 1.21\nrequire code.example/Team/demo v1.0.0\n',
    'pom.xml': `<project><dependencies><dependency><groupId>org.demo</groupId><artifactId>demo</artifactId>
      <version>1.0</version></dependency></dependencies></project>`,
  });
  const home = folderOf({ 'settings.json': JSON.stringify({ registries: { maven: `${origin}/maven/` } }) });
  const env = { ...registry.env, GOPROXY: `${origin}/go`, TARE_HOME: home };
  const { stdout, stderr, code } = await tare(['outdated', '--project', project, '--json'], { env });
  const commands = Object.entries(candidatesIn(JSON.parse(stdout))).map(([id, { command }]) => [id, command]);
  expect(Object.fromEntries(commands)).toEqual({
    'demo 1.1': '# In requirements.txt, ask for demo 1.1.\npip install demo==1.1',
    'code.example/Team/demo v1.3.0': `(cd './my api' && go get code.example/Team/demo@v1.3.0)\n(cd './my api' && go mod tidy)`,
    'org.demo:demo 1.5': expect.stringContaining('-Dincludes=org.demo:demo -DdepVersion=1.5'),
  });
  expect([code, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining('gone: not found')]]);
}, 60_000);

test('two packages that are released in step are checked apart', async () => {
  const registry = await startRegistry();
  for (const [version, type] of [
    ['1.0.0', 'number'],
    ['1.1.0', 'string'],
  ])
    for (const [name, types] of [
      ['kit-maker', `make(): ${type}`],
      ['kit-taker', `take(value: ${type}): void`],
    ])
      registry.publish(
        npmPackage(name, version, { 'index.js': '', 'index.d.ts': `export function ${types};` }),
        name,
        version,
      );
  const cwd = folderOf({
    'package.json': JSON.stringify({ dependencies: { 'kit-maker': '1.0.0', 'kit-taker': '1.0.0' } }),
    'tsconfig.json': '{}',
    'a.ts': "import { make } from 'kit-maker';\nimport { take } from 'kit-taker';\ntake(make());\n",
  });
  const { stdout } = await tare(['outdated', '--json'], { cwd, env: registry.env });
  expect(Object.values(candidatesIn(JSON.parse(stdout))).map(({ lane }) => lane)).toEqual(['work', 'work']);
});
