import { randomBytes } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { osvFolder } from '../../../fixtures/advisories';
import { npmPackage, sdist, wheel } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { repositoryOf, serveRepository } from '../../../fixtures/git-repository';
import { PURPOSE_RECORDS, purposeRegistry } from '../../../fixtures/purpose';
import { certificateForLoopback, serve, startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { packageLock } from '../../../fixtures/upgrades';

afterAll(stopServers);

const reportOf = async (args, env) => JSON.parse((await tare(['diff', ...args, '--json'], { env })).stdout);
const from = ['--advisories-from', osvFolder(PURPOSE_RECORDS)];

test('the fixing release leads to the fix, the pinned packages fail no gate, and the log marks the release', async () => {
  const env = { ...(await purposeRegistry()).env, TARE_HOME: scratchFolder() };
  const project = folderOf({ 'app.js': "const demo = require('demo');\ndemo.merge({});\n" });
  const sides = ['npm:demo@1.0.0', '@1.1.0', ...from];
  const { stdout, code } = await tare(['diff', ...sides, '--json', '--project', project, '--fail-on', 'high'], { env });
  const { advisories, wrapped, summary } = JSON.parse(stdout);
  expect(advisories[0].places).toEqual([
    {
      side: 'new',
      path: 'index.js',
      line: 8,
      symbol: 'merge',
      basis: ['1.0.2 changes no other code'],
      reached: true,
      reachedFrom: { path: 'app.js', line: 2 },
    },
  ]);
  expect(summary[0]).toContain(
    'pins of core 1.0.0 → 2.0.0 and demo-linux-x64-gnu 1.0.0 → 2.0.0 (with 2 other platform builds)',
  );
  expect(wrapped).toMatchObject([
    { name: 'core', breaking: 1, runningLines: 4, findings: [{ level: 'high' }], error: null },
    { name: 'demo-linux-x64-gnu', runningLines: null, error: expect.stringContaining('not found') },
  ]);
  expect(code).toBe(0);

  const log = JSON.parse((await tare(['log', ...sides, '--json'], { env })).stdout);
  expect(log.releases.map(({ fixes }) => fixes)).toEqual([[], ['GHSA-vague'], []]);
});

test("a queue's row has the place of its fix, and whether the project reaches it", async () => {
  const env = { ...(await purposeRegistry()).env, TARE_HOME: scratchFolder() };
  const lockfiles = ['1.0.1', '1.0.2'].map((version) =>
    saved('package-lock.json', packageLock([['demo', version]]).replace('plain', 'demo')),
  );
  const project = folderOf({ 'app.js': "require('demo').load('1');\n" });
  const { stdout } = await tare(['upgrades', ...lockfiles, ...from, '--project', project, '--json'], { env });
  expect(JSON.parse(stdout).upgrades[0].advisories[0].places).toMatchObject([
    { symbol: 'merge', line: 8, reached: false },
  ]);
});

test("a wheel has the notes of its version's source archive, unless that is too large", async () => {
  const registry = await startRegistry();
  const notes = { 'CHANGES.md': '# 1.2\n\n- Later.\n\n# 1.1\n\n- Fix CVE-2025-1.\n\n# 1.0\n\n- First.\n' };
  for (const version of ['1.0', '1.1', '1.2']) registry.publish(wheel('demo', version), 'demo', version);
  registry.publish(sdist('demo', '1.1', notes), 'demo', '1.1');
  registry.publish(sdist('demo', '1.2', notes), 'demo', '1.2');
  registry.intercept = ({ request, response }) =>
    request.url.includes('1.2.tar') && response.writeHead(200, { 'content-length': 2 ** 25 }).end(randomBytes(99));
  const [small, large] = await Promise.all(
    ['@1.1', '@1.2'].map((version) => reportOf(['pypi:demo@1.0', version], registry.env)),
  );
  expect(small.releaseNotes).toMatchObject({
    outside: 'demo-1.1.tar.gz',
    notes: [{ version: '1.1', kind: 'security' }],
  });
  expect(large.noReleaseNotes.problems).toEqual([expect.stringContaining('larger than the limit of 20 MB')]);
});

test("once the user agrees, notes come from the package's folder at the release's commit", async () => {
  const log = (text) => `# 2.0.0\n\n- ${text}\n\n# 1.0.0\n\n- First.\n`;
  const repository = repositoryOf(
    {
      'CHANGELOG.md': log('Of another package.'),
      'packages/demo/CHANGELOG.md': log('Remove `parseOld`.'),
      'packages/demo/package.json': '{"name":"demo"}',
    },
    'demo@2.0.0',
  );
  repository.commit({ 'packages/demo/CHANGELOG.md': log('Rewritten since.') });
  const host = await serveRepository(repository.folder);
  const manifest = { repository: { url: host.address, directory: 'packages/demo' } };
  const sides = [
    npmPackage('demo', '1.0.0', { 'index.js': 'exports.parseOld = 1;\n' }, manifest),
    npmPackage('demo', '2.0.0', { 'index.js': 'exports.parse = 1;\n' }, manifest),
  ];
  const unasked = await reportOf(sides, host.env);
  expect([unasked.releaseNotes, unasked.noReleaseNotes.link, host.requests]).toEqual([null, `${host.origin}/demo`, []]);

  const { releaseNotes, api } = await reportOf([...sides, '--release-notes'], host.env);
  expect(releaseNotes.outside).toBe('packages/demo/ of its repository at demo@2.0.0');
  expect(api.find(({ breaking }) => breaking).note).toEqual({ version: '2.0.0', text: 'Remove `parseOld`.' });
});

test("without a changelog, they come from the host's releases of this very package", async () => {
  const { path, tls } = certificateForLoopback();
  const releases = ['other@1.1.0', 'demo@1.2.0', 'demo@1.1.0', 'demo@1.0.0'].map((tag) => ({
    tag_name: tag,
    body: `- About ${tag}`,
  }));
  const host = await serve(
    ({ url }, response) =>
      response.writeHead(url.startsWith('/api/v1/repos/o/r/releases?') ? 200 : 404).end(JSON.stringify(releases)),
    tls,
  );
  const sides = ['1.0.0', '1.1.0'].map((version) =>
    npmPackage('demo', version, {}, { repository: `${host.origin}/o/r.git` }),
  );
  const { releaseNotes } = await reportOf([...sides, '--release-notes'], {
    NODE_EXTRA_CA_CERTS: path,
    GIT_SSL_CAINFO: path,
  });
  expect(releaseNotes.notes).toMatchObject([{ version: '1.1.0', blocks: [{ spans: [{ text: 'About demo@1.1.0' }] }] }]);
  expect(host.requests.every(({ authorization }) => authorization === undefined)).toBe(true);
});
