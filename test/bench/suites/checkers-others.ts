// Real upgrades of Python and Go projects: what `tare upgrades` says, against pyright and Go on a real install.
// Each is a commit's parent with only that commit's manifests and lockfiles. TARE_CASES picks some by name.
import { tare } from '../../fixtures/cli';
import { check, rounded } from '../measure';
import { keptAnswer } from '../oracles/kept';
import { goInstall, pythonInstall } from '../oracles/real-installs';
import { cloneOf, git } from '../repositories';

const TEMPLATE = 'fastapi/full-stack-fastapi-template';
const CASES = {
  emails: [pythonInstall, TEMPLATE, '9a807a12', { python: '3.14' }],
  'py-group': [pythonInstall, TEMPLATE, 'f459c20a', { python: '3.14' }],
  pydantic2: [pythonInstall, TEMPLATE, '08395759', { within: 'src/backend' }],
  'gum-v2': [goInstall, 'charmbracelet/gum', 'f6dd28e'],
  'go-group': [goInstall, 'charmbracelet/glow', '901b999'],
  dulwich: [pythonInstall, 'python-poetry/poetry', '2b0723c27'],
  posting: [pythonInstall, 'darrenburns/posting', '4d831000'],
  wish: [goInstall, 'charmbracelet/soft-serve', '7d5563b6'],
  webauthn: [goInstall, 'miniflux/v2', '95201fc5'],
  plumbum: [pythonInstall, 'copier-org/copier', '20fcd22f'],
  'charm-log': [goInstall, 'charmbracelet/soft-serve', 'cba7b092'],
  env: [goInstall, 'charmbracelet/soft-serve', '29de9227'],
  'gh-dash': [goInstall, 'dlvhdr/gh-dash', '11ba142'],
};
const INSTALLS = /(?:^|\/)(?:uv\.lock|poetry\.lock|pyproject\.toml|go\.(?:mod|sum))$/;

function projectAt(repository, commit, isUpgraded) {
  const folder = cloneOf(repository, `${commit}^`);
  const changed = git(folder, 'diff', '--name-only', '--diff-filter=d', 'HEAD', commit).split('\n');
  if (isUpgraded) git(folder, 'checkout', commit, '--', ...changed.filter((path) => INSTALLS.test(path)));
  return folder;
}

const total = { errors: 0, found: 0, right: 0, breaks: 0, falseBreaks: 0, falseDoubts: 0 };
const names = process.env.TARE_CASES?.split(',') ?? Object.keys(CASES);
for (const name of names) {
  const [installOf, repository, commit, options = {}] = CASES[name];
  const installs = [];
  const installed = (side) => (installs[side] ??= installOf(projectAt(repository, commit, side === 1), options));
  const [before, after] = await keptAnswer(`errors ${name} ${commit}`, () =>
    [0, 1].map((side) => installed(side).errors()),
  );
  const known = new Set(before.map(([, key]) => key));
  const errors = after.filter(([, key]) => !known.has(key));
  const places = new Set(errors.map(([place]) => place));

  const { stdout, stderr } = await tare(['upgrades', '--base', 'HEAD', '--json'], {
    cwd: projectAt(repository, commit, true),
  });
  if (stdout === '') throw new Error(`${name}: ${stderr}`);
  const uses = JSON.parse(stdout).upgrades.flatMap((row) =>
    (row.project?.uses ?? [])
      .filter(({ effect }) => effect === 'breaks' || effect === 'may-break')
      .map((use) => ({ ...use, row, place: `${use.path}:${use.line}` })),
  );
  const found = [...places].filter((place) => uses.some((use) => use.place === place));
  // An error is under the right upgrade if the real tool no longer has it once that package is put back.
  const right = new Set();
  for (const row of new Set(uses.filter(({ place }) => places.has(place)).map((use) => use.row))) {
    const remaining = await keptAnswer(`errors ${name} ${commit} without ${row.name}`, () =>
      row.old ? installed(1).errorsWith(row.oldName ?? row.name, row.old, row.oldName ? null : row.new) : after,
    );
    const keys = new Set(remaining.map(([, key]) => key));
    for (const [place, key] of errors)
      if (!keys.has(key) && uses.some((use) => use.row === row && use.place === place)) right.add(place);
  }
  const unconfirmed = (effect) => uses.filter((use) => use.effect === effect && !places.has(use.place));
  const score = {
    errors: places.size,
    found: found.length,
    right: right.size,
    breaks: uses.filter(({ effect }) => effect === 'breaks').length,
    falseBreaks: unconfirmed('breaks').length,
    falseDoubts: unconfirmed('may-break').length,
  };
  console.log(
    `        ${name}: ${score.found} of ${score.errors} lines found, ${score.right} under the right package; the tool does not confirm ${score.falseBreaks} of ${score.breaks} breaks and ${score.falseDoubts} may-break`,
  );
  if (process.env.TARE_VERBOSE) {
    for (const [place, , text] of errors)
      if (!right.has(place))
        console.log(`          ${found.includes(place) ? 'misplaced' : 'missed'} ${place}: ${text}`);
    for (const use of [...unconfirmed('breaks'), ...unconfirmed('may-break')])
      console.log(`          unconfirmed ${use.place}: ${use.effect} (${use.row.name}, ${use.checker}): ${use.detail}`);
  }
  for (const key of Object.keys(total)) total[key] += score[key];
}

const share = (part, whole) => `${part} of ${whole} (${rounded((100 * part) / (whole || 1), 1)}%)`;
const { errors, found, right, breaks, falseBreaks, falseDoubts } = total;
check(
  found >= 0.95 * errors,
  `in ${names.length} upgrades, ${share(found, errors)} lines with a new error are found (at least 95%)`,
);
check(right >= 0.95 * found, `${share(right, found)} are under the right package (at least 95%)`);
check(
  falseBreaks <= 0.02 * breaks,
  `${share(falseBreaks, breaks)} breaks are not confirmed (at most 2%); nor are ${falseDoubts} may-break`,
);
