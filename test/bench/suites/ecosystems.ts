// A real pair from Cargo, Go and Maven each, fetched by name, against git.
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../../../app/platform/store/cache';
import { tare } from '../../fixtures/cli';
import { folderOf, scratchFolder } from '../../fixtures/scratch';
import { checkAgainstGit } from '../exactness';
import { check } from '../measure';
import { unpack } from '../packages';

const MODULE = 'github.com/BurntSushi/toml';
const PAIRS = [
  ['crate:serde_json', '1.0.120', '1.0.140', 'crate'],
  [`go:${MODULE}`, 'v1.3.2', 'v1.5.0', 'zip'],
  ['maven:com.google.code.gson:gson', '2.10.1', '2.11.0', 'jar'],
];

// The real go writes the go.sum that Tare checks its download against.
const project = folderOf({ 'go.mod': 'module bench\n' });
for (const version of ['v1.3.2', 'v1.5.0'])
  execFileSync('go', ['get', `${MODULE}@${version}`], { cwd: project, stdio: 'pipe' });

for (const [spec, from, to, extension] of PAIRS) {
  const sides = [`${spec}@${from}`, `@${to}`];
  const { stdout, stderr } = await tare(['diff', ...sides, '--json'], { cwd: project });
  if (stderr) throw new Error(stderr);
  const report = JSON.parse(stdout);
  const folders = [report.old, report.new].map(({ sha256, version }) => {
    const archive = join(scratchFolder(), `package.${extension}`);
    copyFileSync(cachePath('content', sha256), archive);
    return join(unpack(archive), extension === 'zip' ? `${MODULE}@${version}` : '');
  });
  check(
    report.old.origin.verified && report.new.origin.verified,
    `${spec}: ${report.new.origin.file} and its predecessor are verified by ${report.new.origin.digest.split(':')[0]}`,
  );
  await checkAgainstGit(`${spec} ${from} ${to}`, sides, folders);
}
