import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { openEngine } from '../../../../app/jobs/engine';
import { figuresOf } from '../../../../app/jobs/queue/analyse';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { gem } from '../../../fixtures/ecosystems';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { saved, scratchFolder } from '../../../fixtures/scratch';
import { packageLock } from '../../../fixtures/upgrades';

const fault = vi.hoisted(() => ({
  in: null,
  around: (check, name) => async (original) => {
    const module = await original();
    const failing = (...args) =>
      fault.in === check ? Promise.reject(new Error('a planted fault')) : module[name](...args);
    return { ...module, [name]: failing };
  },
}));
vi.mock('../../../../app/checks/findings', (original) => fault.around('findings', 'findingsOf')(original));
vi.mock('../../../../app/checks/folds', (original) => fault.around('folds', 'foldingOf')(original));
vi.mock('../../../../app/checks/roles', (original) => fault.around('roles', 'rolesOf')(original));
vi.mock('../../../../app/checks/api', (original) => fault.around('api', 'apiOf')(original));
vi.mock('../../../../app/checks/manifest/contents', (original) => fault.around('contents', 'contentsOf')(original));
// The rows are compared on this thread, where the fault is.
vi.mock('../../../../app/jobs/queue/threads', () => ({
  startThreads:
    () =>
    async (_, ...args) => {
      const { value } = await figuresOf(...args);
      return { ...value, places: new Map(value.places) };
    },
}));

afterAll(stopServers);
afterEach(() => void (fault.in = null));

const registry = await startRegistry();
const VERSIONS = ['1.0.0', '1.0.1'];
for (const version of VERSIONS)
  registry.publish(npmPackage('demo', version, { 'index.js': `exports.a = ${version.at(-1)};\n` }), 'demo', version);
const SIDES = ['npm:demo@1.0.0', '@1.0.1'];
const lockfiles = VERSIONS.map((version) => saved('package-lock.json', packageLock([['demo', version]])));

async function printed(job) {
  let text = '';
  return { ...(await job((format) => ({ format, write: (chunk) => void (text += Buffer.from(chunk)) }))), text };
}

test.each([
  ['findings', ['low', 'high']],
  ['api', ['breaking']],
  ['folds', []],
  ['roles', []],
  ['contents', []],
])('a failure of the %s check shows in every format and row, and fails the gates %j', async (name, needing) => {
  fault.in = name;
  const notices = [];
  const engine = openEngine({
    home: scratchFolder(),
    env: { ...process.env, ...registry.env },
    onNotice: (each) => notices.push(each),
  });
  const failed = expect.arrayContaining([
    { name, status: 'failed', reason: expect.stringContaining('a planted fault') },
  ]);
  expect((await engine.diff(...SIDES)).checks).toEqual(failed);
  expect((await engine.log(...SIDES)).releases[0].checks).toEqual(failed);
  expect((await engine.upgrades({ lockfiles })).upgrades[0].checks).toEqual(failed);

  const { print } = engine;
  const texts = await Promise.all([
    ...['markdown', 'html'].map((format) => printed((as) => print.diff(...SIDES, {}, as(format)))),
    printed((as) => print.diff(...SIDES, { failOn: ['high'] }, as('stat'))),
    printed((as) => print.log(...SIDES, {}, as('text'))),
    ...['text', 'markdown'].map((format) => printed((as) => print.upgrades({ lockfiles }, as(format)))),
  ]);
  for (const { text } of texts) expect(text).toContain('a planted fault');
  await printed((as) => print.diff(...SIDES, { failOn: ['high'] }, as('patch')));
  expect(notices.join()).toContain('a planted fault');

  for (const gate of ['low', 'high', 'breaking']) {
    const options = { failOn: [gate] };
    for (const { failures } of [await engine.diff(...SIDES, options), await engine.upgrades({ lockfiles, ...options })])
      expect(
        failures.some((each) => each.includes(`The ${name} check failed`)),
        gate,
      ).toBe(needing.includes(gate));
  }
});

test('a check that is not offered or not asked for is named, and fails nothing', async () => {
  const sides = VERSIONS.map((version) => gem(version, { 'lib/a.rb': `A = ${version.at(-1)}\n` }));
  const { code, stdout } = await tare(['diff', ...sides, '--json', '--fail-on', 'low,breaking']);
  const statuses = Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status]));
  expect(statuses).toMatchObject({ findings: 'done', api: 'not-offered', origin: 'not-asked', impact: 'not-asked' });
  expect(code).toBe(0);
});
