// Fetches real packages with each ecosystem's own tool, apart from Tare's own code, and keeps them between runs.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { scratchFolder } from '../fixtures/scratch';

export const KEPT = join(envPaths('tare', { suffix: '' }).cache, 'bench');
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });

async function fromIndex(kind, name, version, folder) {
  const index =
    process.env.PIP_INDEX_URL ??
    run('python3', '-c', 'from pip._internal.models.index import PyPI; print(PyPI.simple_url)');
  const page = await fetch(`${index.trim().replace(/\/$/, '')}/${name}/`, { headers: { accept: 'text/html' } });
  const links = [...(await page.text()).matchAll(/href="([^"#]+)/g)].map(([, href]) => new URL(href, page.url));
  const fileOf = (url) => decodeURIComponent(url.pathname.split('/').at(-1));
  const patterns =
    kind === 'sdist' ? [/^\.(tar\.\w+|zip)$/] : [/-none-any\.whl$/, /-(cp311|abi3|none)-.*manylinux.*x86_64\.whl$/];
  for (const pattern of patterns) {
    const link = links.find(
      (url) =>
        /^(-|\.tar|\.zip)/.test(fileOf(url).split(`-${version}`)[1]) &&
        pattern.test(fileOf(url).split(`-${version}`)[1]),
    );
    if (!link) continue;
    const response = await fetch(link);
    if (!response.ok) throw new Error(`${fileOf(link)}: status ${response.status}`);
    return writeFileSync(join(folder, fileOf(link)), Buffer.from(await response.arrayBuffer()));
  }
  throw new Error(`The index has no ${kind} of ${name} ${version}.`);
}

function fromCargo(name, version, folder) {
  run('cargo', 'info', '--quiet', `${name}@${version}`);
  const file = `${name}-${version}.crate`;
  const cache = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry/cache');
  const places = readdirSync(cache).map((registry) => join(cache, registry, file));
  copyFileSync(places.find(existsSync), join(folder, file));
}

function fromGo(name, version, folder) {
  const { Zip } = JSON.parse(run('go', 'mod', 'download', '-json', `${name}@${version}`));
  copyFileSync(Zip, join(folder, `${version}.zip`));
}

const fromMaven = (artifact, folder) =>
  run('mvn', '-q', '-B', 'dependency:copy', `-Dartifact=${artifact}`, `-DoutputDirectory=${folder}`);

const FETCHERS = {
  npm: (name, version, folder) =>
    run('npm', 'pack', `${name}@${version}`, '--ignore-scripts', '--silent', '--pack-destination', folder),
  wheel: (...rest) => fromIndex('wheel', ...rest),
  sdist: (...rest) => fromIndex('sdist', ...rest),
  crate: fromCargo,
  go: fromGo,
  jar: (name, version, folder) => fromMaven(`${name}:${version}`, folder),
  sources: (name, version, folder) => fromMaven(`${name}:${version}:jar:sources`, folder),
};

/** The path of a published file. `kind` is npm, wheel, sdist, crate, go, jar or sources (a jar of them). */
export async function fetchPackage(kind, name, version) {
  const folder = join(KEPT, `${kind}-${name.replace(/[/:]/g, '+')}-${version}`);
  if (!existsSync(folder)) {
    const partial = `${folder}.${process.pid}`;
    mkdirSync(partial, { recursive: true });
    await FETCHERS[kind](name, version, partial);
    renameSync(partial, folder);
  }
  return join(folder, readdirSync(folder)[0]);
}

/** Takes `'npm axios 1.8.1 1.8.2'`, and returns the two paths. */
export function fetchPair(pair) {
  const [kind, name, ...versions] = pair.split(' ');
  return Promise.all(versions.map((version) => fetchPackage(kind, name, version)));
}

/** Unpacks an archive with the system's tools, without a tarball's root folder. */
export function unpack(archive) {
  const folder = scratchFolder();
  if (/\.(whl|zip|jar)$/.test(archive)) run('unzip', '-qo', archive, '-d', folder);
  else run('tar', '-xf', archive, '-C', folder, '--strip-components=1', '--no-same-owner');
  return folder;
}
