// Real upgrades: the errors that `tare upgrades` reports, against those of tsc, pyright or Go on two real installs, and
// the rows that need a decision. TARE_CASES is a pattern for the sample, the repository or the commit.
import { readFileSync } from 'node:fs';
import { groupedBy } from '../../../app/model/multimap';
import { tare } from '../../fixtures/cli';
import { startRegistry } from '../../fixtures/registry-server';
import { NPM } from '../../fixtures/stand-ins/npm';
import { gitIn, integrityOf, packageLock, writeInto } from '../../fixtures/upgrades';
import { check, rounded } from '../measure';
import { keptAnswer } from '../oracles/kept';
import { nodeInstall } from '../oracles/real-installs';
import { REAL_UPGRADES } from '../real-upgrades';
import { upgradeBranch } from '../upgrade-branches';

const standIns = NPM.filter(({ finding }) => finding && !finding.startsWith('low')).values();

/** One more upgrade, where it is least likely to be seen: a patch release of an indirect development package. */
function plant(cwd, registry) {
  const [before, after] = standIns
    .next()
    .value.sides()
    .map((path, side) => {
      const integrity = integrityOf(readFileSync(registry.publish(path, 'demo', `1.0.${side}`)));
      return { 'planted/package-lock.json': packageLock([['demo', `1.0.${side}`, { dev: true, integrity }]]) };
    });
  // npm reads the .npmrc that stands beside a package.json.
  writeInto(cwd, {
    ...before,
    'planted/package.json': '{}',
    'planted/.npmrc': `registry=${registry.env.npm_config_registry}\n`,
  });
  gitIn(cwd, 'add', '--force', 'planted');
  gitIn(cwd, 'commit', '--no-verify', '-m', 'Plant');
  writeInto(cwd, after);
}

async function rowsOf({ repository, commit, sample }) {
  const [{ cwd, upgrade }, registry] = [upgradeBranch(repository, commit), await startRegistry()];
  if (sample === 'grouped') plant(cwd, registry);
  upgrade();
  const { stdout, stderr } = await tare(['upgrades', '--base', 'base', '--json'], { cwd });
  await registry.stop();
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout).upgrades;
}

