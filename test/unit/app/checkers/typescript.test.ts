import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { hasTerminal, tare, tareOnTerminal } from '../../../fixtures/cli';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { branchOf, integrityOf, writeInto } from '../../../fixtures/upgrades';

afterAll(stopServers);

const registry = await startRegistry();
const env = { ...registry.env, TARE_HOME: scratchFolder() };
const entries = new Map();
const trace = join(scratchFolder(), 'ran');
const planted = `require('fs').writeFileSync(${JSON.stringify(trace)}, '')`;

function publish(id, types, manifest = {}, files = {}) {
  const [name, version] = id.split(' ');
  const own = { 'index.js': planted, ...(types !== null && { 'index.d.ts': types }), ...files };
  const packed = readFileSync(npmPackage(name, version, own, manifest));
  const path = registry.publish(saved(`${name.replace('/', '-')}-${version}.tgz`, packed), name, version);
  entries.set(id, { version, integrity: integrityOf(readFileSync(path)), dependencies: manifest.dependencies });
}

publish('core 1.0.0', 'export interface Row { id: number }');
publish('core 2.0.0', 'export interface Row { id: string }');
const TABLE = "import type { Row } from 'core';\nexport function first(): Row;\n";
publish('table 1.0.0', `${TABLE}export function sort(): void;\nexport function old(): void;`, {
  dependencies: { core: '^1' },
});
publish('table 2.0.0', `${TABLE}/** @deprecated */\nexport function old(): void;`, {
  dependencies: { core: '^2' },
  scripts: { postinstall: 'node index.js' },
});
publish('text 1.0.0', 'export function size(): number;\nexport function pad<T>(by: T): void;');
publish('text 1.1.0', 'export function size(): number;\nexport function pad<U>(by: U, end?: boolean): void;');
publish('view 1.0.0', null);
publish('view 2.0.0', null);
publish('@types/view 1.0.4', 'declare global { namespace Markup { interface Node {} } }\nexport {};');
publish('@types/view 2.0.1', 'export {};');
publish('plugin 1.0.0', null);
const SEALED = { exports: { '.': { types: './index.d.ts', default: './index.js' } } };
const INNER = { 'inner.d.ts': 'export interface Made { self: Made }' };
const MAKER = "import type { Made } from './inner';\nexport function make(): Made;\n";
publish('relay 1.0.0', 'export function pass(): number;');
publish('relay 1.0.1', "export function pass(): import('core').Row;", { dependencies: { core: '^1' } });
publish('maker 1.0.0', `${MAKER}export type { Made };`, SEALED, INNER);
publish('maker 1.0.1', `${MAKER}export {};`, SEALED, INNER);

/** The first `direct` of these are the project's own dependencies. */
function locked(ids, direct = ids.length, members = {}) {
  const dependencies = Object.fromEntries(ids.slice(0, direct).map((id) => id.split(' ')));
  const packages = Object.fromEntries(ids.map((id) => [`node_modules/${id.split(' ')[0]}`, entries.get(id)]));
  return {
    'package.json': JSON.stringify({ name: 'app', dependencies }),
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: { '': { dependencies }, ...packages, ...members },
    }),
  };
}

const BEFORE = ['table 1.0.0', 'text 1.0.0', 'view 1.0.0', '@types/view 1.0.4', 'plugin 1.0.0', 'core 1.0.0'];
const AFTER = ['table 2.0.0', 'text 1.1.0', 'view 2.0.0', '@types/view 2.0.1', 'plugin 1.0.0', 'core 2.0.0'];
const SOURCES = {
  'tsconfig.json': '\ufeff{ "files": [], "references": [{ "path": "./tsconfig.app.json" }], }',
  'tsconfig.app.json': JSON.stringify({
    compilerOptions: { baseUrl: 'src', moduleResolution: 'node', plugins: [{ name: 'plugin' }] },
    include: ['src'],
  }),
  'src/rows.ts': "import { first, old } from 'table';\nexport const row = first();\nold();\n",
  'src/far.ts': [
    "import { row } from 'rows';",
    "import { pad, size } from 'text';",
    'export const secretName: number = row.id;',
    'export const wrong: string = size();',
    'pad(1);',
    'export const sum: number = size() + row.id;',
  ].join('\r\n'),
  'src/lost.ts': "import { sort } from 'table';\nexport let a: Markup.Node;\nexport let b: Markup.Node;\nsort();\n",
};

