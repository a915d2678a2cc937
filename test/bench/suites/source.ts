// `tare source` on real releases and clones of their repositories, with git as the oracle.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { tare } from '../../fixtures/cli';
import { scratchFolder } from '../../fixtures/scratch';
import { check } from '../measure';
import { fetchPackage } from '../packages';
import { cloneOf, git } from '../repositories';

/** The kind, the name, the version, the repository, and the tag as its release page gives it. */
const RELEASES = `
  npm express 5.1.0 expressjs/express v5.1.0
  npm axios 1.7.9 axios/axios v1.7.9
  npm zod 4.1.12 colinhacks/zod v4.1.12
  npm espree 10.3.0 eslint/js espree-v10.3.0
  wheel click 8.1.7 pallets/click 8.1.7
  wheel attrs 24.2.0 python-attrs/attrs 24.2.0
  sdist requests 2.32.3 psf/requests v2.32.3
  sdist httpx 0.27.2 encode/httpx 0.27.2
  crate serde_derive 1.0.210 serde-rs/serde v1.0.210
  crate anyhow 1.0.86 dtolnay/anyhow 1.0.86
  crate log 0.4.22 rust-lang/log 0.4.22
  crate regex-syntax 0.8.5 rust-lang/regex regex-syntax-0.8.5
  go github.com/google/uuid v1.6.0 google/uuid v1.6.0
  go github.com/spf13/cobra v1.8.1 spf13/cobra v1.8.1
  go github.com/BurntSushi/toml v1.4.0 BurntSushi/toml v1.4.0
  go github.com/go-chi/chi/v5 v5.1.0 go-chi/chi v5.1.0
  sources com.google.code.gson:gson 2.11.0 google/gson gson-parent-2.11.0
  sources commons-cli:commons-cli 1.9.0 apache/commons-cli rel/commons-cli-1.9.0
  sources org.jsoup:jsoup 1.18.1 jhy/jsoup jsoup-1.18.1
  sources org.slf4j:slf4j-api 2.0.16 qos-ch/slf4j v_2.0.16`;

const isZip = (archive) => /\.(whl|zip|jar)$/.test(archive);

/** Unpacks with the system's tools. `root` holds the package's files. */
function opened(archive, kind, name, version) {
  const folder = scratchFolder();
  execFileSync(...(isZip(archive) ? ['unzip', ['-q', archive]] : ['tar', ['-xf', archive]]), { cwd: folder });
  const root = kind === 'go' ? `${name}@${version}` : isZip(archive) ? '' : readdirSync(folder)[0];
  function repacked() {
    const path = join(scratchFolder(), basename(archive));
    const top = readdirSync(folder);
    execFileSync(...(isZip(archive) ? ['zip', ['-qrD', path, ...top]] : ['tar', ['-czf', path, ...top]]), {
      cwd: folder,
    });
    return path;
  }
  return { root: join(folder, root), repacked };
}

async function sourceOf(archive, clone) {
  const { stdout, stderr } = await tare(['source', archive, '--repo', clone, '--json']);
  return stdout === '' ? { error: stderr } : JSON.parse(stdout);
}

/** A file that is only in the package must have no namesake that git would call the same. */
function disagreements({ commit, files }, root, clone) {
  const held = git(clone, 'ls-tree', '-r', '-z', commit)
    .split('\0')
    .map((row) => row.split(/[ \t]/).slice(2));
  const ids = new Map(held.map(([id, ...path]) => [path.join(' '), id]));
  const input = files.map(({ path }) => join(root, path)).join('\n');
  const own = spawnSync('git', ['hash-object', '--no-filters', '--stdin-paths'], { input, cwd: clone })
    .stdout.toString()
    .split('\n');
  const statusOf = ({ path, sourcePath }, at) => {
    if (sourcePath !== null)
      return ids.has(sourcePath) ? (ids.get(sourcePath) === own[at] ? 'same' : 'differs') : 'absent';
    const hasTwin = [...ids].some(([other, id]) => id === own[at] && `/${other}`.endsWith(`/${path}`));
    return hasTwin ? 'same' : 'package-only';
  };
  return files.filter((file, at) => statusOf(file, at) !== file.status).map(({ path }) => path);
}

let [unaided, total, wrong, missed] = [0, 0, 0, 0];
for (const [kind, name, version, repository, tag] of RELEASES.trim()
  .split('\n')
  .map((row) => row.trim().split(' '))) {
  const [archive, clone] = [await fetchPackage(kind, name, version), cloneOf(repository)];
  const { root, repacked } = opened(archive, kind, name, version);
  const found = await sourceOf(archive, clone);
  if (found.commit !== git(clone, 'rev-parse', `${tag}^{commit}`).trim()) {
    console.log(`        ${name}: ${found.error ?? 'another commit'}`);
    continue;
  }
  unaided++;
  const unpacked = readdirSync(root, { recursive: true, withFileTypes: true }).filter((each) => !each.isDirectory());
  const odd = [...disagreements(found, root, clone), ...(unpacked.length === found.files.length ? [] : ['the count'])];
  [total, wrong] = [total + found.files.length, wrong + odd.length];

  const { path } = found.files.findLast(
    (file) =>
      /\.(?:js|ts|py|rs|go|java)$/.test(file.path) && (file.status === 'same' || file.explained === 'line-endings'),
  );
  const extra = posix.join(posix.dirname(path), `planted${posix.extname(path)}`);
  writeFileSync(join(root, extra), readFileSync(join(root, path)));
  appendFileSync(join(root, path), 'planted();\n');
  const planted = (await sourceOf(repacked(), clone)).files;
  const isFound = (wanted, status) =>
    planted.some((file) => file.path === wanted && file.status === status && !file.explained);
  missed += Number(!isFound(path, 'differs')) + Number(!isFound(extra, 'package-only'));

  const real = found.files.filter(({ status, explained }) => status !== 'same' && !explained).length;
  console.log(`        ${name}: ${found.files.length} files, ${real} real differences ${odd.slice(0, 3).join(', ')}`);
  if (name === 'express') check(real === 0, 'express 5.1.0 matches its tag');
}
check(unaided >= 18, `${unaided} of 20 releases find their commit unaided (at least 18)`);
check(wrong === 0, `${wrong} of ${total} files have another status than git gives`);
check(missed === 0, `${missed} of ${2 * unaided} planted lines and files are missed`);
