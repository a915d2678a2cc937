// TypeScript's new errors in real upgrades: Tare's, against those of the project's own tsc on two real installs.
// The packages that may be blamed in each case are model-labelled, from the errors and the commit.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { tare } from '../../fixtures/cli';
import { check } from '../measure';
import { keptAnswer } from '../oracles/kept';
import { MANAGERS } from '../package-managers';
import { git } from '../repositories';
import { upgradeBranch } from '../upgrade-branches';

const SHADCN = 'satnaing/shadcn-admin';
const APP = ['tsconfig.app.json', 'tsconfig.node.json'];
const CASES = [
  { repository: SHADCN, commit: '56b71aef', configs: APP, blames: /^react$/ },
  { repository: SHADCN, commit: 'b463e967', configs: APP, blames: /^zod$/ },
  { repository: SHADCN, commit: '4c15e003', configs: APP },
  { repository: 'actions/labeler', commit: 'f27b6088' },
  { repository: 'vercel/commerce', commit: '64ca2ac79', blames: /^(?:next|react)$/ },
  { repository: 'vercel/commerce', commit: 'fecc60eb3', blames: /^(?:@types\/)?react$/ },
  { repository: 'unjs/h3', commit: 'a11c778', blames: /^srvx$/ },
  { repository: 'peter-evans/create-pull-request', commit: '4320041e', blames: /^@(?:octokit|actions)\/|^undici$/ },
  { repository: 'bombshell-dev/clack', commit: 'd45408f', blames: /^(?:@types\/node|vitest)$/ },
  { repository: 'pmndrs/zustand', commit: '5777a65c', blames: /react|^vitest$/ },
  { repository: 'pmndrs/zustand', commit: 'a00f3fa1', blames: /react|^vitest$/ },
  { repository: 'fastapi/full-stack-fastapi-template', commit: 'eb0b2c2f', folder: 'frontend', blames: /chakra/ },
  { repository: 'actions/stale', commit: 'dcd2b946', blames: /^@actions\// },
];

const INSTALLS = {
  'pnpm-lock.yaml': [
    ...MANAGERS.pnpm,
    'install',
    '--no-frozen-lockfile',
    '--ignore-scripts',
    '--config.manage-package-manager-versions=false',
    '--config.confirmModulesPurge=false',
  ],
  'yarn.lock': [...MANAGERS.yarn, 'install', '--ignore-scripts', '--ignore-engines'],
  'bun.lock': [...MANAGERS.bun, 'install', '--ignore-scripts'],
  'package-lock.json': ['npm', 'ci', '--ignore-scripts', '--legacy-peer-deps', '--no-audit'],
};

function tscErrors(root, { folder = '.', configs = ['tsconfig.json'] }) {
  const cwd = join(root, folder);
  const [program, ...args] = Object.entries(INSTALLS).find(([name]) => existsSync(join(cwd, name)))[1];
  const installed = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: 300_000 });
  if (installed.status !== 0)
    throw new Error(`the install failed: ${(installed.stdout + installed.stderr).slice(-400)}`);
  return configs.flatMap((config) => {
    const tsc = ['node_modules/typescript/bin/tsc', '-p', config, '--noEmit', '--pretty', 'false'];
    const { stdout } = spawnSync(process.execPath, tsc, { cwd, encoding: 'utf8' });
    return [...stdout.matchAll(/^(\S.*?)\((\d+),(\d+)\): error (TS\d+)/gm)]
      .filter(([, path]) => !path.includes('node_modules/') && !path.endsWith('.json'))
      .map(([, path, line, column, code]) => `${posix.join(folder, path)}:${line} ${column} ${code}`);
  });
}

function newErrorsOf(each) {
  const { cwd, upgrade } = upgradeBranch(each.repository, each.commit);
  const before = new Set(tscErrors(cwd, each));
  git(cwd, 'checkout', '--', '.');
  upgrade();
  return [...new Set(tscErrors(cwd, each).flatMap((error) => (before.has(error) ? [] : error.split(' ')[0])))];
}

const total = { real: 0, found: 0, blamed: 0, breaks: 0, wrong: 0, doubts: 0 };
for (const each of CASES.filter(({ commit }) => (process.env.TARE_CASES ?? commit).includes(commit))) {
  const { repository, commit, folder = '', blames = /^$/, configs = [] } = each;
  const real = await keptAnswer(`tsc ${repository} ${commit}`, () => newErrorsOf(each)).catch((error) => {
    check(false, `${repository} ${commit}: ${error.message}`);
  });
  if (!real) continue;
  const { cwd, upgrade } = upgradeBranch(repository, commit);
  upgrade();
  const { upgrades } = JSON.parse((await tare(['upgrades', '--base', 'base', '--json'], { cwd })).stdout);
  const within = configs.some((config) => config.includes('/')) ? configs.map(posix.dirname) : [folder];
  const uses = upgrades
    .flatMap(({ name, project }) =>
      (project?.uses ?? []).map((use) => ({ ...use, name, place: `${use.path}:${use.line}` })),
    )
    .filter(({ path, byLoader }) => !byLoader && within.some((start) => path.startsWith(start)));
  const breaks = uses.filter(({ effect }) => effect === 'breaks');
  const found = real.filter((place) => breaks.some((use) => use.place === place));
  const blamed = found.filter((place) => breaks.some((use) => use.place === place && blames.test(use.name)));
  const wrong = breaks.filter(({ place }) => !real.includes(place));
  const doubts = uses.filter(({ effect, place }) => effect === 'may-break' && !real.includes(place));
  const names = [...new Set(breaks.map(({ name }) => name))].join(', ');
  console.log(
    `        ${repository} ${commit}: ${found.length} of ${real.length} found, ${wrong.length} false breaks, ${doubts.length} false may-break; ${upgrades.filter(({ attention }) => attention.length > 0).length} of ${upgrades.length} rows need a decision; blamed: ${names}`,
  );
  for (const place of real.filter((one) => !found.includes(one))) console.log(`          missed ${place}`);
  for (const use of [...wrong, ...doubts])
    console.log(`          false ${use.effect} ${use.place} ${use.name}: ${use.detail} ${use.errorCode}`);
  for (const [key, { length }] of Object.entries({ real, found, blamed, breaks, wrong, doubts })) total[key] += length;
}
check(total.found >= 0.95 * total.real, `${total.found} of ${total.real} new errors are found on their line (95%)`);
check(total.blamed >= 0.95 * total.found, `${total.blamed} of ${total.found} go to the right package (95%)`);
check(
  total.wrong <= 0.02 * total.breaks,
  `${total.wrong} of ${total.breaks} breaks are false (2%); ${total.doubts} may-break are`,
);
