// The packaged app and both kinds of global install, each used from outside the checkout.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { npmPackage, wheel } from '../../fixtures/archives';
import { folderOf, scratchFolder } from '../../fixtures/scratch';
import { dropOn } from '../../fixtures/window';
import { check } from '../measure';
import { cloneOf, git } from '../repositories';

const sides = ['one', 'two'].map((word, index) =>
  npmPackage('demo', `1.0.${index}`, { 'index.js': `// ${word}\nexports.word = '${word}';\n` }),
);
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cafile))|^INIT_CWD$/.test(name)),
);
const { DISPLAY: _x11, WAYLAND_DISPLAY: _wayland, ...headless } = env;
const run = (program, args, cwd) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** The fuses keep a debugger out of the main process, so the page is reached through Chromium's own port. */
async function dropsAndReads(program, args) {
  const child = spawn(program, [...args, '--remote-debugging-port=0'], {
    cwd: scratchFolder(),
    env: { ...env, TARE_HOME: scratchFolder() },
  });
  try {
    const address = await new Promise((resolve, reject) => {
      let output = '';
      child.stderr.on('data', (text) => /ws:\/\/\S+\n/.test((output += text)) && resolve(/ws:\/\/\S+/.exec(output)[0]));
      child.on('exit', () => reject(new Error(output)));
    });
    const browser = await chromium.connectOverCDP(address);
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.locator('main').waitFor();
    await dropOn(await context.newCDPSession(page), sides);
    // The fold needs the parsers and their threads, which load from inside the archive.
    await page
      .getByText(/6 changed lines/)
      .first()
      .waitFor();
    const isFolded = await page
      .locator('main', { hasText: 'comment' })
      .waitFor()
      .then(
        () => true,
        () => false,
      );
    await page.getByRole('tab', { name: 'File' }).click();
    await page.locator('[data-path="index.js"]').click();
    await page.locator('.editor-host .editor.modified .view-lines', { hasText: "'two'" }).waitFor();
    await browser.close();
    return isFolded;
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

const react19 = cloneOf('satnaing/shadcn-admin', '56b71aef^');
git(react19, 'checkout', '56b71aef', '--', 'package.json', 'pnpm-lock.yaml');
const wheels = ['', ', mode: str'].map((more, index) =>
  wheel('demo', `${index}.0`, { 'demo/__init__.py': `class File:\n    def save(self${more}) -> None: ...\n` }),
);
const pythonProject = folderOf({ 'main.py': 'import demo\nfor file in [demo.File()]:\n    file.save()\n' });
const checkersHome = scratchFolder();

/** TypeScript and pyright are not bundled, so each kind of install has to find and start them in its own way. */
function checkCheckers(program, kind) {
  const ask = (cwd, ...args) =>
    JSON.parse(
      spawnSync(program, [...args, '--json'], {
        cwd,
        env: { ...headless, TARE_HOME: checkersHome },
        maxBuffer: 2 ** 28,
      }).stdout,
    );
  const breaks = (results, checker) =>
    results
      .flatMap(({ project }) => project?.uses ?? [])
      .filter((use) => use.checker === checker && use.effect === 'breaks').length;
  const ofReact = breaks(ask(react19, 'upgrades', '--base', 'HEAD').upgrades, 'typescript');
  check(ofReact === 8, `${kind}, TypeScript finds ${ofReact} of React 19's 8 errors`);
  const ofPython = breaks([ask(pythonProject, 'diff', ...wheels, '--project', '.')], 'pyright');
  check(ofPython === 1, `${kind}, pyright finds ${ofPython} of 1 error`);
}

run('npm', ['run', 'dist', '--', 'tar.gz', 'zip'], PROJECT_ROOT);
const archives = readdirSync(join(PROJECT_ROOT, 'release')).filter((name) => /\.(?:tar\.gz|zip)$/.test(name));
const unpacked = scratchFolder();
run(
  'tar',
  [
    '-xf',
    join(
      PROJECT_ROOT,
      'release',
      archives.find((name) => name.endsWith('.tar.gz')),
    ),
    '--strip-components=1',
  ],
  unpacked,
);
const fuses = run('npx', ['electron-fuses', 'read', '--app', join(unpacked, 'tare-app')], PROJECT_ROOT);
check(/RunAsNode is \S*Disabled/.test(fuses) && /OnlyLoadAppFromAsar is \S*Enabled/.test(fuses), 'the fuses are set');
check(existsSync(join(unpacked, 'resources/THIRD-PARTY-LICENSES.txt')), 'the third-party licences ship');
check(await dropsAndReads(join(unpacked, 'tare'), []), `the packaged app reads a drop (built: ${archives.join(', ')})`);

const command = (...args) =>
  spawnSync(join(unpacked, 'tare'), args, { env: { ...headless, TARE_HOME: scratchFolder() }, encoding: 'utf8' });
const [report, failure] = [
  command('diff', ...sides, '--json', '--exit-code'),
  command('diff', sides[0], 'missing.tgz'),
];
check(
  report.status === 1 && report.stderr === '' && JSON.parse(report.stdout).totals.toRead === 2 && failure.status === 2,
  `the packaged app runs tare diff with no display ${report.stderr}`,
);
checkCheckers(join(unpacked, 'tare'), 'in the packaged app');

const packed = scratchFolder();
run('npm', ['pack', '--pack-destination', packed], PROJECT_ROOT);
const clone = scratchFolder();
run('git', ['clone', '--quiet', PROJECT_ROOT, '.'], clone);
const INSTALLS = {
  'the packed tarball': [join(packed, readdirSync(packed)[0])],
  'a git URL': ['--install-links', `git+${pathToFileURL(clone)}`],
};
for (const [name, args] of Object.entries(INSTALLS)) {
  const prefix = scratchFolder();
  run('npm', ['install', '--global', '--prefix', prefix, ...args], prefix);
  const program = join(prefix, 'bin', 'tare');
  const { totals } = JSON.parse(run(program, ['diff', ...sides, '--json'], prefix));
  check(
    totals.files === 2 && totals.toRead === 2,
    `installed from ${name}, tare diff finds ${totals.files} files and ${totals.toRead} lines to read`,
  );
  check(await dropsAndReads(program, []), `installed from ${name}, tare opens the window and reads a drop`);
  checkCheckers(program, `installed from ${name}`);
}
