import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { osvFolder, osvRecord, startOsv } from '../../../fixtures/advisories';
import { tare } from '../../../fixtures/cli';
import { stopServers } from '../../../fixtures/registry-server';
import { branchOf, upgradeScene } from '../../../fixtures/upgrades';

afterAll(stopServers);

const { registry, before, after } = await upgradeScene();
const records = [
  osvRecord('A-1', 'plain', 'introduced 0, fixed 1.1.0'),
  osvRecord('A-2', 'plain', 'introduced 1.1.0, fixed 1.2.0', { summary: '<img src=x> \x1b[2J @all' }),
  osvRecord('A-3', 'gone', 'introduced 0'),
  osvRecord('MAL-1', 'typed', 'introduced 0'),
];
const osv = await startOsv(records);
const env = { ...registry.env, TARE_HOME: osv.home() };
const PLAIN = ['diff', 'npm:plain@1.0.0', '@1.1.0'];
const branch = () => branchOf({ 'package-lock.json': before }, { 'package-lock.json': after });

test('nothing is asked before the user agrees, and the setting agrees for the command line too', async () => {
  const [diff, queue] = await Promise.all([
    tare([...PLAIN, '--json'], { env }),
    tare(['upgrades', '--base', 'main'], { env, cwd: branch() }),
  ]);
  expect(JSON.parse(diff.stdout).advisories).toBeNull();
  expect(JSON.parse(diff.stdout).checks).toContainEqual(
    expect.objectContaining({ name: 'advisories', status: 'not-asked' }),
  );
  expect(queue.stdout).toContain('Advisories were not checked.');
  expect(osv.requests).toEqual([]);

  const { stdout } = await tare(PLAIN, { env: { ...env, TARE_HOME: osv.home({ advisories: true }) } });
  expect(stdout).toContain(
    'It introduces 1 advisory and fixes 1.\nintroduced: A-2 (fixed in 1.2.0): <img src=x> <U+001B>[2J',
  );
  expect(stdout).toContain('a private package may only share the name');
  expect(osv.requests.map(({ path }) => path)).toEqual(['/npm/all.zip']);
});

test("a record's text stays text, and the gate fails on what is introduced or could not be looked up", async () => {
  const from = ['--advisories-from', osvFolder(records), '--fail-on', 'vulnerable'];
  const [html, failed, missing] = await Promise.all([
    tare([...PLAIN, ...from, '--html'], { env }),
    tare([...PLAIN, '--fail-on', 'vulnerable', '--advisories-from', registry.origin], { env }),
    tare([...PLAIN, '--advisories-from', 'no-such-folder'], { env }),
  ]);
  expect(html).toMatchObject({ code: 1, stderr: expect.stringContaining('introduced: A-2') });
  expect(html.stdout).toContain('A-1');
  expect(html.stdout).not.toContain('<img');
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('The advisories check failed') });
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining('no-such-folder') });
});

test('each row has its advisories, and an approval accepts those that it has seen', async () => {
  const cwd = branch();
  const run = (folder, ...options) =>
    tare(['upgrades', '--base', 'main', '--advisories-from', folder, '--fail-on', 'vulnerable', ...options], {
      env,
      cwd,
    });
  const first = await run(osvFolder(records), '--json');
  const rows = Object.fromEntries(JSON.parse(first.stdout).upgrades.map((row) => [row.name, row]));
  const statuses = (name) => rows[name].advisories.map(({ id, status }) => `${id} ${status}`);
  expect(['plain', 'gone', 'typed', 'fresh'].map(statuses)).toEqual([
    ['A-2 introduced', 'A-1 fixed'],
    ['A-3 fixed'],
    ['MAL-1 open'],
    [],
  ]);
  expect(rows.typed.findings[0]).toMatchObject({ rule: 'malware', level: 'high' });
  expect([first.code, first.stderr.match(/(?<=: )(?:A-\d|MAL-1)/g).toSorted()]).toEqual([1, ['A-2', 'MAL-1']]);

  const reviews = ['--reviews', 'tare-reviews.toml'];
  expect((await run(osvFolder(records), ...reviews, '--approve', 'plain', '--approve', 'typed')).code).toBe(0);
  expect(readFileSync(join(cwd, 'tare-reviews.toml'), 'utf8')).toContain('{ rule = "advisory", code = "A-2" }');
  const later = await run(
    osvFolder([...records, osvRecord('A-5', 'plain', 'introduced 1.1.0')]),
    ...reviews,
    '--markdown',
  );
  expect([later.code, later.stderr.match(/(?<=: )(?:A-\d|MAL-1)/g)]).toEqual([1, ['A-5']]);
  expect(later.stdout).toContain('introduced, accepted');
});
