// Real projects' manifests and lockfiles for the mutations. Each locked package is a stand-in with its name, version and
// dependencies, so the files change only in their hashes and hosts, and nothing of a real package is fetched or run.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { idOf, readLockfile } from '../../app/installs/lockfile';
import { hashOf } from '../fixtures/ecosystems';
import { cloneOf, git } from './repositories';

/** The second commit lends its values to the first. */
export const REAL_PROJECTS = {
  npm: ['motdotla/dotenv', 'cd971cb', 'c83415b'],
  pnpm: ['unjs/ofetch', 'd61b2fc', '47ab1dc'],
  yarn: ['mattphillips/deep-object-diff', 'b23ee05', '98d05ee'],
  uv: ['pallets/itsdangerous', '7edfa12', '91952b9'],
  cargo: ['sharkdp/hexyl', 'abc20a3', '8eb6d47'],
  go: ['charmbracelet/gum', '02d6f06', '716d8b5'],
};

/** The project's own scripts are real ones, and the tool must not fetch another release of itself. */
function withoutScripts(text) {
  const { scripts: _, packageManager: __, ...rest } = JSON.parse(text);
  return JSON.stringify(rest, null, 2);
}

function needsOf(pkg, { links }, tool) {
  const own = links.filter(({ from, isMember }) => !isMember && from === idOf(pkg));
  const rangeOf = ({ as, to }) => (as === to.name ? to.version : `npm:${to.name}@${to.version}`);
  // Python's and Go's lockfiles are installed as they stand.
  return tool === 'uv' || tool === 'go' ? {} : Object.fromEntries(own.map((link) => [link.as, rangeOf(link)]));
}

/** A crate must have each feature that the project enables. */
function featuresIn(manifests, name) {
  const named = manifests.flatMap((text) => parseToml(text).dependencies?.[name]?.features ?? []);
  return Object.fromEntries(named.map((feature) => [feature, []]));
}

/** `installer` is the tool with its generated project. */
export async function withRealProject(tool, installer) {
  const [repository, ...commits] = REAL_PROJECTS[tool];
  const folder = cloneOf(repository);
  const mutated = installer.mutated.filter((path) => path !== 'go.work');
  const paths = mutated.filter((path) => path !== 'go.sum');
  const sides = commits.map((commit) =>
    Object.fromEntries(paths.map((path) => [path, git(folder, 'show', `${commit}:${path}`)])),
  );
  const locks = [];
  for (const files of sides) {
    if (files['package.json']) files['package.json'] = withoutScripts(files['package.json']);
    const companion = (name) => (files[name] === undefined ? null : Buffer.from(files[name]));
    locks.push(await readLockfile({ label: paths[0], bytes: companion(paths[0]), companion }));
  }
  const locked = locks.flatMap((lock) =>
    lock.packages.filter(({ source }) => source.kind === 'registry').map((pkg) => ({ pkg, lock })),
  );
  const manifests = tool === 'cargo' ? sides.map((files) => files['Cargo.toml']) : [];
  const standIns = [...new Map(locked.toReversed().map((each) => [idOf(each.pkg), each])).values()].map(
    ({ pkg, lock }) => [pkg.name, pkg.version, needsOf(pkg, lock, tool), featuresIn(manifests, pkg.name)],
  );

  const [digests, fragments] = [new Map(), new Map()];
  let origin;
  function published(name, version, file, served) {
    origin = served;
    fragments.set(`${name}/-/${basename(name)}-${version}.tgz`, hashOf(file, 'sha1'));
    for (const { pkg } of locked.filter((each) => each.pkg.name === name && each.pkg.version === version))
      for (const { algorithm, hex } of pkg.hashes) {
        const digest = createHash(algorithm).update(readFileSync(file)).digest();
        digests
          .set(hex, digest.toString('hex'))
          .set(Buffer.from(hex, 'hex').toString('base64'), digest.toString('base64'));
      }
  }
  function rewritten(text) {
    // Yarn repeats a file's SHA-1 after its address.
    const addressed = text.replace(
      /(\/\/[^/]+\/)([^#\s]+)#[\da-f]{40}/g,
      (_, host, path) => `${host}${path}#${fragments.get(path)}`,
    );
    const hashed = addressed.replace(/(?<=sha\d+-)[\w+/=]+|\b[\da-f]{40,}/g, (digest) => digests.get(digest) ?? digest);
    // Cargo knows its registry by an address that it never asks, and Go's paths are no addresses.
    return tool === 'go'
      ? text
      : hashed.replace(/(?<!registry\+)https?:\/\/[\w.-]+/g, origin).replace(/, size = \d+/g, '');
  }
  const sourcesOf = (side) =>
    ({
      cargo: { 'src/lib.rs': '', 'src/main.rs': '' },
      go: { 'a.go': `package app\n${locks[side].packages.map(({ name }) => `import _ "${name}"\n`).join('')}` },
    })[tool];
  return {
    ...installer,
    mutated,
    registry: () => installer.registry(standIns, published),
    files: (side) => ({
      ...sourcesOf(side),
      ...Object.fromEntries(paths.map((path) => [path, rewritten(sides[side][path])])),
    }),
    lock: tool === 'go' ? [installer.lock[0], 'mod', 'download', 'all'] : null,
    install: tool === 'uv' ? [...installer.install, '--no-install-project', '--no-build'] : installer.install,
  };
}
