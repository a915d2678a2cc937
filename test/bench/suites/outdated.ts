// What is available to real projects: the versions against each ecosystem's own tool, and the verdicts against the
// project's tsc after the real package manager has run Tare's own command.
// TARE_CASES names a part of the cases, TARE_NAMES the dependencies to check, and TARE_CANDIDATES how many of each kind
// are applied.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { planOutdated } from '../../../app/jobs/outdated/plan';
import { runOutdated } from '../../../app/jobs/outdated/run';
import { startThreads } from '../../../app/jobs/queue/threads';
import { installCommand } from '../../../app/model/install-commands';
import { choicesAmong, withNeeds } from '../../../app/model/offers';
import { check, rounded } from '../measure';
import { MANAGERS } from '../package-managers';
import { cloneOf, git } from '../repositories';

const EACH_KIND = Number(process.env.TARE_CANDIDATES ?? 10);
const isWanted = (name) => new RegExp(process.env.TARE_CASES ?? '').test(name);

const env = {
  ...process.env,
  npm_config_ignore_scripts: 'true',
  npm_config_audit: 'false',
  npm_config_manage_package_manager_versions: 'false',
  npm_config_confirm_modules_purge: 'false',
};
const run = (cwd, [program, ...args]) =>
  spawnSync(MANAGERS[program]?.[0] ?? program, [...(MANAGERS[program]?.slice(1) ?? []), ...args], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });

async function timing(work) {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

const matchesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, name, version]) => `${name} ${version}`);

