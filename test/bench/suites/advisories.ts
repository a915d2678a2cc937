// Which versions are affected, with osv-scanner on the same records as the oracle, and what a look-up adds to a queue.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { openAdvisories } from '../../../app/advisories';
import { OSV_ECOSYSTEMS } from '../../../app/advisories/record';
import { osvRecord } from '../../fixtures/advisories';
import { zip } from '../../fixtures/archives';
import { folderOf, saved } from '../../fixtures/scratch';
import { goRecords, npmRecords, pypiRecords, rustRecords } from '../advisory-data';
import { check, race, rounded, timed } from '../measure';
import { cloneOf, git } from '../repositories';
import { CLI, NODE } from '../../fixtures/cli';

/** No real record of these two can be cloned, so each pair of these versions is the range of one. */
const VERSIONS = {
  maven:
    '1.0 1.0.1 2.0-alpha1 2.0-beta9 2.0-rc1 2.0 2.9.10.8 2.15.0 4.1.68.Final 5.3.18 5.2.20.RELEASE 9.4.41.v20210516 10.0.0-M1 31.1-jre',
  gem: '0.9 1.13.10 2.2.6.4 2.2.10 3.0.0.beta1 3.0.0.rc1 3.0.0 6.1.7.3 7.0.0.alpha2 7.0.4 7.0.4.1',
};
function recordsOver(id, name) {
  const versions = VERSIONS[id].split(' ').toSorted((a, b) => parseInt(a) - parseInt(b));
  return versions.flatMap((from, at) =>
    versions
      .filter((to) => parseInt(to) > parseInt(from))
      .map((to, step) =>
        osvRecord(`X-${at}-${step}`, name, `introduced ${from}, ${step % 2 ? 'fixed' : 'last_affected'} ${to}`, {
          ecosystem: OSV_ECOSYSTEMS[id],
        }),
      ),
  );
}

/** Where a record has a range of commits too, osv-scanner 2.2.2 can miss a version that is in its range of versions. */
function withoutCommits(record) {
  for (const each of record.affected ?? []) each.ranges = each.ranges?.filter(({ type }) => type !== 'GIT');
  return record;
}

const RECORDS = {
  go: goRecords(),
  pypi: pypiRecords().map(withoutCommits),
  cargo: rustRecords(),
  npm: npmRecords(),
  maven: recordsOver('maven', 'org.example:demo'),
  gem: recordsOver('gem', 'demo'),
};
const zipOf = (records) => zip(Object.fromEntries(records.map((each) => [`${each.id}.json`, JSON.stringify(each)])));
const cache = folderOf(
  Object.fromEntries(
    Object.entries(RECORDS).map(([id, records]) => [`osv-scanner/${OSV_ECOSYSTEMS[id]}/all.zip`, zipOf(records)]),
  ),
);
const folder = join(cache, 'osv-scanner');
const advisoriesOf = openAdvisories({ from: folder }, { offline: true });

async function compare(label, ecosystem, lockfile) {
  const args = ['scan', '--offline', '--no-resolve', '--all-packages', '--format=json', '--lockfile', lockfile];
  const env = { ...process.env, OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: cache };
  const { stdout, stderr, error } = spawnSync('osv-scanner', args, { env, encoding: 'utf8', maxBuffer: 2 ** 29 });
  if (!stdout) throw new Error(`osv-scanner failed: ${error ?? stderr}`);
  const packages = JSON.parse(stdout).results.flatMap((result) => result.packages);
  let [matches, unread] = [0, 0];
  const wrong = [];
  for (const {
    package: { name, version },
    groups = [],
  } of packages) {
    const own = (await advisoriesOf({ ecosystem, name, registry: null }, [version])).affecting?.get(version);
    const agrees = own?.length === groups.length && groups.every(({ ids }) => own.some(({ id }) => ids.includes(id)));
    matches += groups.length;
    if (!own) unread++;
    else if (!agrees) wrong.push(`${name} ${version}`);
  }
  const rest = `${unread > 0 ? `; ${unread} are no versions to Tare` : ''}${wrong.length > 0 ? `: ${wrong.slice(0, 8).join(', ')}` : ''}`;
  check(
    matches > 0 && wrong.length === 0,
    `${label}: ${wrong.length} of ${packages.length} versions, with ${matches} advisories, differ${rest}`,
  );
}

const fileAt = (repository, place) => git(cloneOf(repository), 'show', place);
const helm = ['v3.8.0', 'v3.19.0'].map((tag) => saved('go.mod', fileAt('helm/helm', `${tag}:go.mod`)));
await compare("helm 3.8's go.mod", 'go', helm[0]);
await compare(
  "aiohttp 3.8's constraints",
  'pypi',
  saved('requirements.txt', fileAt('aio-libs/aiohttp', 'v3.8.1:requirements/constraints.txt')),
);
await compare(
  "rollup 4.0's Cargo.lock",
  'cargo',
  saved('Cargo.lock', fileAt('rollup/rollup', 'v4.0.0:rust/Cargo.lock')),
);

for (const [id, records] of Object.entries(RECORDS)) {
  const bounds = records.flatMap(({ affected = [] }) =>
    affected.flatMap(({ package: { name, ecosystem }, ranges = [] }) =>
      ranges
        .flatMap(({ type, events }) =>
          type === 'GIT' || name.startsWith('tensorflow') ? [] : events.flatMap(Object.values),
        )
        .flatMap((version) => (version === '0' ? [] : JSON.stringify({ package: { name, version, ecosystem } }))),
    ),
  );
  const list = saved('bounds.json', `{"results":[{"packages":[${[...new Set(bounds)].join()}]}]}`);
  await compare(`the bounds of ${records.length} ${id} records`, id, `osv-scanner:${list}`);
}

// Offline, every row fails at once, so the difference is that of the look-up alone.
const queue =
  (...options) =>
  () =>
    timed(NODE, [CLI, 'upgrades', ...helm, '--offline', '--json', ...options], { exitCode: 2 });
const [without, withThem] = race([queue(), queue('--advisories-from', folder)]);
const rows = JSON.parse(
  spawnSync(NODE, [CLI, 'upgrades', ...helm, '--offline', '--json'], { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout,
).upgrades.length;
check(withThem - without <= 1, `${rows} rows gain ${rounded(withThem - without)} s (at most 1 s for 200)`);
