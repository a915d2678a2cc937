import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { advisoriesOfUpgrade, openAdvisories } from '../../../../app/advisories';
import { defaultDownload } from '../../../../app/ecosystems/defaults';
import { withAdvisories } from '../../../../app/model/advisories';
import { recordQueue, reopenQueue } from '../../../../app/platform/store/queues';
import { within } from '../../../../app/platform/system/surroundings';
import { osvFolder, osvRecord, startOsv } from '../../../fixtures/advisories';
import { zip } from '../../../fixtures/archives';
import { queueRow } from '../../../fixtures/queue-rows';
import { stopServers } from '../../../fixtures/registry-server';
import { scratchFolder } from '../../../fixtures/scratch';

afterAll(stopServers);

const local = (name, ecosystem = 'npm') => ({ ecosystem, name, registry: null });
const idsAt = ({ affecting }, version) => affecting.get(version).map(({ id }) => id);
const inFolder = (records, others) => openAdvisories({ from: osvFolder(records, others) }, {});

test.each([
  ['npm', 'npm', 'introduced 1.2, fixed 1.10.0', ['1.2.0', '1.9.0', '1.10.0-rc.1'], ['1.2.0-rc.1', '1.10.0']],
  ['npm', 'npm', 'fixed 3.1.0, introduced 3.0.0, fixed 2.0.0, introduced 0', ['0.0.0-a', '3.0.5'], ['2.5.0', '4.0.0']],
  ['npm', 'npm', 'introduced 1.0.0, last_affected 1.0.0', ['1.0.0'], ['0.9.0', '1.0.1']],
  ['npm', 'npm', 'introduced 0, limit 2.0.0', ['1.9.9'], ['2.0.0']],
  [
    'go',
    'Go',
    'introduced 0, fixed 2.0.1+incompatible',
    ['v0.0.0-20200101000000-abcdef123456', 'v2.0.0+incompatible'],
    ['v2.0.1+incompatible'],
  ],
  ['cargo', 'crates.io', 'introduced 0.0.0-0, fixed 0.6.14', ['0.6.9'], ['0.6.14+build']],
  ['pypi', 'PyPI', 'introduced 2.0, last_affected 2.5.1', ['2.0.0', '2.5.1+cpu'], ['2.0rc1', '2.5.1.post1', '1!1.0']],
  ['maven', 'Maven', 'introduced 2.0-beta9, fixed 2.15.0', ['2.0-rc1', '2.14.1'], ['2.0-alpha1', '2.15.0.Final']],
  ['gem', 'RubyGems', 'introduced 7.0.0, fixed 7.0.4.1', ['7.0.4'], ['7.0.0.rc1', '7.0.4.1']],
])('%s orders the versions of a range by its own rule: %s %s', async (id, ecosystem, events, inside, outside) => {
  const known = await inFolder([osvRecord('A-1', 'p', events, { ecosystem })])(local('p', id), [...inside, ...outside]);
  expect([...inside, ...outside].filter((version) => idsAt(known, version).length > 0)).toEqual(inside);
});

test('a listed version counts in any spelling, of a name in any spelling, and a range is no version', async () => {
  const of = inFolder([osvRecord('A-1', 'Some_Name', '', { ecosystem: 'PyPI', affected: { versions: ['1.0'] } })]);
  const known = await of(local('some-name', 'pypi'), ['1.0.0', '1.0.1']);
  expect([idsAt(known, '1.0.0'), idsAt(known, '1.0.1')]).toEqual([['A-1'], []]);
  expect(await of(local('some-name', 'pypi'), ['>=1'])).toMatchObject({
    affecting: null,
    check: { status: 'not-offered' },
  });
  expect((await of(local('some-name'), ['1.0.0'])).check).toMatchObject({
    status: 'partial',
    reason: expect.stringContaining('no record for npm'),
  });
});