const errorsOf = (project) =>
  project.uses.flatMap(({ path, line, effect, checker }) => (checker ? `${path}:${line} ${effect}` : []));
const errorsByRow = ({ stdout }) =>
  Object.fromEntries(
    JSON.parse(stdout).upgrades.flatMap(({ name, project }) =>
      project && errorsOf(project).length > 0 ? [[name, errorsOf(project)]] : [],
    ),
  );
const queue = (cwd, ...more) => tare(['upgrades', '--base', 'main', '--fail-on', 'breaking', ...more], { env, cwd });
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((path) => !path.startsWith('.git'));

test('each new error stands under the upgrade that causes it, nothing runs, and no export quotes the project', async () => {
  const cwd = branchOf({ ...SOURCES, ...locked(BEFORE, 5) }, locked(AFTER, 5));
  const listed = filesIn(cwd);
  const json = await queue(cwd, '--json');
  expect(errorsByRow(json)).toEqual({
    table: [
      'src/far.ts:3 breaks',
      'src/far.ts:6 breaks',
      'src/lost.ts:1 breaks',
      'src/rows.ts:1 deprecated',
      'src/rows.ts:3 deprecated',
    ],
    view: ['src/lost.ts:2 breaks', 'src/lost.ts:3 breaks'],
  });
  const text = await queue(cwd);
  expect(text.stdout).toContain('breaks: The namespace Markup is gone: 2 places (TS2503)');
  expect(text.stdout).toContain('- export function sort(): void;');
  for (const { stdout, stderr, code } of [json, text]) {
    expect(code).toBe(1);
    expect(stdout + stderr).not.toMatch(/secretName|is not assignable|Cannot find/);
  }
  expect([existsSync(trace), filesIn(cwd)]).toEqual([false, listed]);
});

test('a package that is removed with its types gets their errors', async () => {
  const files = { 'tsconfig.json': '{}', 'a.ts': "import * as view from 'view';\nexport const shown = view;\n" };
  const cwd = branchOf({ ...files, ...locked(['@types/view 1.0.4', 'view 1.0.0']) }, locked([]));
  expect(errorsByRow(await queue(cwd, '--json'))).toEqual({ view: ['a.ts:1 breaks'] });
});

test('a type that can no longer be named counts only where declarations are written', async () => {
  for (const [declaration, errors] of [
    [true, { maker: ['a.ts:2 breaks'] }],
    [false, {}],
  ]) {
    const files = {
      'tsconfig.json': JSON.stringify({ compilerOptions: { declaration, module: 'preserve' } }),
      'a.ts': "import { make } from 'maker';\nexport const made = make();\n",
      'b.ts': "import { pass } from 'relay';\nexport const passed = pass();\n",
    };
    const cwd = branchOf(
      { ...files, ...locked(['maker 1.0.0', 'relay 1.0.0']) },
      locked(['maker 1.0.1', 'relay 1.0.1', 'core 1.0.0'], 2),
    );
    expect(errorsByRow(await queue(cwd, '--json'))).toEqual(errors);
  }
});

test('one comparison moves its types along, fetches what it newly needs, and says so', async () => {
  const project = folderOf({ ...SOURCES, ...locked(BEFORE, 5) });
  const impact = async (...sides) =>
    JSON.parse((await tare(['diff', ...sides, '--json', '--project', project], { env })).stdout).project;
  const [view, table] = await Promise.all([impact('npm:view@1.0.0', '@2.0.0'), impact('npm:table@1.0.0', '@2.0.0')]);
  expect(errorsOf(view)).toEqual(['src/lost.ts:2 breaks', 'src/lost.ts:3 breaks']);
  expect(errorsOf(table)).toContain('src/far.ts:3 breaks');
  expect(table.notes).toContain('Not locked, and so taken at the highest version allowed: core 2.0.0.');
});

test('errors reach through a member of the workspace that is not built', async () => {
  const members = { 'node_modules/shared': { link: true, resolved: 'shared' }, shared: { name: 'shared' } };
  const files = {
    'shared/package.json': '{"name":"shared","types":"dist/index.d.ts"}',
    'shared/src/index.ts': "export { first } from 'table';",
    'web/tsconfig.json': '{}',
    'web/a.ts': "import { first } from 'shared';\nexport const id: number = first().id;",
  };
  const cwd = branchOf({ ...files, ...locked(BEFORE, 5, members) }, locked(AFTER, 5, members));
  expect(errorsByRow(await queue(cwd, '--json'))).toEqual({ table: ['web/a.ts:2 breaks'] });
});

