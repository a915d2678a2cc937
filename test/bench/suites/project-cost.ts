// What a project of 10,000 source files adds to a comparison, beyond its files that use the package. Beside git grep.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../fixtures/scratch';
import { commitAll } from '../../fixtures/upgrades';
import { check, cpuOf, race, rounded, timeTare, timed } from '../measure';
import { fetchPackage, fetchPair, unpack } from '../packages';

const FILES = 10_000;
const CASES = [
  {
    pair: 'npm nanoid 2.1.11 3.3.8',
    filler: ['npm', 'eslint', '9.31.0'],
    source: /^lib\/.*\.js$/,
    direct: {
      'main.js': `require('nanoid')();
`,
    },
    relayed: {
      'make-id.js': `module.exports = require('nanoid');
`,
      'main.js': `require('./make-id')();
`,
    },
  },
  {
    pair: 'wheel itsdangerous 1.1.0 2.2.0',
    filler: ['wheel', 'django', '5.2.7'],
    source: /\.py$/,
    direct: { 'main.py': 'import itsdangerous\nitsdangerous.Signer("k")\n' },
    relayed: {
      'tokens.py': 'from itsdangerous import Signer\n',
      'main.py': 'from tokens import Signer\nSigner("k")\n',
    },
  },
];

/** A real package's source, as many times over as it takes. */
async function fillerFiles(filler, source, count) {
  const folder = unpack(await fetchPackage(...filler));
  const paths = readdirSync(folder, { recursive: true }).filter((path) => source.test(path));
  return Array.from({ length: count }, (_, at) => {
    const path = paths[at % paths.length];
    return [`part${Math.floor(at / paths.length)}/${path}`, readFileSync(join(folder, path), 'utf8')];
  });
}

for (const { pair, filler, source, ...ways } of CASES) {
  const [name, sides] = [pair.split(' ')[1], await fetchPair(pair)];
  const others = Object.fromEntries(await fillerFiles(filler, source, FILES));
  // Each module that passes the package on costs one more search, for those that import it.
  for (const [way, users] of Object.entries(ways)) {
    const [small, large] = [
      folderOf(users),
      commitAll(folderOf({ ...others, ...users, '.gitignore': 'out/\n*.log\n' })),
    ];
    const [grep, withSmall, withLarge] = race(
      [
        () => cpuOf(() => timed('git', ['grep', '-l', name], { cwd: large })),
        ...[small, large].map(
          (project) => () => cpuOf(() => timeTare('diff', ...sides, '--json', '--project', project)),
        ),
      ],
      15,
    );
    const added = withLarge - withSmall;
    check(
      added <= 5 * grep,
      `${name}, ${way}: 10,000 files add ${rounded(added)} s of CPU, against ${rounded(grep)} s for git grep: ${rounded(added / grep, 1)} × (at most 5)`,
    );
  }
}
