import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { repositoryOf, serveRepository } from '../../../fixtures/git-repository';
import { needs } from '../../../fixtures/oracles';
import { demoRegistry, shelf } from '../../../fixtures/published';
import { stopServers } from '../../../fixtures/registry-server';
import { saved, scratchFolder } from '../../../fixtures/scratch';

afterEach(stopServers);

const manifest = (version, fields = {}) => `${JSON.stringify({ name: 'demo', version, ...fields }, null, 2)}\n`;
const CODE = { 'index.js': 'exports.a = 1;\n' };

test('the exit code, the patch, and the running lines of a comparison that the commit lacks', async () => {
  const { folder } = repositoryOf({ 'package.json': manifest('1.1.0'), 'index.js': 'exports.a = 2;\n' }, 'v1.1.0');
  const source = (files, ...options) =>
    tare(['source', npmPackage('demo', '1.1.0', files), '--repo', folder, ...options]);
  const planted = { 'index.js': 'exports.a = 2;\nplanted();\n', 'README.md': 'New.\n' };
  const [same, differing, patch, diff] = await Promise.all([
    source({ 'index.js': 'exports.a = 2;\n' }, '--exit-code'),
    source(planted, '--exit-code', '--json'),
    source(planted, '--patch'),
    tare(['diff', npmPackage('demo', '1.0.0', CODE), npmPackage('demo', '1.1.0', planted), '--repo', folder, '--json']),
  ]);
  expect([same.code, differing.code, patch.code]).toEqual([0, 1, 0]);
  expect(same.stdout).toMatch(/matches commit \w+\.[^]*tag v1\.1\.0\. The publisher chose it/);
  expect(JSON.parse(differing.stdout)).toMatchObject({
    schema: 1,
    files: [
      { path: 'index.js', status: 'differs' },
      { path: 'README.md', sourcePath: null, status: 'package-only' },
      { status: 'same' },
    ],
  });
  expect(patch.stdout.match(/^\+\w.*/gm)).toEqual(['+planted();', '+New.']);
  expect(JSON.parse(diff.stdout).source.uncommitted).toEqual([{ path: 'index.js', lines: [[2, 2]] }]);
});

test("only the commit is fetched, from the address that the user gave, and a fork's commit is told apart", async () => {
  const repository = repositoryOf({ 'package.json': manifest('1.0.0'), 'old.bin': randomBytes(2 ** 21) });
  repository.git('rm', '--quiet', 'old.bin');
  const tagged = repository.commit(CODE, 'v1.0.0');
  const forked = repository.commit({ 'index.js': 'exports.a = 3;\n' });
  repository.git('update-ref', 'refs/pull/1/head', forked);
  repository.git('reset', '--quiet', '--hard', tagged);
  const server = await serveRepository(repository.folder);
  const { registry, home } = await demoRegistry();
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ cacheLimitMegabytes: 1 }));
  const source = (...args) => tare(['source', ...args], { env: { ...server.env, ...registry.env, TARE_HOME: home } });
  const naming = npmPackage('demo', '1.0.0', CODE, { repository: server.address });

  const unasked = await source(naming);
  expect([unasked.code, server.requests]).toEqual([2, []]);
  expect(unasked.stderr).toContain(server.address);
  expect((await source(naming, '--repo', server.address, '--offline')).stderr).toContain('offline');
  expect(server.requests).toEqual([]);

  const fetched = await source(npmPackage('demo', '1.0.0', CODE), '--repo', server.address, '--json', '--exit-code');
  expect([fetched.code, JSON.parse(fetched.stdout)]).toMatchObject([0, { commit: tagged, heldBy: 'refs/tags/v1.0.0' }]);

  registry.publish(npmPackage('demo', '2.0.0', CODE), 'demo', '2.0.0', { manifest: { gitHead: forked } });
  expect((await source('npm:demo@2.0.0', '--repo', server.address)).stdout).toMatch(
    /recorded in the registry's gitHead.*No tag or branch of the repository is known to hold it/,
  );
  expect((await source(naming, '--repo', server.address, '--ref', repository.first)).stderr).toContain(
    "larger than the cache's limit of 1 MB",
  );
  expect((await source(naming, '--repo', server.address, '--ref', 'ab'.repeat(20))).stderr).toContain(
    'no tag, branch or commit',
  );
  expect(shelf(home, 'partial')).toEqual([]);
});

test("git gets none of the user's credentials, rewrites or other protocols, and what is missing is named", async () => {
  const server = await serveRepository(repositoryOf(CODE).folder);
  const mark = join(scratchFolder(), 'helper-ran');
  const settings = `[credential]\nhelper = "!touch ${mark} #"\n[http]\nextraHeader = Authorization: secret\nsslCAInfo = ${server.env.GIT_SSL_CAINFO}\n`;
  const home = join(saved('.gitconfig', settings), '..');
  writeFileSync(join(home, '.netrc'), 'machine 127.0.0.1 login me password secret\n');
  const failure = async (repository, env = {}) => {
    const { code, stderr } = await tare(['source', npmPackage('demo', '1.0.0'), '--repo', repository], {
      env: { HOME: home, GIT_SSL_CAINFO: undefined, ...env },
    });
    return `${code} ${stderr}`;
  };
  expect(
    await Promise.all([
      failure(`${server.origin}/private.git`),
      failure(`${server.origin}/absent.git`),
      failure(server.address),
      failure(server.address.replace('https', 'http')),
      failure(server.address.replace('//', '//me:secret@')),
      failure(scratchFolder()),
      failure(scratchFolder(), { PATH: scratchFolder() }),
    ]),
  ).toEqual(
    [
      /^2 .*private\.git: there is no public repository/,
      /^2 .*absent\.git: there is no public repository/,
      /^2 .*it has no tag for 1\.0\.0/,
      /^2 .*only over https/,
      /^2 tare: https:\/\/127.*sends no credentials/,
      /^2 .*not in a git repository/,
      /^2 .*git is not installed/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([existsSync(mark), server.requests.filter(({ authorization }) => authorization)]).toEqual([false, []]);
});

test("another project's clone is said not to hold the package", async () => {
  const other = { 'package.json': manifest('1.0.0', { name: 'other' }), 'index.js': 'other();\n', LICENSE: 'MIT\n' };
  const shipped = npmPackage('demo', '1.0.0', { ...CODE, LICENSE: 'MIT\n' });
  const { code, stdout, stderr } = await tare(['source', shipped, '--repo', repositoryOf(other, 'v1.0.0').folder]);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('it does not hold the package demo');
});

test('a bare clone and a fetched commit are read under safe.bareRepository=explicit', async (context) => {
  needs(context, 'openssl');
  const repository = repositoryOf({ 'package.json': manifest('1.0.0'), ...CODE }, 'v1.0.0');
  const bare = join(scratchFolder(), 'bare.git');
  repository.git('clone', '--quiet', '--bare', '.', bare);
  const server = await serveRepository(repository.folder);
  const env = { ...server.env, GIT_CONFIG_GLOBAL: saved('gitconfig', '[safe]\nbareRepository = explicit\n') };
  for (const place of [bare, server.address]) {
    const { stdout, stderr } = await tare(['source', npmPackage('demo', '1.0.0', CODE), '--repo', place], { env });
    expect(stdout + stderr).toContain('The package matches commit');
  }
});
