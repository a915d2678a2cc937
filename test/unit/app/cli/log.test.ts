import { afterEach, expect, test } from 'vitest';
import { wheel } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { repositoryOf } from '../../../fixtures/git-repository';
import { stopServers } from '../../../fixtures/registry-server';
import { filesOfRelease, historyRegistry } from '../../../fixtures/release-history';
import { scratchFolder } from '../../../fixtures/scratch';

afterEach(stopServers);

async function logging() {
  const history = await historyRegistry();
  const env = { ...history.registry.env, TARE_HOME: scratchFolder() };
  const log = (...args) => tare(['log', ...args], { env });
  const rows = async (...args) => JSON.parse((await log('--json', ...args)).stdout).releases;
  return { ...history, log, rows };
}
const versionsOf = (rows) => rows.map(({ version }) => version);

test('each release has its figures, and one that cannot be fetched costs only its own row', async () => {
  const { log, rows, refuse } = await logging();
  refuse('1.10.0');
  expect(await rows('npm:demo@1.8.0', '@1.11.0')).toMatchObject([
    {
      version: '1.9.0',
      published: '2024-03-05T12:00:00Z',
      publisher: 'releaser',
      breaking: 1,
      totals: { roles: { runs: 1 } },
    },
    { version: '1.10.0', totals: null, error: expect.stringContaining('404') },
    { version: '1.11.0', since: '1.9.0', breaking: 0, findings: [{ rule: 'install-script' }] },
  ]);
  expect((await log('npm:demo@1.8.0', '@1.11.0')).stdout).toMatch(
    /^1\.9\.0 .*1 running line, 1 breaking.*\n1\.10\.0 .*could not be read.*\n1\.11\.0 .*\(since 1\.9\.0\)/,
  );
});

test('-S and paths choose the releases that git would', async () => {
  const { rows } = await logging();
  const repository = repositoryOf(filesOfRelease(0), '1.0.0');
  for (let minor = 1; minor <= 6; minor++) repository.commit(filesOfRelease(minor), `1.${minor}.0`);
  for (const filter of [
    ['-S', 'guard('],
    ['--', 'index.js'],
    ['-S', 'guard(', '--', ':!index.js'],
  ]) {
    const tags = repository.git('log', '--reverse', '--format=%D', '1.0.0..', ...filter).match(/1\.\d+\.0/g) ?? [];
    expect(versionsOf(await rows('npm:demo@1.0.0', '@1.6.0', ...filter)), filter.join(' ')).toEqual(tags);
  }
});

test('prereleases are asked for, a yanked release is marked, and a range that is none is refused', async () => {
  const { registry, log, rows } = await logging();
  expect((await log('npm:demo@1.4.0', '@1.5.0')).stderr).toContain('--prereleases would add 1 prerelease');
  expect(versionsOf(await rows('npm:demo@1.4.0', '@1.5.0', '--prereleases'))).toEqual(['1.5.0-rc.1', '1.5.0']);
  for (const version of ['1.0', '1.1', '1.2'])
    registry.publish(wheel('py', version), 'py', version, version === '1.1' ? { yanked: 'broken' } : {});
  expect((await rows('pypi:py@1.0', '@1.2')).map(({ yanked }) => yanked)).toEqual(['broken', null]);
  expect(await log('npm:demo@1.5.0', '@1.4.0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('swap them'),
  });
  expect((await log('npm:demo@1.5.0', 'pypi:py@1.0')).stderr).toContain('published versions of one package');
});