test('an upgrade fixes, introduces and leaves open, and records with one alias are one', async () => {
  const vector = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N';
  const of = inFolder([
    osvRecord('GHSA-a', 'p', 'introduced 0, fixed 1.0.5, introduced 2.0.0, fixed 2.0.3', {
      aliases: ['CVE-1'],
      database_specific: { severity: 'CRITICAL' },
    }),
    osvRecord('X-1', 'p', 'introduced 0, fixed 1.0.5', { aliases: ['CVE-1'] }),
    osvRecord('X-2', 'p', 'introduced 0, fixed 3.0.0', {
      aliases: ['X-3'],
      related: ['CVE-1'],
      severity: [{ score: vector }],
    }),
    osvRecord('X-3', 'p', 'introduced 0, fixed 3.1.0'),
    osvRecord('X-4', 'p', 'introduced 2.0.0'),
    osvRecord('X-5', 'p', 'introduced 0', { withdrawn: '2025-01-01T00:00:00Z' }),
  ]);
  const { advisories } = await advisoriesOfUpgrade(of, {
    old: { ...local('p'), version: '1.0.0' },
    new: { ...local('p'), version: '2.1.0' },
  });
  expect(
    advisories.map(({ status, id, aliases, fixedIn, severity }) => [status, id, aliases, fixedIn, severity]),
  ).toEqual([
    ['introduced', 'X-4', [], null, null],
    ['fixed', 'GHSA-a', ['CVE-1', 'X-1'], '2.0.3', 'critical'],
    ['open', 'X-2', ['X-3'], '3.1.0', 'medium'],
  ]);
});

test('a folder holds files as people save them, and a damaged record is named and costs only itself', async () => {
  const text = (id, name = 'p') => JSON.stringify(osvRecord(id, name, 'introduced 0'));
  const folder = osvFolder([], {
    'bom.json': `\ufeff${text('A-1')}`,
    'wide.json': Buffer.from(`\ufeff${text('A-2')}`, 'utf16le'),
    'npm/all.zip': zip({ 'A-3.json': text('A-3'), 'cut.json': text('A-9', 'other').slice(0, -9) }),
    'A-4.yaml': 'id: A-4\r\naffected:\r\n- package: {ecosystem: npm, name: p}\r\n  versions: [1.0.0]\r\n',
    'package.json': '{}',
  });
  const of = openAdvisories({ from: folder }, {});
  const known = await of(local('p'), ['1.0.0']);
  expect(idsAt(known, '1.0.0').toSorted()).toEqual(['A-1', 'A-2', 'A-3', 'A-4']);
  expect(known.check).toMatchObject({
    status: 'done',
    reason: expect.stringContaining('1 damaged record was left out: cut.json'),
  });
  expect((await of(local('other'), ['1.0.0'])).check.status).toBe('partial');

  writeFileSync(join(folder, 'bom.json'), text('A-1', 'q'));
  expect(idsAt(await openAdvisories({ from: folder }, {})(local('q'), ['1.0.0']), '1.0.0')).toEqual(['A-1']);
  expect((await openAdvisories({ from: scratchFolder() }, {})(local('q'), ['1.0.0'])).check.status).toBe('failed');
});

/** The public registry is only named. No test asks it, since each says where its package came from. */
const PUBLIC = new URL('/', defaultDownload('pkg:npm/any@1.0.0')).href;
const fromPublic = (name) => ({ ecosystem: 'npm', name, registry: PUBLIC });
const jobIn = (home, work, options = {}) =>
  within({ env: { ...process.env, TARE_HOME: home, npm_config_registry: PUBLIC }, cwd: home }, () =>
    work(openAdvisories({ from: null }, options)),
  );