async function scoreOf(each) {
  const { installOf, repository, commit, options } = each;
  const installs = [];
  function installed(side) {
    if (installs[side]) return installs[side];
    const { cwd, upgrade } = upgradeBranch(repository, commit);
    if (side === 1) upgrade();
    return (installs[side] = installOf(cwd, options));
  }
  const after = await keptAnswer(`errors ${repository} ${commit}`, () => installed(1).errors());
  const before = await keptAnswer(`errors ${repository} ${commit}^`, () => (after.length ? installed(0).errors() : []));
  const known = new Set(before.map(([, key]) => key));
  const errors = after.filter(([, key]) => !known.has(key));
  const places = new Set(errors.map(([place]) => place));

  const all = await rowsOf(each);
  const rows = all.filter(({ lockfile, family }) => !lockfile.startsWith('planted/') && !family);
  const { within = '.', configs = [], blames } = options;
  const folders = configs.some((path) => path.includes('/'))
    ? configs.map((path) => path.split('/tsconfig')[0])
    : [within];
  const uses = rows
    .flatMap((row) => (row.project?.uses ?? []).map((use) => ({ ...use, row, place: `${use.path}:${use.line}` })))
    .filter(({ effect, byLoader }) => ['breaks', 'may-break'].includes(effect) && !byLoader)
    .filter(({ path }) => folders.some((folder) => folder === '.' || path.startsWith(`${folder}/`)));
  const found = uses.filter(({ place }) => places.has(place));
  const right = new Set();
  for (const [row, own] of groupedBy(found, (use) => use.row)) {
    // Where no label says so, an error is under the right upgrade if it goes away once that package is put back.
    const without = () =>
      row.old ? installed(1).errorsWith(row.oldName ?? row.name, row.old, row.oldName ? null : row.new) : after;
    const labelled = installOf === nodeInstall ? (blames?.test(row.name) ? [] : after) : undefined;
    const left = labelled ?? (await keptAnswer(`errors ${repository} ${commit} without ${row.name}`, without));
    for (const [place, key] of errors)
      if (!left.some(([, other]) => other === key) && own.some((use) => use.place === place)) right.add(place);
  }
  const unconfirmed = uses.filter(({ place }) => !places.has(place));
  const breaking = ({ effect }) => effect === 'breaks';
  const needed = rows.filter(({ attention }) => attention.length > 0);
  const score = {
    errors: places.size,
    found: new Set(found.map(({ place }) => place)).size,
    right: right.size,
    breaks: uses.filter(breaking).length,
    falseBreaks: unconfirmed.filter(breaking).length,
    falseDoubts: unconfirmed.filter((use) => !breaking(use)).length,
    rows: rows.length,
    needed: needed.length,
    planted: all.filter(({ lockfile, attention }) => lockfile.startsWith('planted/') && attention.includes('finding'))
      .length,
    quietErrors: [...places].filter((place) => !found.some((use) => use.place === place && needed.includes(use.row)))
      .length,
  };
  console.log(
    `        ${repository} ${commit}: ${score.found} of ${score.errors} lines found, ${score.right} under the right package; the tool does not confirm ${score.falseBreaks} of ${score.breaks} breaks and ${score.falseDoubts} may-break; ${score.needed} of ${score.rows} rows need a decision`,
  );
  for (const [place, , text] of errors.filter(([one]) => !right.has(one))) {
    const blamed = found.find((use) => use.place === place)?.row.name;
    console.log(`          ${blamed ? `under ${blamed}` : 'missed'}: ${place}: ${text.slice(0, 160)}`);
  }
  for (const { effect, place, row, detail } of unconfirmed)
    console.log(`          unconfirmed ${effect}: ${place}: ${row.name}: ${detail}`);
  for (const { name, attention, findings, checks } of each.sample === 'grouped' ? needed : []) {
    const rules = findings.flatMap(({ level, rule }) => (level === 'low' ? [] : rule));
    const reasons = checks.flatMap(({ status, reason }) => (['partial', 'failed'].includes(status) ? reason : []));
    console.log(`          ${name}: ${[...attention, ...rules, ...reasons].join(', ').slice(0, 240)}`);
  }
  return { ...score, cases: 1 };
}

const share = (part, whole) => `${part} of ${whole} (${rounded((100 * part) / (whole || 1), 1)}%)`;
const wanted = REAL_UPGRADES.filter(({ sample, repository, commit }) =>
  new RegExp(process.env.TARE_CASES ?? '').test(`${sample} ${repository} ${commit}`),
);
for (const [sample, cases] of groupedBy(wanted, (each) => each.sample)) {
  const scores = [];
  for (const each of cases)
    await scoreOf(each).then(
      (score) => scores.push(score),
      (error) => check(false, `${each.repository} ${each.commit}: ${error.message.slice(-600)}`),
    );
  const sum = (key) => scores.reduce((total, score) => total + score[key], 0);
  const [errors, found, right, breaks, falseBreaks] = ['errors', 'found', 'right', 'breaks', 'falseBreaks'].map(sum);
  check(found >= 0.95 * errors, `${sample}, ${sum('cases')} upgrades: ${share(found, errors)} lines are found (95%)`);
  check(right >= 0.95 * found, `${share(right, found)} are under the right package (95%)`);
  check(
    falseBreaks <= 0.02 * breaks,
    `${share(falseBreaks, breaks)} breaks are not confirmed (2%); nor are ${sum('falseDoubts')} may-break`,
  );
  if (sample !== 'grouped') continue;
  check(sum('needed') <= 0.15 * sum('rows'), `${share(sum('needed'), sum('rows'))} rows need a decision (15%)`);
  check(
    sum('planted') === sum('cases') && sum('quietErrors') === 0,
    `so do ${sum('planted')} of ${sum('cases')} planted stand-ins, and the rows of ${errors - sum('quietErrors')} of ${errors} new errors`,
  );
}
