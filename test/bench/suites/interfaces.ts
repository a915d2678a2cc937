// Each job through the command line, the library and the window, from the start of a process with an empty data folder.
// Nothing was tuned on these inputs.
import { builtPath } from '../../../app/platform/paths';
import { CLI, NODE } from '../../fixtures/cli';
import { scratchFolder } from '../../fixtures/scratch';
import { launchTare } from '../../fixtures/window';
import { check, rounded, timed } from '../measure';
import { cloneOf, git } from '../repositories';
import { upgradeBranch } from '../upgrade-branches';

const shown = (locator, state = 'visible') => locator.first().waitFor({ state, timeout: 180_000 });
const overview = ({ page }) => shown(page.getByText('What was checked'));

const diff = (...sides) => ({ args: ['diff', ...sides], call: ['diff', ...sides], opens: sides, done: overview });

const log = (...sides) => ({
  args: ['log', ...sides],
  call: ['log', ...sides],
  opens: sides,
  async done({ page, totals, menu }) {
    await totals.waitFor();
    await menu('showTimeline');
    // Only a long download is asked about.
    const [ask, walk] = [page.getByRole('button', { name: /^Download \d/ }), page.getByLabel('Releases compared')];
    await shown(page.getByRole('dialog').getByRole('listitem'));
    if (await ask.isVisible()) await ask.click();
    await shown(walk, 'hidden');
  },
});

function source(before, side, repository) {
  const repo = cloneOf(repository);
  return {
    args: ['source', side, '--repo', repo],
    call: ['source', side, { repo }],
    opens: [before, side],
    async done({ app, page, totals, menu }) {
      await app.evaluate(({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ filePaths })), [repo]);
      await totals.waitFor();
      await menu('checkSource');
      await page.getByRole('dialog').getByRole('button', { name: /clone/ }).click();
      await shown(page.getByRole('region', { name: 'Repository' }).getByText(/commit/));
    },
  };
}

function upgrades(repository, commit) {
  const { cwd, upgrade } = upgradeBranch(repository, commit);
  git(cwd, 'remote', 'remove', 'origin');
  git(cwd, 'checkout', '--quiet', '-B', 'main');
  upgrade();
  return {
    args: ['upgrades', '--base', 'main', '--project', cwd],
    call: ['upgrades', { base: 'main', project: cwd }],
    opens: [cwd],
    done: ({ page }) => shown(page.getByText(/\d reviewed$/)),
  };
}

function outdated(repository) {
  const project = cloneOf(repository, 'HEAD');
  return {
    args: ['outdated', '--project', project],
    call: ['outdated', { project }],
    opens: [project],
    async done({ page }) {
      await shown(page.getByText(/\d ready$/));
      await shown(page.getByText(/\d ready$/), 'hidden');
    },
  };
}

const JOBS = {
  'diff, ky 1.7.5 → 1.8.0': () => diff('npm:ky@1.7.5', '@1.8.0'),
  'diff, sqlalchemy 2.0.36 → 2.0.41': () => diff('pypi:sqlalchemy@2.0.36', '@2.0.41'),
  'diff, @mui/material 6.4.0 → 7.0.0': () => diff('npm:@mui/material@6.4.0', '@7.0.0'),
  'log, ky 1.7.0 → 1.8.0': () => log('npm:ky@1.7.0', '@1.8.0'),
  'log, scrapy 2.8.0 → 2.13.0': () => log('pypi:scrapy@2.8.0', '@2.13.0'),
  'source, pyjwt 2.10.1': () => source('pypi:pyjwt@2.10.0', 'pypi:pyjwt@2.10.1', 'jpadilla/pyjwt'),
  'source, wagtail 6.3.1': () => source('pypi:wagtail@6.3', 'pypi:wagtail@6.3.1', 'wagtail/wagtail'),
  'upgrades, copier-org/copier': () => upgrades('copier-org/copier', 'a42a3a70'),
  'upgrades, excalidraw/excalidraw': () => upgrades('excalidraw/excalidraw', '16b86d7d16'),
  'outdated, changesets/action': () => outdated('changesets/action'),
};

const LIBRARY = `const tare = require(${JSON.stringify(builtPath('node', 'index.cjs'))}).openTare();
const [job, ...args] = JSON.parse(process.argv[1]);
tare[job](...args).then(() => tare.close());`;

for (const [name, make] of Object.entries(JOBS).filter(([each]) => each.includes(process.env.TARE_CASES ?? ''))) {
  const { args, call, opens, done } = make();
  const inProcess = (...given) => timed(NODE, given, { env: { ...process.env, TARE_HOME: scratchFolder() } });
  const [command, library] = [inProcess(CLI, ...args, '--json'), inProcess('-e', LIBRARY, JSON.stringify(call))];
  const start = performance.now();
  const tare = await launchTare({ args: opens, isolated: false });
  const window = await done(tare)
    .then(() => (performance.now() - start) / 1000)
    .finally(() => tare.app.close());
  // The window has to start, and draws on the same cores.
  check(
    Math.max(library, window - 2) <= 1.5 * command,
    `${name}: command ${rounded(command, 1)} s, library ${rounded(library, 1)} s, window ${rounded(window, 1)} s`,
  );
}
