import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { mavenRegistry } from '../../../../app/ecosystems/maven/registry';
import { NOTHING } from '../../../../app/model/artifact';
import { fetchListing, packageOf, refuseNamesake } from '../../../../app/registry/catalogue';
import { allowSources } from '../../../../app/registry/in-use';
import { pairFiles } from '../../../../app/registry/file-choice';
import { lookUpPackage } from '../../../../app/registry/look-up';
import { parseQuery } from '../../../../app/registry/query';
import { resolveSides } from '../../../../app/registry/resolve';
import { pypiVariants } from '../../../../app/ecosystems/pypi/registry';
import { saveSettings } from '../../../../app/platform/store/settings-file';
import { goModule, hashOf, jar, mavenListing, serveFiles } from '../../../fixtures/ecosystems';
import { demoRegistry } from '../../../fixtures/published';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';
import { SETUPS, stage } from '../../../fixtures/setups';

afterAll(stopServers);
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function use(env) {
  for (const [name, value] of Object.entries({ TARE_HOME: scratchFolder(), ...env })) vi.stubEnv(name, value);
  return process.env.TARE_HOME;
}

const resolve = (ecosystem, name, before, after, sources = undefined) =>
  resolveSides({
    old: { ecosystem, name, version: before, sources },
    new: { ecosystem, name, version: after, sources },
  });

test.each(SETUPS)('$title is followed', async (setup) => {
  const { cwd, env, locked, asked } = await stage(setup);
  use(env);
  vi.spyOn(process, 'cwd').mockReturnValue(cwd);
  await expect(fetchListing(await packageOf(...setup.spec.split(' '), { locked }), {})).rejects.toThrow(
    'not found (404)',
  );
  expect(asked()).toEqual(setup.asks);
});

test("a dropped project's registry gets nothing until it is allowed, and no other stands in for it", async () => {
  const [usual, { registry: own }] = [await startRegistry(), await demoRegistry({ authorization: 'Bearer secret' })];
  use({
    npm_config_registry: undefined,
    npm_config_userconfig: join(folderOf({ rc: `registry=${usual.origin}` }), 'rc'),
  });
  const npmrc = `registry=${own.origin}/npm/\n${own.origin.slice(5)}/npm/:_authToken=secret\n`;
  const sources = { locked: null, folder: folderOf({ 'package.json': '{}', '.npmrc': npmrc }) };
  const { cause } = await resolve('npm', 'demo', '1.0.0', '1.1.0', sources).catch((error) => error);
  expect([cause.addresses, own.requests]).toEqual([[`${own.origin}/npm/`], []]);
  allowSources('npm', cause.addresses);
  expect((await resolve('npm', 'demo', '1.0.0', '1.1.0', sources)).new.origin.registry).toBe(`${own.origin}/npm/`);
  await expect(packageOf('npm', 'demo').then(refuseNamesake)).rejects.toThrow('only a lockfile names');
  expect(usual.requests).toEqual([]);
});

test.each(['{"registries":{"npm":"http://127.0.0.1/",}}', '{"registries":{"pypi":7}}', '{"offline":"yes"}'])(
  'the settings %s stop every request',
  async (text) => {
    const { registry } = await demoRegistry();
    const path = join(use(registry.env), 'settings.json');
    writeFileSync(path, text);
    await expect(resolve('npm', 'demo', '1.0.0', '1.1.0')).rejects.toThrow(path);
    await expect(lookUpPackage('demo', {})).rejects.toThrow(path);
    expect(registry.requests).toEqual([]);
  },
);

test('settings that cannot be parsed are never replaced', () => {
  const path = join(folderOf({ 'settings.json': '{"wrap":true,}' }), 'settings.json');
  expect(() => saveSettings(path, { theme: 'dark' })).toThrow(path);
  expect(readFileSync(path, 'utf8')).toBe('{"wrap":true,}');
});

