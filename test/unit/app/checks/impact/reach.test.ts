import { expect, test } from 'vitest';
import { reachSentence } from '../../../../../app/model/project';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { impactOf } from '../../../../fixtures/projects';

const routesOf = ({ reach }) => reach.files.flatMap(({ routes }) => routes);
const reachedNames = (impact) =>
  routesOf(impact)
    .map(({ through }) => through.at(-1))
    .toSorted();

test('JavaScript: a use reaches what it calls, through re-exports, and nothing beside it', async () => {
  const version = (n) =>
    npmPackage('p', `1.0.${n}`, {
      'index.js': `export { used } from './used.js';\nexport { unused } from './unused.js';\n`,
      'used.js': `function inner() {\n  return ${n};\n}\nexport function used() {\n  return inner();\n}\n`,
      'unused.js': `export function unused() {\n  return ${n};\n}\n`,
    });
  const impact = await impactOf([version(0), version(1)], { 'a.mjs': `import { used } from 'p';\nused();\n` });
  expect(routesOf(impact)).toMatchObject([
    { from: { path: 'a.mjs' }, through: ['used', 'inner'], to: { path: 'used.js' }, lines: 2 },
  ]);
  expect(impact.uses).toMatchObject([{ line: 2, effect: 'changed', detail: 'it leads to inner, which changed' }]);
  expect(reachSentence(impact.reach)).toBe(
    'Your code can reach 2 of the 4 running lines. No path was found to the other 2.',
  );
});

test('Python: a method of an unknown receiver is reached in the classes that are', async () => {
  const version = (n) =>
    wheel('kit', `1.${n}`, {
      'kit/__init__.py': `class Used:
    def run(self):
        return ${n}
    def idle(self):
        return ${n}
    limit = 1
class Unused:
    def run(self):
        return ${n}
def make():
    return Used()
`,
    });
  const impact = await impactOf([version(0), version(1)], { 'a.py': 'import kit\nkit.make().run()\n' });
  expect(reachedNames(impact)).toEqual(['Used.run']);
});

test('lazy subpackages are named as dynamic loading, and only the one that is used is reached', async () => {
  const version = (n) =>
    wheel('cloud', `1.${n}`, {
      'cloud/__init__.py': `import importlib, typing
def lazy_import(name):
    return importlib.import_module(name)
if typing.TYPE_CHECKING:
    import cloud.storage as storage
    import cloud.compute as compute
else:
    storage = lazy_import('cloud.storage')
    compute = lazy_import('cloud.compute')
`,
      'cloud/storage/__init__.py': `def bucket():\n    return ${n}\n`,
      'cloud/compute/__init__.py': `def machine():\n    return ${n}\n`,
    });
  const impact = await impactOf([version(0), version(1)], { 'a.py': 'import cloud\ncloud.storage.bucket()\n' });
  expect(reachedNames(impact)).toEqual(['bucket']);
  expect(impact.reach.dynamic).toContainEqual(expect.objectContaining({ in: 'package', path: 'cloud/__init__.py' }));
});

test('building a class whose constructor changed is a use whose code changed', async () => {
  const version = (n) =>
    npmPackage('p', `1.0.${n}`, {
      'index.js': `// A client.\nclass A {\n  constructor() {\n    this.n = ${n};\n  }\n  m() {}\n}\nmodule.exports = A;\n`,
    });
  const impact = await impactOf([version(0), version(1)], { 'a.js': `const P = require('p');\nnew P();\n` });
  expect(impact.uses).toMatchObject([{ line: 2, effect: 'changed' }]);
});

test('a use that calls nothing reaches only what loading the package runs', async () => {
  const version = (n) =>
    npmPackage('p', `1.0.${n}`, {
      'index.js': `function send() {\n  return ${n};\n}\nfunction setUp() {\n  return ${n + 2};\n}\nfunction plugin() {\n  return ${n + 4};\n}
        const adapters = { send };
        const plugins = [plugin];
        function start() { plugins.forEach((each) => each()); }
        export const api = make(setUp(), start());
        api.get = function (name) { return adapters[name](); };
        export class Failure extends Error {}`,
    });
  const reachedBy = async (use) =>
    reachedNames(await impactOf([version(0), version(1)], { 'a.mjs': `import * as p from 'p';\n${use};\n` }));
  expect(await reachedBy('error instanceof p.Failure')).toEqual(['plugin', 'setUp']);
  expect(await reachedBy('p.api.get()')).toEqual(['plugin', 'send', 'setUp']);
});