/** Each gives `NAME VERSION` for the latest versions, and npm for the newest in range too. */
const TOOLS = {
  npm(cwd) {
    const found = Object.entries(JSON.parse(run(cwd, ['npm', 'outdated', '--json']).stdout));
    const newer = (key) => found.flatMap(([name, each]) => (each[key] === each.current ? [] : `${name} ${each[key]}`));
    return { latest: newer('latest'), range: newer('wanted') };
  },
  pypi(cwd) {
    const { stdout } = run(cwd, ['uv', 'tree', '--outdated', '--frozen', '--universal', '--depth', '1']);
    return { latest: matchesIn(stdout, /── ([\w.-]+)[[ ].*\(latest: v([\w.]+)\)/g) };
  },
  go(cwd) {
    const format = '{{if and .Update (not .Indirect)}}{{.Path}} {{.Update.Version}}{{end}}';
    const required = JSON.parse(run(cwd, ['go', 'mod', 'edit', '-json']).stdout).Require.filter(
      (each) => !each.Indirect,
    );
    const { stdout } = run(cwd, ['go', 'list', '-m', '-u', '-e', '-f', format, ...required.map(({ Path }) => Path)]);
    return { latest: matchesIn(stdout, /^(\S+) (\S+)$/gm) };
  },
};

const VERSIONS = [
  { repository: 'actions/labeler', ecosystem: 'npm', lockfile: 'package-lock.json' },
  { repository: 'brocoders/nestjs-boilerplate', ecosystem: 'npm', lockfile: 'package-lock.json' },
  { repository: 'pallets/flask', ecosystem: 'pypi', lockfile: 'uv.lock' },
  { repository: 'charmbracelet/glow', ecosystem: 'go', lockfile: 'go.mod' },
];

for (const { repository, ecosystem, lockfile } of VERSIONS.filter((each) => isWanted(`versions ${each.repository}`))) {
  const cwd = cloneOf(repository, 'HEAD');
  if (ecosystem === 'npm') run(cwd, ['npm', 'ci', '--legacy-peer-deps']);
  const [theirs, theirSeconds] = await timing(() => TOOLS[ecosystem](cwd));
  const [plan, seconds] = await timing(() => planOutdated(cwd, {}));
  for (const [tier, expected] of Object.entries(theirs)) {
    const own = plan.rows
      .filter(({ upgrade, offer }) => upgrade.lockfile === lockfile && offer.tiers.includes(tier))
      .map(({ upgrade }) => `${upgrade.name} ${upgrade.new}`);
    const [missed, added] = [expected.filter((id) => !own.includes(id)), own.filter((id) => !expected.includes(id))];
    const all = new Set(expected).size;
    check(
      all > 0 && missed.length + added.length === 0,
      `${repository}, ${tier}: ${all - new Set(missed).size} of ${all} agree. Only theirs: ${missed.join(', ') || 'none'}. Only Tare's: ${added.join(', ') || 'none'}.`,
    );
  }
  if (ecosystem === 'npm')
    check(
      seconds <= 1.5 * theirSeconds,
      `${repository}: ${plan.survey.dependencies} dependencies are listed in ${rounded(seconds)} s, and by npm in ${rounded(theirSeconds)} s (1.5 times)`,
    );
}

const CHECKED = [
  { repository: 'actions/labeler', commit: '587debe1', install: ['npm', 'ci'], configs: ['tsconfig.json'] },
  { repository: 'brocoders/nestjs-boilerplate', install: ['npm', 'ci'], configs: ['tsconfig.json'] },
  {
    repository: 'satnaing/shadcn-admin',
    commit: '56b71aef^',
    install: ['pnpm', 'install', '--frozen-lockfile'],
    configs: ['tsconfig.app.json', 'tsconfig.node.json'],
  },
];

function tscErrors(cwd, configs) {
  const tsc = [process.execPath, 'node_modules/typescript/bin/tsc', '--noEmit', '--pretty', 'false', '-p'];
  return configs
    .flatMap((config) => run(cwd, [...tsc, config]).stdout.match(/^\S.*?\(\d+,\d+\): error TS\d+/gm) ?? [])
    .filter((error) => !/node_modules\/|\.json\(/.test(error));
}

/** It stops once the checkers have answered, before the contents are compared. */
async function checkedRows(cwd) {
  const [plan, ended] = [await planOutdated(cwd, { names: process.env.TARE_NAMES?.split(' ') }), new AbortController()];
  const rows = [...plan.rows];
  const onRow = (row, id) => {
    rows[id] = row;
    if (rows.every(({ offer }) => offer.checker !== 'waiting')) ended.abort();
  };
  const listener = { onRow, onSurvey() {}, onEnd() {} };
  await runOutdated(plan, startThreads(ended.signal), { signal: ended.signal }, listener);
  return rows.map(({ upgrade, offer }, id) => ({ ...upgrade, id, offer }));
}

const spread = (all) => all.filter((_, at) => at % Math.ceil(all.length / EACH_KIND) === 0);

for (const { repository, commit = 'HEAD', install, configs } of CHECKED) {
  if (!isWanted(`checked ${repository}`)) continue;
  const cwd = cloneOf(repository, commit);
  const [rows, seconds] = await timing(() => checkedRows(cwd));
  // What only Node's loader refuses is beyond tsc.
  const breaksIn = (choice) =>
    choice.flatMap(({ project }) => project?.uses.filter((use) => use.effect === 'breaks' && !use.byLoader) ?? []);
  // Tare checks with its own compiler, so it has nothing to say of another.
  const choices = choicesAmong(rows).filter((choice) =>
    withNeeds(choice, rows).every(({ name }) => name !== 'typescript'),
  );
  const breaking = choices.filter((choice) => breaksIn(choice).length > 0);
  const cleared = choices.filter((choice) => !breaking.includes(choice) && choice[0].offer.checker === 'cleared');
  run(cwd, install);
  const known = new Set(tscErrors(cwd, configs));
  const tried = [];
  for (const choice of [...spread(cleared), ...spread(breaking)]) {
    const command = installCommand(withNeeds(choice, rows));
    const [errors, spent] = await timing(() => {
      const flags = install[0] === 'npm' ? ['--legacy-peer-deps'] : [];
      const { status, stderr, stdout } = run(cwd, [...command.split(' '), ...flags]);
      if (status !== 0) throw new Error(`${command} failed: ${(stdout + stderr).slice(-400)}`);
      return tscErrors(cwd, configs).filter((error) => !known.has(error));
    });
    const agrees = errors.length > 0 === breaksIn(choice).length > 0;
    console.log(`        ${agrees ? '' : 'DIFFERS '}${command}: Tare ${breaksIn(choice).length}, tsc ${errors.length}`);
    tried.push({ agrees, spent });
    git(cwd, 'checkout', '--', '.');
    run(cwd, install);
  }
  rmSync(join(cwd, 'node_modules'), { recursive: true });
  const agreed = tried.filter(({ agrees }) => agrees).length;
  check(agreed >= 0.95 * tried.length, `${repository}: tsc agrees on ${agreed} of ${tried.length} candidates (95%)`);
  const inTurn = (tried.reduce((sum, { spent }) => sum + spent, 0) / tried.length) * choices.length;
  check(
    seconds <= inTurn / 10,
    `${repository}: ${choices.length} choices, ${breaking.length} breaking, are checked in ${rounded(seconds)} s, and would take ${rounded(inTurn)} s in turn (a tenth)`,
  );
}
