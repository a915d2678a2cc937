import { PackageURL, UrlConverter } from '@socketregistry/packageurl-js';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { PUBLIC_REGISTRY } from '../../../../app/ecosystems/npm/npmrc';
import { pypiRegistry } from '../../../../app/ecosystems/pypi/registry';
import { fetchListing, packageOf } from '../../../../app/registry/catalogue';
import { linkTo, readLink } from '../../../../app/registry/links';
import { lookUpPackage } from '../../../../app/registry/look-up';
import { parseQuery } from '../../../../app/registry/query';
import { resolveSides } from '../../../../app/registry/resolve';
import { demoRegistry } from '../../../fixtures/published';
import { stopServers } from '../../../fixtures/registry-server';

afterAll(stopServers);
afterEach(() => void (vi.unstubAllEnvs(), vi.restoreAllMocks()));

const pageOf = (purl) => UrlConverter.toRepositoryUrl(PackageURL.fromString(purl)).url;

test.each([
  [' lodash\u200b\n', [null, 'lodash', null, null]],
  ['@pulumi/gcp', [null, '@pulumi/gcp', null, null]],
  ['@pulumi/gcp@7.33.0-alpha.1721332169', [null, '@pulumi/gcp', null, '7.33.0-alpha.1721332169']],
  ['cargo:itoa', ['cargo', 'itoa', null, null]],
  ['crate:itoa@1.0.0', ['cargo', 'itoa', null, '1.0.0']],
  ['lodash 4.17.21', [null, 'lodash', null, '4.17.21']],
  ['"lodash": "^4.17.21",', [null, 'lodash', null, '^4.17.21']],
  ['npm install -D vite@next', ['npm', 'vite', null, 'next']],
  ['requests[socks] == 2.32.3 ; python_version > "3"', ['pypi', 'requests', null, '2.32.3']],
  ['requests==2.32.3 --hash=sha256:00', ['pypi', 'requests', null, '2.32.3']],
  ['requests>=2, <3', ['pypi', 'requests', null, '>=2, <3']],
  ['pkg:npm/%40pulumi/gcp@7.38.0', ['npm', '@pulumi/gcp', null, '7.38.0']],
  [`${pageOf('pkg:npm/%40pulumi/gcp@7.38.0')}?activeTab=code`, ['npm', '@pulumi/gcp', null, '7.38.0']],
  [pageOf('pkg:npm/lodash').replace(/^https:..www\./, ''), ['npm', 'lodash', null, null]],
  [`${pageOf('pkg:pypi/requests')}2.32.3/#files`, ['pypi', 'requests', null, '2.32.3']],
  ['pulumi-gcp 7.17.0a1712402830 → 7.18.0', [null, 'pulumi-gcp', '7.17.0a1712402830', '7.18.0']],
  ['pulumi-gcp==7.17.0 -> 7.18.0', ['pypi', 'pulumi-gcp', '7.17.0', '7.18.0']],
  ['npm:@pulumi/gcp@7.37.0 @7.38.0', ['npm', '@pulumi/gcp', '7.37.0', '7.38.0']],
  ['a@1.0.0...2.0.0', [null, 'a', '1.0.0', '2.0.0']],
  ['a@1.0.0 a@2.0.0', [null, 'a', '1.0.0', '2.0.0']],
  ['Bump lodash from 4.17.21 to 4.17.23', [null, 'lodash', '4.17.21', '4.17.23']],
  ['chore(deps-dev): bump @types/node from 20.1.0 to 20.2.0 in /web (#12)', [null, '@types/node', '20.1.0', '20.2.0']],
  ['Bumps [a](https://a.invalid) from `1.0` to `2.0`.', [null, 'a', '1.0', '2.0']],
  ['Update dependency vite to v5.1.0', [null, 'vite', null, '5.1.0']],
])('the field reads %j', async (text, expected) => {
  const query = await parseQuery(text);
  expect([query.ecosystem, query.name, query.old, query.new]).toEqual(expected);
});

