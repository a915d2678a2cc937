import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { npmPackage, sdist, wheel } from '../../../fixtures/archives';
import { demoRegistry, shelf } from '../../../fixtures/published';
import { serve, stopServers } from '../../../fixtures/registry-server';
import { saved } from '../../../fixtures/scratch';
import { startVerdaccio } from '../../../fixtures/verdaccio';

afterAll(stopServers);

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));

test('a scope goes to Verdaccio with its token, and neither leaves it', async ({ onTestFinished }) => {
  const verdaccio = await startVerdaccio();
  onTestFinished(verdaccio.stop);
  for (const version of ['1.0.0', '1.1.0-alpha.1721332169'])
    await verdaccio.publish(npmPackage('@corp/lib', version, { 'a.js': version }), '@corp/lib', version);
  const { registry, home, diff, report } = await demoRegistry();
  const sides = ['npm:@corp/lib@1.0.0', '@1.1.0-alpha.1721332169'];

  const refused = await diff(sides, verdaccio.envFor('@corp', 'wrong-secret'));
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(/@corp\/lib: .*401.*\.npmrc/) });
  expect(refused.stderr).not.toContain('wrong-secret');
  expect((await diff(['npm:@corp/none@1.0.0', '@2.0.0'], verdaccio.envFor('@corp'))).stderr).toContain(
    'not found (404)',
  );

  const result = await report(sides, verdaccio.envFor('@corp'));
  expect(result.totals.files).toBe(2);
  expect(result.new.origin).toMatchObject({
    registry: verdaccio.url,
    verified: true,
    digest: expect.stringMatching(/^sha512:/),
  });
  expect(result.new.origin).not.toHaveProperty('manifest');
  expect([JSON.stringify(result), ...filesUnder(home)].join()).not.toContain(verdaccio.token);
  expect(registry.requests).toEqual([]);
});

describe.each([
  ['npm', {}],
  ['pypi', { html: true }],
])('%s', (ecosystem, options) => {
  const sides = [`${ecosystem}:demo@1.0.0`, '@1.1.0'];

  test('under a path prefix; then a warm run downloads nothing, and an offline one makes no request', async () => {
    const { registry, diff, report } = await demoRegistry({ ...options, prefix: '/api/team' });
    expect((await diff([...sides, '--offline'])).stderr).toMatch(/demo 1\.1\.0: it is not in the cache/);
    expect(registry.requests).toEqual([]);
    const first = await report(sides);
    expect(first).toMatchObject({ old: { version: '1.0.0', origin: { verified: true } }, new: { version: '1.1.0' } });
    expect(registry.requests.splice(0)).toHaveLength(3);
    expect(await report([`pkg:${ecosystem}/demo@1.0.0`, '@1.1.0'])).toEqual(first);
    expect(registry.requests.splice(0).map(({ path }) => path)).toEqual([expect.stringMatching(/\/demo\/?$/)]);
    expect(await report([`${ecosystem}:demo`, '@latest', '--offline'])).toEqual(first);
    expect(registry.requests).toEqual([]);
  });

  const status =
    (code, headers) =>
    ({ response }) =>
      response.writeHead(code, headers).end();
  const onFiles = (answer) => (exchange) => exchange.area === 'files' && (answer(exchange), true);
  const cut = ({ response, bytes = Buffer.alloc(99, ' ') }) => {
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 50), () => response.destroy());
    return true;
  };

  test.each([
    ['401', status(401), /401 Unauthorized; check the credentials/],
    ['404', status(404), /demo: not found \(404\)/],
    ['a long Retry-After', status(429, { 'retry-after': '3600' }), /429 Too Many Requests; try again in 3600 s/],
    ['500', onFiles(status(500)), /500 Internal Server Error/],
    ['a cut listing', cut, /cut the connection/],
    ['a cut download', onFiles(cut), /cut the connection/],
    ['a wrong hash', onFiles(({ response }) => response.end('other')), /refused: its sha\d+ hash does not match/],
    ['silence', onFiles(({ response }) => response.write('a')), /timed out/],
  ])('%s is named, and leaves nothing behind', async (name, intercept, message) => {
    const { registry, home, diff } = await demoRegistry(options);
    registry.intercept = intercept;
    const env = name === 'silence' ? { npm_config_fetch_timeout: '500', PIP_TIMEOUT: '0.5' } : {};
    expect(await diff(sides, env)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(filesUnder(home)).toEqual([]);
  });

  test('a retry waits as long as Retry-After says, and a cut download starts again', async () => {
    const { registry, home, diff } = await demoRegistry(options);
    const faults = [status(429, { 'retry-after': '1' }), undefined, cut];
    registry.intercept = (exchange) => faults.shift()?.(exchange);
    expect(await diff(sides)).toMatchObject({ code: 0, stderr: '' });
    expect(registry.requests[1].at - registry.requests[0].at).toBeGreaterThan(950);
    expect(shelf(home, 'content')).toHaveLength(2);
  });

  test('a redirect to another origin is followed without the credentials', async () => {
    const { registry, home, diff } = await demoRegistry(options);
    const front = await serve((request, response) =>
      response.writeHead(302, { location: registry.origin + request.url }).end(),
    );
    const env = {
      npm_config_registry: `${front.origin}/npm/`,
      npm_config_userconfig: saved('.npmrc', `${front.origin.slice(5)}/npm/:_authToken=hunter2\n`),
      PIP_INDEX_URL: `${front.origin.replace('//', '//me:hunter2@')}/simple`,
    };
    const { code, stdout } = await diff(sides, env);
    expect(code).toBe(0);
    expect(front.requests[0].authorization).toBe(
      ecosystem === 'npm' ? 'Bearer hunter2' : `Basic ${btoa('me:hunter2')}`,
    );
    expect(registry.requests.map((request) => request.authorization)).toEqual([undefined, undefined, undefined]);
    expect(stdout + filesUnder(home).join()).not.toContain('hunter2');
  });
});

