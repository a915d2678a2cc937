import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';

const before = () => npmPackage('p', '1.0.0', { 'index.js': 'exports.gone = () => 1;\nexports.kept = () => 1;\n' });
const after = (version) => npmPackage('p', version, { 'index.js': 'exports.kept = () => 1;\n' });
const using = (name) => folderOf({ 'src/a.js': `const p = require('p');\np.${name}('a private remark');\n` });

test('--fail-on breaking counts broken uses, or without a project the breaks that the version does not announce', async () => {
  const gate = (version, ...more) => tare(['diff', before(), after(version), '--fail-on', 'breaking', ...more]);
  const [broken, spared, minor, major] = await Promise.all([
    gate('2.0.0', '--project', using('gone')),
    gate('1.1.0', '--project', using('kept')),
    gate('1.1.0'),
    gate('2.0.0'),
  ]);
  expect([broken, spared, minor, major].map(({ code }) => code)).toEqual([1, 0, 1, 0]);
  expect(broken.stderr).toContain('src/a.js:2: p.gone');
  expect(minor.stderr).toContain('breaking in a minor release: p.gone');
});

test("each format names the project's places, and neither it nor the data folder quotes them", async () => {
  const [project, home] = [using('gone'), scratchFolder()];
  const run = (format) =>
    tare(['diff', before(), after('2.0.0'), format, '--project', project], { env: { TARE_HOME: home } });
  const [json, ...others] = await Promise.all(['--json', '--stat', '--markdown', '--html'].map(run));
  expect(JSON.parse(json.stdout).project.uses).toMatchObject([
    { symbol: 'p.gone', path: 'src/a.js', line: 2, effect: 'breaks' },
  ]);
  for (const { stdout } of others) expect(stdout).toContain('src/a.js:2');
  const kept = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = [
    ...[json, ...others].map(({ stdout }) => stdout),
    ...kept.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')),
  ];
  expect(texts.filter((text) => text.includes('private remark'))).toEqual([]);
});

test('a missing project is an error', async () => {
  const { code, stderr } = await tare(['diff', before(), after('2.0.0'), '--project', join(scratchFolder(), 'absent')]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('absent cannot be read')]);
});
