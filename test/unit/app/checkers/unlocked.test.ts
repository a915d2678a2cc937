// Projects whose versions no lockfile gives, through the command line.
import { afterAll, expect, it } from 'vitest';
import { wheel, zip } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { needs } from '../../../fixtures/oracles';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { branchOf } from '../../../fixtures/upgrades';

afterAll(stopServers);

const registry = await startRegistry();
const publish = (name, version, text) =>
  registry.publish(wheel(name, version, { [`${name}.py`]: text }), name, version);
const demo = [
  publish('demo', '1.0', 'class File:\n    def save(self): ...\n'),
  publish('demo', '2.0', 'class File: ...\n'),
];
publish('maker', '1.0', 'from demo import File\ndef make() -> File: ...\n');
publish('maker', '2.0', 'def make(): ...\n');
const answerOf = async (args, cwd) =>
  JSON.parse((await tare([...args, '--json'], { cwd, env: { ...registry.env, TARE_HOME: scratchFolder() } })).stdout);
const brokenIn = ({ project }) =>
  project.uses.filter(({ effect }) => effect === 'breaks').map(({ line, detail, checker }) => [line, detail, checker]);
const manifest = (requirement) => `[project]\nname = "app"\ndependencies = ["${requirement}"]\n`;

it('takes the other packages at the versions of the virtual environment', async () => {
  const cwd = folderOf({
    'pyproject.toml': manifest('maker'),
    '.venv/pyvenv.cfg': '',
    '.venv/lib/python3.12/site-packages/maker-1.0.dist-info/METADATA': '',
    'main.py': 'import demo, maker\nmaker.make().save()\n',
  });
  expect(brokenIn(await answerOf(['diff', ...demo, '--project', '.'], cwd))).toEqual([
    [2, 'demo.File.save is gone', 'pyright'],
  ]);
}, 60_000);

it('checks from a range that has no lower bound', async () => {
  const before = { 'pyproject.toml': manifest('demo<2'), 'main.py': 'import demo\ndemo.File().save()\n' };
  const folder = branchOf(before, { 'pyproject.toml': manifest('demo>=2') });
  const { upgrades } = await answerOf(['upgrades', '--base', 'main'], folder);
  expect(upgrades.map(brokenIn)).toEqual([[[2, 'demo.File.save is gone', 'pyright']]]);
}, 60_000);

it("leaves a Go module's new major version to Tare's own reading, while the project imports the old path", async (context) => {
  needs(context, 'go');
  const sides = [
    ['code.example/demo', 'v1.0.0', 'func Gone() {}'],
    ['code.example/demo/v2', 'v2.0.0', ''],
  ].map(([name, version, text]) =>
    saved(
      'demo.zip',
      zip(
        { 'go.mod': `module ${name}\n`, 'demo.go': `package demo\nfunc Kept() {}\n${text}\n` },
        `${name}@${version}/`,
      ),
    ),
  );
  const cwd = folderOf({
    'go.mod': 'module code.example/app\ngo 1.21\nrequire code.example/demo v1.0.0\n',
    'main.go': 'package main\nimport "code.example/demo"\nfunc main() { demo.Gone() }\n',
  });
  const answer = await answerOf(['diff', ...sides, '--project', '.'], cwd);
  expect(answer.project.checker).toMatchObject({ name: 'go', status: 'done', gaps: [] });
  expect(brokenIn(answer).at(-1)).toEqual([3, expect.stringContaining('Gone'), null]);
}, 180_000);
