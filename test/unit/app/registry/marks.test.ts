import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { resolveSides } from '../../../../app/registry/resolve';
import { goModule, serveFiles } from '../../../fixtures/ecosystems';
import { demoRegistry } from '../../../fixtures/published';
import { stopServers } from '../../../fixtures/registry-server';
import { scratchFolder } from '../../../fixtures/scratch';

afterAll(stopServers);
afterEach(() => vi.unstubAllEnvs());

function resolverOf(ecosystem, name, env, [before, after] = ['1.0.0', '1.1.0']) {
  for (const [key, value] of Object.entries({ TARE_HOME: scratchFolder(), ...env })) vi.stubEnv(key, value);
  const side = (version) => ({ ecosystem, name, version });
  return async (options) => (await resolveSides({ old: side(before), new: side(after) }, options)).new;
}

test.each([
  ['npm', 'deprecated', (reason) => ({ manifest: { deprecated: reason } })],
  ['pypi', 'yanked', (reason) => ({ yanked: reason })],
])('a cached version on %s is %s as the registry says today', async (ecosystem, mark, facts) => {
  const { registry } = await demoRegistry();
  const resolve = resolverOf(ecosystem, 'demo', registry.env);
  expect((await resolve()).origin[mark]).toBe(null);
  for (const reason of ['It is broken', undefined]) {
    for (const file of registry.files) Object.assign(file, facts(reason));
    registry.requests.length = 0;
    expect((await resolve()).origin[mark]).toBe(reason ?? null);
    expect((await resolve({ offline: true })).origin[mark]).toBe(reason ?? null);
    expect(registry.requests).toHaveLength(1);
  }
  registry.files.splice(2);
  expect((await resolve()).warning).toBe('demo 1.1.0 is no longer listed by its registry.');
  await registry.stop();
  expect((await resolve()).warning).toMatch(/^Whether demo was yanked or deprecated .* is not known: .*refused\.$/);
});

test('a cached Go module is retracted once a later one says so', async () => {
  const root = '/code.example/!team/demo/@v/';
  const files = { [`${root}list`]: 'v1.0.0\nv1.1.0\n' };
  for (const version of ['v1.0.0', 'v1.1.0']) {
    files[`${root}${version}.info`] = JSON.stringify({ Version: version, Time: '2024-03-05T12:00:00Z' });
    files[`${root}${version}.zip`] = { file: goModule(version) };
  }
  const env = { GOPROXY: (await serveFiles(files)).origin };
  const resolve = resolverOf('go', 'code.example/Team/demo', env, ['v1.0.0', 'v1.1.0']);
  expect((await resolve()).origin.yanked).toBe(null);
  files[`${root}list`] += 'v1.2.0\n';
  files[`${root}v1.2.0.mod`] = 'module code.example/Team/demo\nretract v1.1.0 // It is broken\n';
  expect((await resolve()).origin).toMatchObject({ yanked: 'It is broken', published: '2024-03-05T12:00:00Z' });
});
