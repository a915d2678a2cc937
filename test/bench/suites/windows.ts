// The command line's main jobs on Node for Windows, under Wine.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { build } from 'rolldown';
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { hasProgram } from '../../../app/platform/system/system-packages';
import { npmPackage } from '../../fixtures/archives';
import { CLI, tare } from '../../fixtures/cli';
import { environmentWith, isolation } from '../../fixtures/environment';
import { folderOf, saved, scratchFolder } from '../../fixtures/scratch';
import { upgradeScene, writeInto } from '../../fixtures/upgrades';
import { fromConda } from '../conda';
import { check } from '../measure';

if (!hasProgram('wine')) throw new Error('wine is missing: install it to run this benchmark');
const node = join(fromConda('--platform', 'win-64', 'nodejs=22'), 'node.exe');
const WINE = { WINEPREFIX: scratchFolder(), WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
execFileSync('wine', ['winecfg', '-v', 'win10'], { env: environmentWith(WINE), stdio: 'ignore' });

const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Node cannot use a Unix pipe or look at a file that Unix opened, so a batch file opens its streams. */
async function wine(args, { cwd, env }) {
  const [stdin, stdout, stderr] = ['in', 'out', 'errors'].map((name) => saved(name, ''));
  const command = args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ');
  const batch = saved('run.cmd', `@${command} <${onWindows(stdin)} >${onWindows(stdout)} 2>${onWindows(stderr)}\r\n`);
  const child = spawn('wine', ['cmd', '/c', onWindows(batch)], {
    cwd,
    stdio: 'ignore',
    env: environmentWith({ ...env, ...WINE }),
    timeout: 300_000,
  });
  const [code] = await once(child, 'exit');
  return { code, stdout: readFileSync(stdout, 'utf8'), stderr: readFileSync(stderr, 'utf8') };
}

// Wine 8 lacks the socket option for a keep-alive's delay, and fails the connection that asks for it.
const forWine = saved('wine.cjs', "require('net').Socket.prototype.setKeepAlive = function () { return this; };");

const { registry, before, after } = await upgradeScene();
const cwd = folderOf({
  'old/package-lock.json': before,
  'new/package-lock.json': after,
  'one folder/lib/é.js': 'exports.a = 1;\r\n',
  'two folder/lib/é.js': "exports.a = require('child_process').exec('x');\r\n",
  'demo-1.tgz': readFileSync(npmPackage('demo', '1.0.0', { 'index.js': '// One\nexports.a = 1;\n' })),
  'demo-2.tgz': readFileSync(npmPackage('demo', '1.0.1', { 'index.js': '// Two\nexports.b = 1;\n' })),
  'shop/package.json': '{ "dependencies": { "plain": "*" } }',
  'shop/package-lock.json': before,
  'shop/src/main.js': "require('demo').a;\n",
});
const JOBS = [
  [0, 'diff', 'demo-1.tgz', 'demo-2.tgz', '--json'],
  [1, 'diff', 'one folder', 'two folder', '--patch', '--exit-code'],
  [1, 'diff', 'npm:hooked@1.0.0', '@1.0.1', '--markdown', '--fail-on', 'high'],
  [1, 'upgrades', 'old/package-lock.json', 'new/package-lock.json', '--fail-on', 'high'],
  [0, 'log', 'npm:plain@1.0.0', '@1.1.0'],
  [2, 'diff', 'demo-1.tgz', 'missing.tgz'],
];
const env = { ...isolation(), ...registry.env };
const tareOnWindows = (args) =>
  wine([onWindows(node), '--require', onWindows(forWine), onWindows(CLI), ...args], {
    cwd,
    env: { ...env, TARE_HOME: onWindows(scratchFolder()) },
  });
for (const [code, ...args] of JOBS) {
  const linux = await tare(args, { cwd, env: { ...env, TARE_HOME: scratchFolder() } });
  const windows = await tareOnWindows(args);
  windows.stderr = windows.stderr.replace(/^tare: note .* has no executable bits.*\n/gm, '');
  const isSame = ['code', 'stdout', 'stderr'].every((part) => windows[part] === linux[part]);
  check(isSame && windows.code === code, `tare ${args.join(' ')} exits with ${windows.code}, and prints as on Linux`);
  if (!isSame) console.log({ linux: linux.stdout + linux.stderr, windows: windows.stdout + windows.stderr });
}

// Wine 8 lacks a library that TypeScript's compiler needs, and pyright's junctions. So Tare's own reading answers these.
const WITH_PROJECT = {
  'diff demo-1.tgz demo-2.tgz --project shop': 'src/main.js:1: breaks: demo.a is gone',
  'outdated --project shop': 'npm install plain@1.1.0',
};
for (const [command, expected] of Object.entries(WITH_PROJECT)) {
  const { code, stdout } = await tareOnWindows(command.split(' '));
  check(code === 0 && stdout.includes(expected), `with no checker, tare ${command} says "${expected}"`);
}
await registry.stop();

// Node stands in for the packaged program and for an editor, and writes down the arguments that reach it.
const app = folderOf({
  'Tare.exe': readFileSync(node),
  'bin/tare.cmd': readFileSync(join(PROJECT_ROOT, 'build/launcher.cmd')),
  'bin/code': '',
  'bin/code.cmd': '@"%~dp0..\\Tare.exe" "%~dp0..\\note.cjs" %*\r\n',
  'note.cjs':
    "require('fs').writeFileSync(__dirname + '/noted', JSON.stringify(process.argv.slice(2))); process.exit(3);",
});
const noted = () => (existsSync(join(app, 'noted')) ? readFileSync(join(app, 'noted'), 'utf8') : '');
const launched = await wine(['cmd', '/c', 'bin\\tare.cmd', 'note.cjs', 'npm:a@1', '@2'], { cwd: app });
check(
  launched.code === 3 && noted() === '["npm:a@1","@2"]',
  `tare.cmd passes on ${noted()} and the exit code ${launched.code}`,
);

writeInto(app, { noted: '' });
await build({
  input: join(PROJECT_ROOT, 'app/platform/system/editor.ts'),
  platform: 'node',
  output: { file: join(app, 'editor.cjs'), format: 'cjs' },
});
const place = ['--goto', 'C:\\my shop\\a (1) & b.ts:3'];
const start = `require('./editor.cjs').launchEditor('code', ${JSON.stringify(place)}).then(() => setTimeout(() => {}, 5000))`;
writeInto(app, { 'start.cjs': start });
const editor = await wine([onWindows(node), 'start.cjs'], { cwd: app, env: { WINEPATH: onWindows(join(app, 'bin')) } });
for (let waited = 0; waited < 10 && noted() === ''; waited++) await setTimeout(1000);
check(noted() === JSON.stringify(place), `an editor's batch file gets ${noted()} ${editor.stderr}`);
spawnSync('wineserver', ['--wait'], { env: environmentWith(WINE) });
