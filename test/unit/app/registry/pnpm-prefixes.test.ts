import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tare } from '../../../fixtures/cli';
import { demoRegistry } from '../../../fixtures/published';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';
import { branchOf } from '../../../fixtures/upgrades';

afterAll(stopServers);

const lock = (version) => ({
  'pnpm-lock.yaml': `lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      demo:\n        specifier: work:^1\n        version: work:${version}\npackages:\n  demo@work:${version}:\n    resolution: {}\nsnapshots:\n  demo@work:${version}: {}\n`,
});

async function scene() {
  const [usual, { registry: own }] = [await startRegistry(), await demoRegistry()];
  const declared = { 'pnpm-workspace.yaml': `registries:\n  ${own.env.npm_config_registry}:\n    prefix: work\n` };
  async function rowIn(cwd, ...args) {
    const env = { ...usual.env, TARE_HOME: scratchFolder() };
    const { stdout } = await tare(['upgrades', '--base', 'main', '--json', ...args], { cwd, env });
    expect(usual.requests).toEqual([]);
    return JSON.parse(stdout).upgrades.find(({ name }) => name === 'demo');
  }
  return { own, declared, rowIn };
}

test('a version with a prefix is fetched from the registry of that prefix, and from no other', async () => {
  const { declared, rowIn } = await scene();
  expect(await rowIn(branchOf({ ...declared, ...lock('1.0.0') }, lock('1.1.0')))).toMatchObject({
    old: '1.0.0',
    new: '1.1.0',
    direct: true,
    findings: [],
    totals: { files: 2 },
  });
  expect((await rowIn(branchOf(lock('1.0.0'), lock('1.1.0')))).error).toContain(
    'the prefix "work:", which is not a configured',
  );
});

test('a prefix that only the branch declares waits for consent', async () => {
  const { own, declared, rowIn } = await scene();
  const cwd = branchOf({ 'package.json': '{}' }, { ...declared, ...lock('1.1.0') });
  expect((await rowIn(cwd)).findings).toContainEqual(
    expect.objectContaining({ rule: 'new-source', message: expect.stringContaining(own.origin) }),
  );
  expect(own.requests).toEqual([]);
  expect(await rowIn(cwd, '--allow-source', own.env.npm_config_registry)).toMatchObject({
    error: null,
    totals: { files: 2 },
  });
});

test("pnpm's global files outrank the user's .npmrc in a branch's queue too", async () => {
  const [usual, { registry: own }] = [await startRegistry(), await demoRegistry()];
  const home = folderOf({
    '.npmrc': `registry=${usual.env.npm_config_registry}`,
    'auth.ini': `registry=${own.env.npm_config_registry}`,
  });
  const plain = (version) => ({ 'pnpm-lock.yaml': lock(version)['pnpm-lock.yaml'].replaceAll('work:', '') });
  const env = { npm_config_registry: undefined, npm_config_userconfig: join(home, '.npmrc'), PNPM_CONFIG_HOME: home };
  const { code } = await tare(['upgrades', '--base', 'main'], { cwd: branchOf(plain('1.0.0'), plain('1.1.0')), env });
  expect([code, usual.requests]).toEqual([0, []]);
});