test('each failure names its own cause', async () => {
  const { registry } = await demoRegistry();
  const home = use({ ...registry.env, npm_config_fetch_timeout: '1000' });
  await resolve('npm', 'demo', '1.0.0', '1.1.0');
  registry.intercept = () => true;
  expect((await lookUpPackage('npm:demo 1.0.0 → 1.1.0', {})).matches).toMatchObject([{ old: '1.0.0', new: '1.1.0' }]);
  await expect(resolve('npm', 'demo', '1.0.0', '2.0.0')).rejects.toThrow('took the request and never answered');

  registry.intercept = ({ response }) => response.writeHead(500, { 'retry-after': '0' }).end();
  await expect(lookUpPackage('npm:demo 1.0.0 → 2.0.0', {})).rejects.toThrow(/not in the cache, and .* answered 500/);
  registry.intercept = ({ response }) => response.end('<form><input name="password"></form>');
  await expect(resolve('pypi', 'demo', '1.0.0', '1.1.0')).rejects.toThrow('sign-in page');

  registry.intercept = ({ area, response, bytes }) =>
    area === 'files' &&
    (response.write(bytes.subarray(0, 9)),
    vi
      .waitFor(() => rmSync(join(home, 'cache/v1/partial', readdirSync(join(home, 'cache/v1/partial'))[0])), 20_000)
      .then(() => response.end(bytes.subarray(9))));
  await expect(
    resolveSides({ old: NOTHING, new: { ecosystem: 'pypi', name: 'demo', version: '1.0.0' } }),
  ).rejects.toThrow(/the cache in .* was deleted/);
});

test("Go's latest passes over retracted and incompatible versions, and an unlisted version is found", async () => {
  const root = '/code.example/!team/demo/@v';
  const { origin } = await serveFiles({
    [`${root}/list`]: 'v1.0.0\nv1.1.0\nv1.2.0\nv2.0.0+incompatible\n',
    [`${root}/v1.2.0.mod`]: 'module code.example/Team/demo\n\nretract v1.2.0 // broken\n',
    [`${root}/v0.9.0.info`]: '{"Version":"v0.9.0"}',
    [`${root}/v0.9.0.zip`]: { file: goModule('v0.9.0') },
  });
  use({ GOPROXY: origin });
  const found = async (text) => (await lookUpPackage(`go:code.example/Team/demo${text}`, {})).matches[0];
  expect(await found('')).toMatchObject({ old: 'v1.0.0', new: 'v1.1.0' });
  expect(await found(' v0.9.0 → v1.0.0')).toMatchObject({ old: 'v0.9.0', new: 'v1.0.0' });
  expect((await resolve('go', 'code.example/Team/demo', 'v0.9.0', 'v0.9.0')).old.origin.version).toBe('v0.9.0');
});

test("Maven's flavours, aars and BOMs", async () => {
  const root = '/org/demo/demo';
  const file = jar('2');
  const { origin } = await serveFiles({
    [`${root}/maven-metadata.xml`]: mavenListing(['1-android', '1-jre', '2-android', '2-jre']),
    [`${root}/1-jre/demo-1-jre.pom`]: '<project><packaging>pom</packaging></project>',
    [`${root}/2-android/demo-2-android.pom`]: '<project><packaging>aar</packaging></project>',
    [`${root}/2-android/demo-2-android.aar`]: { file },
    [`${root}/2-android/demo-2-android.aar.sha1`]: hashOf(file, 'sha1'),
  });
  saveSettings(join(use({ HOME: scratchFolder() }), 'settings.json'), { registries: { maven: origin } });
  expect((await lookUpPackage('maven:org.demo:demo@2-jre', {})).matches[0].old).toBe('1-jre');
  expect((await resolve('maven', 'org.demo:demo', '2-android', '2-android')).new.origin.variant).toBe('binary.aar');
  await expect(resolve('maven', 'org.demo:demo', '1-jre', '2-android')).rejects.toThrow('it is a BOM');
  for (const page of ['artifact/org.demo/demo/2-jre', 'artifact/org.demo/demo/2-jre/jar?tab=1'])
    expect(await parseQuery(`https://search.example/${page}`)).toMatchObject({ name: 'org.demo:demo', new: '2-jre' });
});

test("a Maven proxy's protocol says what it is for, not how it is spoken to", async () => {
  const proxy = '<proxy><protocol>https</protocol><host>proxy.example</host><port>3128</port></proxy>';
  const HOME = folderOf({ '.m2/settings.xml': `<settings><proxies>${proxy}</proxies></settings>` });
  expect(await mavenRegistry.setUp(null, { env: { HOME }, cwd: HOME, override: null })).toMatchObject({
    proxy: undefined,
    httpsProxy: 'http://proxy.example:3128',
  });
});

test('pure wheels are paired although one also fits Python 2', () => {
  const files = (wheel) => ['sdist.tar.gz', wheel].map((variant) => ({ variant, yanked: null }));
  expect(pairFiles({ old: files('py2.py3-none-any.whl'), new: files('py3-none-any.whl') }, pypiVariants)).toMatchObject(
    {
      old: { variant: 'py2.py3-none-any.whl' },
      new: { variant: 'py3-none-any.whl' },
    },
  );
});
