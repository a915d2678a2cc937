// `tare log`: -S against counting in the unpacked tarballs, and its cost beside one comparison for each release.
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tare } from '../../fixtures/cli';
import { check, profileTare, race, rounded } from '../measure';
import { fetchPackage, unpack } from '../packages';

const releasesOf = async (...args) => JSON.parse((await tare(['log', ...args, '--json'])).stdout).releases;

async function countsIn(version, text) {
  const folder = unpack(await fetchPackage('npm', 'axios', version));
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .map((each) => join(each.parentPath, each.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'latin1').split(text).length - 1]));
}

const TEXT = 'allowAbsoluteUrls';
const VERSIONS = '1.7.4 1.7.5 1.7.6 1.7.7 1.7.8 1.7.9 1.8.0 1.8.1 1.8.2 1.8.3 1.8.4'.split(' ');
const counts = await Promise.all(VERSIONS.map((version) => countsIn(version, TEXT)));
const expected = VERSIONS.slice(1).flatMap((version, at) => {
  const matches = [...new Set([...counts[at].keys(), ...counts[at + 1].keys()])]
    .toSorted()
    .map((path) => ({ path, old: counts[at].get(path) ?? 0, new: counts[at + 1].get(path) ?? 0 }))
    .filter((match) => match.old !== match.new);
  return matches.length > 0 ? { version, matches } : [];
});
const found = (await releasesOf('npm:axios@1.7.4', '@1.8.4', '-S', TEXT)).map(({ version, matches }) => ({
  version,
  matches,
}));
check(
  expected.length > 0 && isDeepStrictEqual(found, expected),
  `-S ${TEXT} gives ${found.map(({ version }) => version).join(', ')}, with the counts of the unpacked tarballs`,
);

const RANGE = ['npm:axios@1.6.0', '@1.8.1'];
const steps = await releasesOf(...RANGE);
let peak = 0;
/** The artifacts are in the cache, but no result is. */
function warm(...commands) {
  rmSync(join(process.env.TARE_HOME, 'cache/v1/results'), { recursive: true, force: true });
  const runs = commands.map((args) => profileTare([...args, '--json'], 0, process.env.TARE_HOME));
  if (commands.length === 1) peak = Math.max(peak, runs[0].megabytes);
  return runs.reduce((sum, { seconds }) => sum + seconds, 0);
}
const separate = steps.map(({ since, version }) => ['diff', `npm:axios@${since}`, `@${version}`]);
const [together, apart] = race([() => warm(['log', ...RANGE]), () => warm(...separate)], 3);
check(
  steps.length >= 20 && together <= 1.2 * apart,
  `${steps.length} releases: ${rounded(together, 1)} s against ${rounded(apart, 1)} s, ${rounded(together / apart)} × (at most 1.2)`,
);
check(peak < 1000, `${peak} MB (under 1,000)`);
