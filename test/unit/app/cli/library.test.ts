// The built package, as another program imports it.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { PROJECT_ROOT, builtPath } from '../../../../app/platform/paths';
import { NODE, tare } from '../../../fixtures/cli';
import { stopServers } from '../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';
import { branchOf, upgradeScene } from '../../../fixtures/upgrades';

afterAll(stopServers);

const { registry, before, after } = await upgradeScene();
const program = scratchFolder();
mkdirSync(join(program, 'node_modules'));
symlinkSync(PROJECT_ROOT, join(program, 'node_modules/tare'));

async function run(code, values = {}) {
  const script = `const given = ${JSON.stringify(values)};\nconsole.log(JSON.stringify(await (async () => {${code}})()));`;
  const { stdout } = await promisify(execFile)(NODE, ['--input-type=module', '-e', script], { cwd: program });
  return JSON.parse(stdout);
}
const IMPORT = "const { openTare } = await import('tare');";

test('it gives what the command line prints, from its own folders, and changes nothing in the process', async () => {
  const sides = ['one();', "require('child_process').exec('x');"].map((code) => folderOf({ 'a.js': code }));
  const [cwd, names] = [dirname(sides[0]), sides.map((side) => basename(side))];
  const { report, states } = await run(
    `const v8 = await import('node:v8');
    const state = () => [process.eventNames().map(String), String(process.emit), v8.cachedDataVersionTag(), process.cwd(), { ...process.env }];
    const states = [state()];
    ${IMPORT}
    states.push(state());
    return { states, report: await openTare({ cwd: given.cwd }).diff(...given.names, { failOn: ['low'] }) };`,
    { cwd, names },
  );
  expect(states[1]).toEqual(states[0]);
  const { differs, failures, errors, ...json } = report;
  expect(json).toEqual(JSON.parse((await tare(['diff', ...names, '--json'], { cwd })).stdout));
  expect([differs, failures, errors]).toEqual([true, [expect.stringContaining('a.js')], []]);
});

test('two engines keep their data and their registries apart', async () => {
  const homes = [scratchFolder(), scratchFolder()];
  const project = branchOf({ 'package-lock.json': before }, { 'package-lock.json': after });
  const [queue, refusal] = await run(
    `${IMPORT}
    const [first, second] = [given.env, {}].map((env, at) => openTare({ home: given.homes[at], env: { ...process.env, ...env } }));
    return Promise.all([
      first.upgrades({ base: 'main', project: given.project, failOn: ['high'] }),
      second.diff('npm:plain@1.0.0', '@1.1.0').catch((error) => error.message),
    ]);`,
    { homes, project, env: registry.env },
  );
  expect(queue).toMatchObject({ errors: [], failures: [expect.stringContaining('hooked')], upgrades: { length: 5 } });
  expect(refusal).toEqual(expect.any(String));
  expect(homes.map((home) => existsSync(join(home, 'cache/v1/content')))).toEqual([true, false]);
});

test('closing it cancels a job that waits for a registry', async () => {
  registry.intercept = () => true;
  const message = await run(
    `${IMPORT}
    const engine = openTare({ home: given.home, env: { ...process.env, ...given.env } });
    setTimeout(engine.close, 1500);
    return engine.log('npm:plain@1.0.0', 'npm:plain@1.1.0').catch((error) => error.message);`,
    { home: scratchFolder(), env: registry.env },
  );
  expect(message).toBe('Tare was closed.');
  registry.intercept = undefined;
});

test('its types need no other package, and refuse a wrong option', async () => {
  await promisify(execFile)(NODE, ['--import', 'tsx', 'build/build.ts', '--if-stale', '--types'], {
    cwd: PROJECT_ROOT,
  });
  const folder = folderOf({ 'package.json': '{ "type": "module" }' });
  cpSync(join(PROJECT_ROOT, 'package.json'), join(folder, 'node_modules/tare/package.json'));
  cpSync(builtPath('node/index.d.cts'), join(folder, 'node_modules/tare/dist/node/index.d.cts'));
  writeFileSync(
    join(folder, 'use.ts'),
    `import { openTare } from 'tare';
    const { findings, checks } = await openTare().diff('a', 'b', { failOn: ['high'] });
    export const level: 'high' | 'medium' | 'low' = findings[0]!.level, status: string = checks[0]!.status;
    // @ts-expect-error
    await openTare().diff('a', 'b', { failOn: ['unreviewed'] });`,
  );
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts'];
  const compiler = join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await promisify(execFile)(NODE, [compiler, ...options], { cwd: folder }).catch((error) => error);
  expect(stdout).toBe('');
});
