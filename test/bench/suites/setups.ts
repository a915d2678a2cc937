// For each configuration: the servers that the package manager asks, with the credential, against those that Tare asks.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tare } from '../../fixtures/cli';
import { environmentWith, isolation } from '../../fixtures/environment';
import { serve, stopServers } from '../../fixtures/registry-server';
import { saved } from '../../fixtures/scratch';
import { SETUPS, stage } from '../../fixtures/setups';
import { check } from '../measure';
import { NEWEST } from '../newest-managers';
import { MANAGERS, PYTHONPATH } from '../package-managers';

const NPM_INSTALL = ['install', '--ignore-scripts', '--no-audit', '--no-update-notifier'];

const npm = realpathSync(execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim());
const VERSIONS = { pinned: { ...MANAGERS, npm: [process.execPath, npm], env: { PYTHONPATH } }, newest: NEWEST };

const commandsOf = (managers) => ({
  npm: () => [...managers.npm, ...NPM_INSTALL],
  'npm, with a built-in npmrc'(home) {
    const [node, real] = managers.npm;
    rmSync(join(home, 'npm/bin'), { recursive: true });
    cpSync(join(real, '../..'), join(home, 'npm'), { recursive: true, force: false, dereference: true });
    writeFileSync(join(home, 'npm/bin/npm'), '');
    return [node, join(home, 'npm/bin/npm-cli.js'), ...NPM_INSTALL];
  },
  pnpm: () => [...managers.pnpm, 'install', '--ignore-scripts', '--no-frozen-lockfile'],
  yarn: () => [...managers.yarn, 'install', '--ignore-scripts', '--non-interactive'],
  berry: () => [...managers.berry, 'install', '--mode=skip-build'],
  bun: () => [...managers.bun, 'install', '--ignore-scripts'],
  pip: () => [...managers.python, '-m', 'pip', 'download', '--no-input', '--disable-pip-version-check', 'demo==1'],
  uv: () => [...managers.uv, 'lock', '--python', managers.python[0]],
  poetry: () => [...managers.poetry, 'lock', '--no-interaction'],
  pdm: () => [...managers.python, '-m', 'pdm', 'lock'],
  pipenv: () => [...managers.python, '-m', 'pipenv', 'lock', '--python', managers.python[0]],
  cargo: () => ['cargo', 'generate-lockfile'],
  go: () => ['go', 'list', '-m', 'code.example/demo@v1.0.0'],
  mvn: () => ['mvn', '--batch-mode', 'validate'],
  bundler: () => [...managers.bundler, 'lock', '--retry=0'],
});

/** What only a lockfile can say is said by one. */
const LOCKS = {
  npm: () => "lockfileVersion: '9.0'\npackages:\n  '@corp/demo@work:1.0.0':\n    resolution: {}\n",
  pypi: (url) =>
    `[[package]]\nname = "demo"\nversion = "1"\nsource = { type = "legacy", url = "${url}" }\n[metadata]\ncontent-hash = ""\n`,
  cargo: (url) => `[[package]]\nname = "demo"\nversion = "1.0.0"\nsource = "sparse+${url}"\n`,
  gem: (url) => `GEM\n  remote: ${url}\n  specs:\n    demo (1)\n\nDEPENDENCIES\n  demo\n`,
};

// A tool that turns to a public registry meets this proxy, and goes no further.
const fence = await serve((_, response) => response.writeHead(502).end());

const runs = SETUPS.filter(({ tool }) => tool?.match(process.env.TARE_BENCH_ONLY ?? '')).flatMap((setup) =>
  (setup.newestOnly ? ['newest'] : ['pinned', 'newest']).map((version) => ({ setup, version })),
);

for (const { setup, version } of runs) {
  const { cwd, env: own, locked, asked } = await stage(setup);
  const env = {
    ...Object.fromEntries(
      Object.keys(process.env)
        .filter((name) => /^npm_/i.test(name))
        .map((name) => [name, undefined]),
    ),
    ...isolation(),
    ...VERSIONS[version].env,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    MAVEN_OPTS: `-Duser.home=${own.HOME}`,
    YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
    YARN_ENABLE_TELEMETRY: 'false',
    POETRY_VIRTUALENVS_CREATE: 'false',
    POETRY_KEYRING_ENABLED: 'false',
    PDM_CHECK_UPDATE: 'false',
    HTTPS_PROXY: fence.origin,
    NO_PROXY: '127.0.0.1',
    ...own,
  };
  if (setup.tool === 'yarn') delete env.YARN_UNSAFE_HTTP_WHITELIST;
  const [program, ...args] = commandsOf(VERSIONS[version])[setup.tool](own.HOME);
  const output = await new Promise((done) =>
    execFile(program, args, { cwd, env: environmentWith(env), timeout: 120_000 }, (_, ...streams) =>
      done(streams.join('')),
    ),
  );
  const byTool = asked();
  const [ecosystem, name] = setup.spec.split(' ');
  const command = locked
    ? ['upgrades', saved('old', ''), saved('new', LOCKS[ecosystem](locked))]
    : ['diff', `${ecosystem === 'cargo' ? 'crate' : ecosystem}:${name}@1.0.0`, '@1.0.0'];
  await tare(command, { cwd, env });
  const byTare = asked();
  const agree = byTool.length > 0 && isDeepStrictEqual(byTool, byTare);
  check(
    agree,
    `${version} ${setup.tool}, ${setup.title}: ${byTool.join(', ')}${agree ? '' : `; Tare: ${byTare.join(', ')}\n${output.slice(-600)}`}`,
  );
}
await stopServers();
