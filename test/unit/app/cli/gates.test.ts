import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { CLI, NODE, tare } from '../../../fixtures/cli';
import { demoRegistry } from '../../../fixtures/published';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';

afterAll(stopServers);

test('the exit code does not depend on who reads the patch', async () => {
  const hooked = npmPackage('demo', '2.0.0', { 'a.txt': 'line\n'.repeat(99_999) }, { scripts: { postinstall: 'x' } });
  const child = spawn(NODE, [CLI, 'diff', npmPackage('demo', '1.0.0'), hooked, '--patch', '--fail-on', 'high']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await once(child, 'exit')).toEqual([1, null]);
});

test('a gate is a list, and a word that is none is refused', async () => {
  const sides = [npmPackage('demo', '1.0.0'), npmPackage('demo', '2.0.0', {}, { scripts: { postinstall: 'x' } })];
  expect(await tare(['diff', ...sides, '--fail-on', 'medium, high'])).toMatchObject({ code: 1 });
  expect(await tare(['diff', ...sides, '--fail-on', 'high,hgih'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Allowed choices are high, medium, low'),
  });
});

test('with a gate, the summary names the checks that were not made', async () => {
  const { diff } = await demoRegistry();
  expect(await diff(['npm:demo@1.0.0', '@1.1.0', '--fail-on', 'high'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^not checked: .*publisher/m),
  });
});

test('both commands honour "offline" in the settings', async () => {
  const { registry } = await demoRegistry();
  const env = { ...registry.env, TARE_HOME: folderOf({ 'settings.json': '{"offline":true}' }) };
  const locks = [saved('old', 'demo==1.0.0'), saved('new', 'demo==1.1.0')];
  for (const args of [
    ['diff', 'npm:demo@1.0.0', '@1.1.0'],
    ['upgrades', ...locks],
  ])
    expect(await tare(args, { env })).toMatchObject({ code: 2, stderr: expect.stringContaining('offline') });
  expect(registry.requests).toEqual([]);
});

test("a requirements file's own index is asked if the old side names it, or once it is allowed", async () => {
  const { registry: own } = await demoRegistry({ authorization: `Basic ${btoa('me:secret')}` });
  const usual = await startRegistry();
  const index = `--index-url ${own.env.PIP_INDEX_URL.replace('//', '//me:${PASS}@')}\n`;
  const env = { ...usual.env, PASS: 'secret', TARE_HOME: scratchFolder() };
  const run = (before, ...options) =>
    tare(['upgrades', saved('old', before), saved('new', `${index}demo==1.1.0`), '--fail-on', 'high', ...options], {
      env,
    });
  expect(await run('')).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-source') });
  expect(own.requests).toEqual([]);
  expect(await run('', '--allow-source', own.env.PIP_INDEX_URL)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^tare: .* added: high: Only the new side.*\n$/),
  });
  expect(await run(`${index}demo==1.0.0`)).toMatchObject({ code: 0, stdout: expect.stringContaining('running line') });
  expect(usual.requests).toEqual([]);
});