test('the API is asked in one batch, through its pages and a 429, and its answers serve offline', async () => {
  const records = ['A-1', 'A-2', 'A-3'].map((id) => osvRecord(id, 'p', 'introduced 0, fixed 2.0.0'));
  const osv = await startOsv(records, 2);
  osv.intercept = ({ response }) => (
    (osv.intercept = undefined),
    response.writeHead(429, { 'retry-after': '0' }).end()
  );
  const home = osv.home();
  const ask = (of) => Promise.all(['p', 'q', 'r'].map((name) => of(fromPublic(name), ['1.0.0'])));
  const [p, q] = await jobIn(home, ask);
  expect([idsAt(p, '1.0.0'), idsAt(q, '1.0.0'), p.check.status]).toEqual([['A-1', 'A-2', 'A-3'], [], 'done']);
  expect(p.affecting.get('1.0.0')[0].byNameAlone).toBe(false);
  expect(osv.requests.filter(({ path }) => path.endsWith('querybatch'))).toHaveLength(3);

  const sent = osv.requests.length;
  const [offline] = await jobIn(home, ask, { offline: true });
  expect([idsAt(offline, '1.0.0').length, osv.requests.length]).toEqual([3, sent]);
  expect(offline.check.reason).toContain(new Date().toISOString().slice(0, 10));
  osv.intercept = ({ response }) => response.end('{"results":[]}');
  expect((await jobIn(home, ask))[0].check).toMatchObject({
    status: 'partial',
    reason: expect.stringContaining('did not answer as'),
  });
  expect((await jobIn(osv.home(), ask))[0]).toMatchObject({ affecting: null, check: { status: 'failed' } });
});

test('a name from anywhere but the public registry is matched here, and never sent', async () => {
  const osv = await startOsv([osvRecord('A-1', 'secret', 'introduced 0')]);
  for (const registry of [null, 'http://127.0.0.1:1/']) {
    const known = await jobIn(osv.home(), (of) => of({ ecosystem: 'npm', name: 'secret', registry }, ['1.0.0']));
    expect(known.affecting.get('1.0.0')).toMatchObject([{ id: 'A-1', byNameAlone: true }]);
  }
  expect(osv.requests.map(({ path }) => path)).toEqual(['/npm/all.zip', '/npm/all.zip']);
});

test('the database survives a cut download, and is kept up to date in steps', async () => {
  const records = [osvRecord('A-1', 'p', 'introduced 0'), osvRecord('A-2', 'p', 'introduced 0')];
  const osv = await startOsv(records);
  const home = osv.home();
  const ask = (options) => jobIn(home, (of) => of(local('p'), ['1.0.0']), options);
  expect((await ask({ offline: true })).check).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('offline'),
  });
  osv.intercept = ({ response, bytes }) => {
    osv.intercept = undefined;
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 99), () => response.destroy());
    return true;
  };
  expect(idsAt(await ask(), '1.0.0')).toEqual(['A-1', 'A-2']);

  const modified = '2025-06-01T00:00:00Z';
  records.push(osvRecord('A-3', 'p', 'introduced 0', { modified }));
  Object.assign(records[0], { modified, withdrawn: modified });
  osv.requests.length = 0;
  for (const options of [{}, {}, { offline: true }]) expect(idsAt(await ask(options), '1.0.0')).toEqual(['A-2', 'A-3']);
  const list = '/npm/modified_id.csv';
  expect(osv.requests.map(({ path }) => path).toSorted()).toEqual(['/npm/A-1.json', '/npm/A-3.json', list, list]);

  await osv.stop();
  const stale = await ask();
  expect([idsAt(stale, '1.0.0'), stale.check.status]).toEqual([['A-2', 'A-3'], 'partial']);
});

test('a queue is stored without its advisories, their check and their findings', async () => {
  const sides = { old: null, new: { ...local('p'), version: '1.0.0' } };
  const found = await advisoriesOfUpgrade(inFolder([osvRecord('MAL-1', 'p', 'introduced 0')]), sides);
  const upgrade = withAdvisories(queueRow(0, { lockfile: 'lock' }), found);
  expect(upgrade.findings).toMatchObject([{ rule: 'malware', level: 'high' }]);
  const rows = [{ upgrade, requests: null, sides: null, keys: { old: 'a', new: 'b' } }];
  const entry = recordQueue({
    title: { name: null, old: 'a', new: 'b' },
    rows,
    problems: [],
    lockfiles: [],
    unread: [],
  });
  expect(reopenQueue(entry).rows[0].upgrade).toMatchObject({ advisories: null, findings: [], checks: [] });
});
