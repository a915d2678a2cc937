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
import { MANAGERS, PYTHONPATH } from '../package-managers';

const NPM_INSTALL = ['install', '--ignore-scripts', '--no-audit', '--no-update-notifier'];

const COMMANDS = {
  npm: () => ['npm', ...NPM_INSTALL],
  'npm, with a built-in npmrc'(home) {
    const real = realpathSync(execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim());
    rmSync(join(home, 'npm/bin'), { recursive: true });
    cpSync(join(real, '../..'), join(home, 'npm'), { recursive: true, force: false, dereference: true });
    writeFileSync(join(home, 'npm/bin/npm'), '');
    return [process.execPath, join(home, 'npm/bin/npm-cli.js'), ...NPM_INSTALL];
  },
  pnpm: () => [...MANAGERS.pnpm, 'install', '--ignore-scripts'],
  yarn: () => [...MANAGERS.yarn, 'install', '--ignore-scripts', '--non-interactive'],
  berry: () => [...MANAGERS.berry, 'install', '--mode=skip-build'],
  bun: () => [...MANAGERS.bun, 'install', '--ignore-scripts'],
  pip: () => [...MANAGERS.python, '-m', 'pip', 'download', '--no-input', '--disable-pip-version-check', 'demo==1'],
  uv: () => [...MANAGERS.uv, 'lock', '--python', MANAGERS.python[0]],
  poetry: () => [...MANAGERS.poetry, 'lock', '--no-interaction'],
  pdm: () => [...MANAGERS.python, '-m', 'pdm', 'lock'],
  pipenv: () => [...MANAGERS.python, '-m', 'pipenv', 'lock', '--python', MANAGERS.python[0]],
  cargo: () => ['cargo', 'generate-lockfile'],
  go: () => ['go', 'list', '-m', 'code.example/demo@v1.0.0'],
  mvn: () => ['mvn', '--batch-mode', 'validate'],
  bundler: () => [...MANAGERS.bundler, 'lock', '--retry=0'],
};

/** What only a lockfile can say is said by one. */
const LOCKS = {
  pypi: (url) =>
    `[[package]]\nname = "demo"\nversion = "1"\nsource = { type = "legacy", url = "${url}" }\n[metadata]\ncontent-hash = ""\n`,
  cargo: (url) => `[[package]]\nname = "demo"\nversion = "1.0.0"\nsource = "sparse+${url}"\n`,
  gem: (url) => `GEM\n  remote: ${url}\n  specs:\n    demo (1)\n\nDEPENDENCIES\n  demo\n`,
};

// A tool that turns to a public registry meets this proxy, and goes no further.
const fence = await serve((_, response) => response.writeHead(502).end());

for (const setup of SETUPS.filter(({ tool }) => tool?.match(process.env.TARE_BENCH_ONLY ?? ''))) {
  const { cwd, env: own, locked, asked } = await stage(setup);
  const env = {
    ...Object.fromEntries(
      Object.keys(process.env)
        .filter((name) => /^npm_/i.test(name))
        .map((name) => [name, undefined]),
    ),
    ...isolation(),
    PYTHONPATH,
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
  const [program, ...args] = COMMANDS[setup.tool](own.HOME);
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
    `${setup.tool}, ${setup.title}: ${byTool.join(', ')}${agree ? '' : `; Tare: ${byTare.join(', ')}\n${output.slice(-600)}`}`,
  );
}
await stopServers();