test('a link survives a round trip, and can name no path and no registry', async () => {
  const side = (version, file) => ({ ecosystem: 'pypi', name: 'torch', version, file });
  const sides = { old: side('2.0+cpu', 'sdist'), new: side('1!2.1', undefined) };
  expect(await readLink(await linkTo(sides))).toMatchObject(sides);
  for (const query of ['old=./a&new=./b', 'new=npm:user/repo', 'new=pkg:npm/a@1?repository_url=x.invalid', ''])
    await expect(readLink(`tare://compare?${query}`)).rejects.toThrow(/names no published|cannot choose the registry/);
});

async function usingDemo() {
  const { registry, home } = await demoRegistry();
  for (const [name, value] of Object.entries({ ...registry.env, TARE_HOME: home })) vi.stubEnv(name, value);
  return registry;
}

test("a name goes to a public registry only once the user's own has said that it lacks it", async () => {
  const registry = await usingDemo();
  const { setUp } = pypiRegistry;
  // The loopback index plays the public one.
  vi.spyOn(pypiRegistry, 'setUp').mockImplementation(async (...args) => {
    const setup = await setUp(...args);
    return { ...setup, indexes: setup.indexes.map((index) => ({ ...index, isPublic: true })) };
  });
  expect(await lookUpPackage('demo', {})).toMatchObject({
    matches: [{ title: 'npm' }],
    elsewhere: [{ spec: 'pypi:demo' }, { spec: 'gem:demo' }, { spec: 'crate:demo' }],
  });
  await expect(lookUpPackage('demo@9', {})).rejects.toThrow(/PyPI was not asked/);
  registry.intercept = ({ area, response }) => area === 'npm' && response.writeHead(401).end();
  await expect(lookUpPackage('demo', {})).rejects.toThrow(/401/);
  expect(registry.requests.filter(({ path }) => path.startsWith('/simple'))).toEqual([]);
  registry.intercept = ({ area, response }) => area === 'npm' && response.writeHead(404).end();
  expect(await lookUpPackage('demo', {})).toMatchObject({ matches: [{ title: 'PyPI', old: '1.0.0', new: '1.1.0' }] });
});

test("a mirror that lists the public registry's addresses is asked under its own path", async () => {
  const registry = await usingDemo();
  registry.files[0].manifest = { dist: { tarball: new URL('demo/-/demo-1.0.0.tgz', PUBLIC_REGISTRY).href } };
  const { releases } = await fetchListing(await packageOf('npm', 'demo'), {});
  expect(releases[0].files[0].url).toBe(`${registry.env.npm_config_registry}demo/-/demo-1.0.0.tgz`);
});

test('a version that was unpublished still comes from the cache', async () => {
  const registry = await usingDemo();
  const side = (version) => ({ ecosystem: 'npm', name: 'demo', version });
  await resolveSides({ old: side('1.0.0'), new: side('1.0.0') });
  registry.files.shift();
  const { old, new: next } = await resolveSides({ old: side('1.0.0'), new: side('latest') });
  expect([old.label, next.label]).toEqual(['demo 1.0.0', 'demo 1.1.0']);
});

test('the resolver takes ranges and expected hashes, eight at a time, and keeps the manifest', async () => {
  const registry = await usingDemo();
  registry.files.at(-2).manifest = { scripts: { install: 'x' }, _npmUser: { name: 'ann' }, dist: { attestations: {} } };
  const side = (version, more = {}) => ({ ecosystem: 'npm', name: 'demo', version, ...more });
  const sides = { old: side('^1', { lowest: true }), new: side('^1') };
  const results = await Promise.all(Array.from({ length: 8 }, () => resolveSides(sides)));
  const origin = { version: '1.1.0', publisher: 'ann', provenance: true, manifest: { scripts: { install: 'x' } } };
  expect(results[0]).toMatchObject({ old: { origin: { version: '1.0.0', provenance: null } }, new: { origin } });
  for (const result of [...results, await resolveSides(sides, { offline: true })]) expect(result).toEqual(results[0]);
  const hashes = [{ algorithm: 'sha256', hex: results[0].old.cached }];
  await expect(resolveSides({ old: side('1.0.0', { hashes }), new: side('1.1.0', { hashes }) })).rejects.toThrow(
    /demo-1\.1\.0\.tgz: refused: its sha256 hash does not match the expected one/,
  );
});
