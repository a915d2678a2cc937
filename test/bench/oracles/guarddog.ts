// GuardDog judges one version. To judge an upgrade, it is given both versions of the files that differ.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf } from '../../../app/core/archive/entry';
import { comparing } from '../../fixtures/engine';
import { folderOf } from '../../fixtures/scratch';
import { KEPT } from '../packages';

const VERSION = '3.2.0';
const LABELS = ['no_risks_detected', 'low', 'suspicious', 'high_risk'];

/** Its source-code rules need only YARA. */
function installedPython() {
  const home = join(KEPT, `guarddog-${VERSION}`);
  if (!existsSync(join(home, 'bin/guarddog'))) {
    execFileSync('python3', ['-m', 'venv', home]);
    execFileSync(join(home, 'bin/pip'), ['install', '-q', '--no-deps', 'yara-python', `guarddog==${VERSION}`]);
  }
  return join(home, 'bin/python');
}

function folderOfSide(pairs, side) {
  const entries = pairs.flatMap((pair) => pair[side] ?? []).filter(({ kind }) => kind !== 'symlink');
  return folderOf(Object.fromEntries(entries.map((entry) => [entry.path, { content: bytesOf(entry) }])));
}

/** `hasNewRisk`: a rule reports a risk in the new version and not in the old. `isSuspicious`: its label rose to that or above. */
export async function guarddogVerdicts(upgrades) {
  const folders = [];
  for (const sides of upgrades)
    await comparing(...sides, ({ pairs }) => folders.push(folderOfSide(pairs, 'old'), folderOfSide(pairs, 'new')));
  const output = execFileSync(installedPython(), [join(import.meta.dirname, 'guarddog-rules.py')], {
    input: JSON.stringify(folders),
    encoding: 'utf8',
  });
  const results = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return upgrades.map((_, at) => {
    const [before, after] = results.slice(2 * at, 2 * at + 2);
    const rank = ({ label }) => LABELS.indexOf(label);
    return {
      hasRisk: after.risks.length > 0,
      hasNewRisk: after.risks.some((rule) => !before.risks.includes(rule)),
      isSuspicious: rank(after) >= LABELS.indexOf('suspicious') && rank(after) > rank(before),
    };
  });
}
