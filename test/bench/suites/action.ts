// All that docs/ci.md tells a user to paste, under npm 12, from the last commit, on a real upgrade to React 19.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse, stringify } from 'yaml';
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { commandsIn, pullRequestCheckout, runAction, startGitHub } from '../../fixtures/action';
import { scratchFolder } from '../../fixtures/scratch';
import { gitIn, writeInto } from '../../fixtures/upgrades';
import { fromConda } from '../conda';
import { check } from '../measure';
import { cloneOf } from '../repositories';

const tools = fromConda('actionlint', 'shellcheck', 'nodejs=24');
const prefix = scratchFolder();
const env = {
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) =>
      /^npm_(?!config_(?:registry|cafile))/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: [join(prefix, 'bin'), join(tools, 'bin'), process.env.PATH].join(delimiter),
  npm_config_prefix: prefix,
};
const options = { env: { ...process.env, ...env }, encoding: 'utf8' };
execFileSync('npm', ['install', '--global', 'npm@12'], options);
const npm = `npm ${execFileSync('npm', ['--version'], options).trim()}`;

function cleanCheckout(repository) {
  const folder = scratchFolder();
  gitIn(folder, 'clone', repository, '.');
  return folder;
}
const linted = cleanCheckout(PROJECT_ROOT);
const pasted = (language) =>
  readFileSync(join(linted, 'docs/ci.md'), 'utf8').split(`\`\`\`${language}\n`)[1].split('```')[0];

// actionlint reads an Action's inputs but not its steps, so it gets those as a workflow too.
const { inputs, runs } = parse(readFileSync(join(linted, 'action.yml'), 'utf8'));
writeInto(linted, {
  '.github/workflows/guide.yml': pasted('yaml').replace('OWNER/tare@COMMIT', './'),
  '.github/workflows/steps.yml': stringify({
    on: {
      workflow_call: { inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }])) },
    },
    jobs: { steps: { 'runs-on': 'ubuntu-latest', steps: runs.steps } },
  }),
});
const lint = spawnSync('actionlint', [], { ...options, cwd: linted });
check(
  lint.status === 0,
  `actionlint passes ${readdirSync(join(linted, '.github/workflows')).join(', ')} ${lint.stdout}`,
);

const repository = cloneOf('satnaing/shadcn-admin');
gitIn(repository, 'checkout', '--force', '-B', 'main', '56b71aef^');
gitIn(repository, 'checkout', '-b', 'work');
gitIn(repository, 'checkout', '56b71aef', '--', 'package.json', 'pnpm-lock.yaml');
gitIn(repository, 'commit', '--message=Upgrade');

const host = await startGitHub();
for (const turn of ['first', 'second']) {
  const run = await runAction(host, pullRequestCheckout(repository), { env, from: cleanCheckout(linted) });
  const marked = commandsIn(run.log).filter(({ file }) => file);
  const links = run.summary.match(/\/blob\//g)?.length;
  const isInstalled = run.ran.includes('Install Tare without Electron');
  check(
    run.code === 1 && marked.length === 8 && links >= 8 && isInstalled === (turn === 'first'),
    `the ${turn} run ${isInstalled ? `installs with ${npm}` : 'installs nothing'}, exits with ${run.code}, marks ${marked.length} of 8 errors, and writes ${run.summary.length} characters with ${links} links`,
  );
  if (run.code !== 1) console.log(run.log);
  const modules = readdirSync(join(run.temp, 'tare-program/node_modules')).filter((name) => !name.startsWith('.'));
  check(!modules.includes('electron'), `it has ${modules.join(', ')}`);
}
check(host.comments.length === 1, `the two runs leave ${host.comments.length} comment`);
await host.stop();

const checkout = pullRequestCheckout(repository);
const plain = spawnSync('sh', ['-ec', pasted('sh')], {
  ...options,
  cwd: checkout,
  env: { ...options.env, TARE_REPOSITORY: pathToFileURL(linted).href, TMPDIR: scratchFolder() },
});
const breaks = plain.stderr.match(/^tare: .*: breaks: /gm)?.length;
check(
  plain.status === 1 && breaks === 8 && !existsSync(join(prefix, 'lib/node_modules/tare/node_modules/electron')),
  `with ${npm}, the plain commands install no Electron, exit with ${plain.status} and name ${breaks} of 8 errors`,
);
if (breaks !== 8) console.log(plain.stderr);