test.each(['npm:user/repo@1', 'npm:.@1', 'npm:git+ssh://host/repo', 'npm:../up@1', 'pypi:a/b@1'])(
  '%s is refused before any request',
  async (spec) => {
    const { registry, diff } = await demoRegistry();
    expect((await diff([spec, '@2'])).stderr).toContain('not the name of a package');
    expect(registry.requests).toEqual([]);
  },
);

test('a git address in place of a version is only a version that does not exist', async () => {
  const { diff } = await demoRegistry();
  expect((await diff(['npm:demo@user/repo', '@1.1.0'])).stderr).toMatch(/no such version .* 1\.0\.0, 1\.1\.0/);
});

test('defaults pass over prereleases and yanked versions, and a first release meets nothing', async () => {
  const { registry, report } = await demoRegistry();
  registry.publish(wheel('demo', '1.2.0'), 'demo', '1.2.0', { yanked: 'broken', hash: null });
  registry.publish(wheel('demo', '1.3.0a1712402830'), 'demo', '1.3.0a1712402830');
  expect(await report(['pypi:Demo', '@latest'])).toMatchObject({
    old: { version: '1.0.0' },
    new: { version: '1.1.0' },
  });
  const { old } = await report(['pypi:demo==1.2', '@1.3.0a1712402830']);
  expect(old.origin).toMatchObject({ yanked: 'broken', verified: false, digest: `sha256:${old.sha256}` });
  expect(old.notes.join()).toMatch(/not verified.*yanked: broken/);
  const first = await report(['npm:demo', '@1.0.0']);
  expect([first.old.label, ...first.files.map((file) => file.status)]).toEqual(['nothing', 'added', 'added']);
});

test('a local build is compared with a published version', async () => {
  const { report } = await demoRegistry();
  const { old, new: built } = await report(['@latest', npmPackage('demo', '2.0.0')]);
  expect([old.origin.version, built.version, built.origin]).toEqual(['1.1.0', '2.0.0', null]);
});

test('files of a release are paired like with like, or as the user chooses', async () => {
  const { registry, diff, report } = await demoRegistry();
  const tags = {
    1: ['cp311-cp311-manylinux1_x86_64', 'cp311-cp311-win_amd64'],
    2: ['cp312-cp312-manylinux1_x86_64', 'cp311-cp311-win_amd64', 'cp312-cp312-macosx_11_0_arm64'],
  };
  for (const version of ['1', '2']) {
    for (const tag of tags[version]) registry.publish(wheel('na-tive', version, {}, { tag }), 'na-tive', version);
    registry.publish(sdist('na-tive', version), 'na-tive', version);
  }
  const chosen = async (...args) => {
    const result = await report(['pypi:Na_Tive@1', ...args]);
    return [result.old.origin.variant, result.new.origin.variant, result.new.warning !== null];
  };
  expect(await chosen('@2')).toEqual(['cp311-cp311-win_amd64.whl', 'cp311-cp311-win_amd64.whl', false]);
  expect(await chosen('@2', '--new-file', 'manylinux')).toEqual([`${tags[1][0]}.whl`, `${tags[2][0]}.whl`, true]);
  expect(await chosen('@2', '--file', 'sdist')).toEqual(['sdist.tar.gz', 'sdist.tar.gz', false]);
  expect(await chosen('@1', '--old-file', 'sdist', '--new-file', 'win')).toEqual([
    'sdist.tar.gz',
    'cp311-cp311-win_amd64.whl',
    true,
  ]);
  expect((await diff(['pypi:na-tive@1', '@2', '--file', 'riscv'])).stderr).toMatch(
    /no file matches "riscv"; it has na_tive-2-/,
  );
});