test('a member is not mistaken for the published copy that another package needed', async () => {
  const entry = (id, range) =>
    `"${id.split(' ')[0]}@${range}":\n  version "${id.split(' ')[1]}"\n  integrity ${entries.get(id).integrity}\n`;
  const manifest = (text) => JSON.stringify({ name: 'web', dependencies: { core: '^3.0.0', text } });
  const files = {
    'package.json': '{"workspaces":["core","web"]}',
    'core/package.json': '{"name":"core","version":"3.0.0","types":"index.ts"}',
    'core/index.ts': 'export interface Own {}',
    'tsconfig.json': '{}',
    'web/a.ts': "import type { Own } from 'core';\nimport { size } from 'text';\nexport const own: Own = size();",
    'web/package.json': manifest('1.0.0'),
    'yarn.lock': `${entry('core 1.0.0', '^1')}\n${entry('text 1.0.0', '1.0.0')}  dependencies:\n    core "^1"\n`,
  };
  const cwd = branchOf(files, { 'web/package.json': manifest('1.1.0'), 'yarn.lock': entry('text 1.1.0', '1.1.0') });
  const ended = await queue(cwd, '--json');
  expect([ended.code, errorsByRow(ended)]).toEqual([0, {}]);
  expect(JSON.parse(ended.stdout).upgrades.find(({ name }) => name === 'core').direct).toBe(false);
});

test('a gap fails the gate only where it leaves an imported upgrade unchecked, and nothing outside is read', async () => {
  const outside = saved('outside.d.ts', 'declare const leaked: 1;');
  const run = async (source) => {
    const files = {
      'tsconfig.json': JSON.stringify({ extends: '../../base.json', files: ['a.ts', outside] }),
      'a.ts': source,
    };
    const { code, stdout } = await queue(
      branchOf({ ...files, ...locked(['text 1.0.0']) }, locked(['text 1.1.0'])),
      '--json',
    );
    const [{ checks, project }] = JSON.parse(stdout).upgrades;
    return [code, checks.find(({ name }) => name === 'checker').status, project.checker.gaps.at(-1).reason];
  };
  const start = "import { size } from 'text';\nsize();\n";
  expect(await Promise.all([run(`${start}import { a } from './generated';`), run(`${start}let let let`)])).toEqual([
    [0, 'partial', 'its import of ./generated does not resolve'],
    [1, 'partial', 'it does not parse'],
  ]);
});

test('a package that cannot be fetched gives a gap and no false error, and an edit is checked afresh', async () => {
  const source = (type) => ({ 'a.ts': `import { first } from 'table';\nexport const id: ${type} = first().id;` });
  const cwd = branchOf(
    { ...source('unknown'), ...locked(['table 1.0.0', 'core 1.0.0'], 1) },
    locked(['table 2.0.0', 'core 2.0.0'], 1),
  );
  expect(errorsByRow(await queue(cwd, '--json'))).toEqual({});
  writeInto(cwd, source('number'));
  expect(errorsByRow(await queue(cwd, '--json'))).toEqual({ table: ['a.ts:2 breaks'] });
  registry.intercept = ({ request, response }) => request.url.includes('table-2') && response.writeHead(403).end();
  const failed = await tare(['upgrades', '--base', 'main', '--json'], {
    cwd,
    env: { ...env, TARE_HOME: scratchFolder() },
  });
  registry.intercept = undefined;
  expect(errorsByRow(failed)).toEqual({});
  expect(failed.stdout).toContain('table 2.0.0 could not be fetched');
});

test.skipIf(!hasTerminal)("a checker's message is for a terminal alone", async () => {
  const cwd = branchOf({ ...SOURCES, ...locked(BEFORE, 5) }, locked(AFTER, 5));
  for (const command of ['upgrades --base main', 'diff npm:view@1.0.0 2.0.0 --project . --text']) {
    const shown = await tareOnTerminal(command, { cwd, env: { ...env, TARE_PAGER: '' } });
    expect(shown).toContain("Cannot find namespace 'Markup'");
    const { stdout } = await tare(command.split(' '), { cwd, env });
    expect([stdout.includes('TS2503'), stdout.includes('Cannot find')]).toEqual([true, false]);
  }
});
