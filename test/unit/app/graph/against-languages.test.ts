// Generates packages, runs them, and holds the graph against what was really loaded. Only generated code is run.
import { execFileSync } from 'node:child_process';
import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphsOf } from '../../../../app/checks/loading';
import { resolveImport } from '../../../../app/languages/javascript/resolve';
import { RANKS } from '../../../../app/languages/loading';
import { npmPackage, wheel } from '../../../fixtures/archives';
import { NODE } from '../../../fixtures/cli';
import { comparing } from '../../../fixtures/engine';
import { needs } from '../../../fixtures/oracles';
import { folderOf } from '../../../fixtures/scratch';

const PACKAGES = 40;
const choice = fc.nat(10_000);
/** Each module has a folder and a shape, and is imported in some way by an earlier one, or only in a comment. */
const plans = fc.sample(
  fc.array(fc.record({ folder: choice, shape: choice, way: choice, importer: choice, dormant: fc.nat(4) }), {
    minLength: 6,
    maxLength: 14,
  }),
  { seed: 24, numRuns: PACKAGES },
);
const pick = (list, number) => list[number % list.length];
/** The graph may take a computed path for more than it is, so only every other package has any. */
const mayCompute = (at) => at % 2 === 1;

const inOneFolder = (packages, prefixOf) =>
  folderOf(
    Object.fromEntries(
      packages.flatMap(({ files }, at) => Object.entries(files).map(([path, text]) => [prefixOf(at) + path, text])),
    ),
  );

async function holdAgainst(loaded, packages, pack, more = () => {}) {
  let dormant = 0;
  for (const [at, { files }] of packages.entries()) {
    await comparing(pack('1.0.0', {}), pack('1.0.1', files), async (comparison) => {
      const graph = (await graphsOf(comparison)).new;
      const found = (await graph.walk().code(RANKS.main)).map(([path]) => path);
      const kept = mayCompute(at) ? found.filter((path) => loaded[at].includes(path)) : found;
      expect(kept.toSorted(), JSON.stringify(files, null, 1)).toEqual(loaded[at].toSorted());
      dormant += Object.keys(files).length - found.length;
      more(graph, at);
    });
  }
  expect(loaded.flat().length).toBeGreaterThan(4 * PACKAGES);
  expect(dormant).toBeGreaterThan(2 * PACKAGES);
}

function nodePackage(plan, computes) {
  const manifest = { name: 'demo', version: '1.0.1', imports: {}, exports: { '.': './main.js' } };
  const [files, scripts, subpaths] = [{}, ['main.js'], ['demo', 'demo/none']];
  function add(path, text = `loaded.push('${Buffer.from(path).toString('hex')}');\n`) {
    files[path] = text;
    return path;
  }
  add('main.js');
  plan.forEach(({ folder, shape, way, importer, dormant }, at) => {
    const stem = posix.join(pick(['.', 'lib', 'lib/deep', 'test', 'docs/examples'], folder), `m${at}`);
    // Each shape gives the file that is loaded and the shortest way to name it, beside a file that loses to it.
    const [path, short] = pick(
      [
        () => add(`${stem}/index.js`) && [add(`${stem}.js`), stem],
        () => add(`${stem}.mjs`) && [add(`${stem}.js`), stem],
        () => [add(`${stem}/index.js`), stem],
        () => add(`${stem}.js`) && [add(`${stem}/index.js`), `${stem}/`],
        () => add(`${stem}/package.json`, '{ "main": "inner" }') && [add(`${stem}/inner/index.js`), stem],
        () => add(`${stem}.js`) && [add(stem), stem],
        ...['.cjs', '.css', '.md', '.d.ts', '.py'].map((ending) => () => [add(stem + ending), stem + ending]),
      ],
      shape,
    )();
    const from = pick(scripts, importer);
    const relative = (target) => `./${posix.relative(posix.dirname(from), target)}${target.endsWith('/') ? '/' : ''}`;
    const mapped = (map, key, target, specifier) => (map[key] = target) && `require('${specifier}')`;
    const hasOwnScope = /\/inner\/|node_modules/.test(from);
    const load = pick(
      [
        () => `require('${relative(short)}')`,
        () => `require(/* why */ "${relative(path)}")`,
        () => `module.require(\`${relative(path)}\`)`,
        () => `require('\\x2e${relative(path).slice(1)}')`,
        () => mapped(manifest.exports, `./e${at}`, { types: './none.d.ts', require: `./${path}` }, `demo/e${at}`),
        () => {
          Object.assign(manifest.exports, { [`./p${at}/*`]: './*', [`./p${at}/private/*`]: null });
          subpaths.push(`demo/p${at}/${path}`, `demo/p${at}/${add(`private/m${at}.js`)}`);
          return `require('demo/p${at}/${path}')`;
        },
        ...(hasOwnScope
          ? []
          : [
              () => mapped(manifest.imports, `#h${at}`, `./${path}`, `#h${at}`),
              () =>
                mapped(manifest.imports, `#c${at}`, { node: { never: './no.js' }, default: [`./${path}`] }, `#c${at}`),
              () => mapped(manifest.imports, `#p${at}/*`, './*', `#p${at}/${path}`),
            ]),
        ...(computes
          ? [
              () =>
                `require(require('path').join(__dirname, ${JSON.stringify(relative(short).split('/')).slice(1, -1)}))`,
              () => `require(__dirname + '/${relative(short)}')`,
              () =>
                `const at${at} = __dirname + '/${relative(posix.dirname(path))}';\nrequire(\`\${at${at}}/${posix.basename(path)}\`)`,
              () => `require('${relative(short).slice(0, 3)}' + '${relative(short).slice(3)}')`,
              () => `const load${at} = require;\nload${at}('${relative(short)}')`,
            ]
          : []),
      ],
      way,
    )();
    files[from] += dormant === 0 ? `${load.replace(/^/gm, '// ')}\n` : `${load};\n`;
    subpaths.push(`demo/e${at}`);
    scripts.push(path);
  });
  files['main.js'] += "require('dep/part');\n";
  files['node_modules/dep/package.json'] = '{ "exports": { "./part": "./lib/part.js" } }';
  ['node_modules/dep/lib/part.js', 'node_modules/dep/part.js'].forEach((path) => add(path));
  return { files: { ...files, 'package.json': JSON.stringify(manifest) }, subpaths };
}

const RUN_NODE = `
const [{ createRequire }, { relative }] = [require('module'), require('path')];
console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0)).map((subpaths, at) => {
  const load = createRequire(process.cwd() + '/' + at + '/user.js');
  globalThis.loaded = [];
  load('demo');
  const resolve = (subpath) => { try { return [relative(at + '/node_modules/demo', load.resolve(subpath))]; } catch { return []; } };
  return { loaded: loaded.map((hex) => Buffer.from(hex, 'hex').toString()), resolved: subpaths.map(resolve) };
})));`;

test('the graph has the files that Node loads, and resolves subpaths as Node does', async () => {
  const packages = plans.map((plan, at) => nodePackage(plan, mayCompute(at)));
  const cwd = inOneFolder(packages, (at) => `${at}/node_modules/demo/`);
  const input = JSON.stringify(packages.map(({ subpaths }) => subpaths));
  const ran = JSON.parse(execFileSync(NODE, ['-e', RUN_NODE], { cwd, input }));
  await holdAgainst(
    ran.map(({ loaded }) => loaded),
    packages,
    (version, files) => npmPackage('demo', version, files),
    ({ files }, at) =>
      expect(packages[at].subpaths.map((each) => resolveImport(files, each, null, 'require'))).toEqual(
        ran[at].resolved,
      ),
  );
});

function pythonPackage(plan, computes) {
  const [files, modules] = [{}, [{ path: 'demo/__init__.py', holder: 'demo' }]];
  const add = (path) => (files[path] ??= 'import builtins, importlib\nbuiltins.loaded.append(__file__)\n') && path;
  ['demo/__init__.py', 'demo/_core/__init__.py', 'demo/_core/deep/__init__.py'].forEach(add);
  plan.forEach(({ folder, shape, way, importer, dormant }, at) => {
    // `tests` and `spread` have no `__init__.py`, and so are namespace packages.
    const holder = pick(['demo', 'demo._core', 'demo._core.deep', 'demo.tests', 'demo.spread'], folder);
    const [name, stem] = [`m${at}`, `${holder.replaceAll('.', '/')}/m${at}`];
    const isPackage = shape % 3 > 0 && !holder.endsWith('tests');
    if (shape % 3 === 2) add(`${stem}.py`);
    const path = add(isPackage ? `${stem}/__init__.py` : `${stem}.py`);
    const from = pick(modules, importer);
    const relative = '.'.repeat(from.holder.split('.').length) + holder.slice('demo.'.length);
    const dotted = relative.endsWith('.') ? relative + name : `${relative}.${name}`;
    const load = pick(
      [
        `import ${holder}.${name}`,
        `import os, ${holder}.${name} as other`,
        `from ${holder} import ${name}`,
        `from ${relative} import (\n    ${name} as other,  # (why)\n)`,
        `from ${dotted} import builtins`,
        `from ${dotted} \\\n    import *`,
        `if True: import ${holder} . ${name}`,
        `def late():\n    from ${relative} import ${name}\nlate()`,
        ...(computes
          ? [
              `importlib.import_module('${holder}.${name}')`,
              `importlib.import_module('${dotted}', __package__)`,
              `importlib.import_module('${holder}.' + '${name}'.lower())`,
              `where${at} = '${holder}'\n__import__(f'{where${at}}.${name}')`,
            ]
          : []),
      ],
      way,
    );
    files[from.path] += `${dormant === 0 ? load.replace(/^/gm, '# ') : load}\n`;
    modules.push({ path, holder: isPackage ? `${holder}.${name}` : holder });
  });
  return { files };
}

const RUN_PYTHON = `
import builtins, json, os, sys
found = []
for at in range(${PACKAGES}):
    builtins.loaded = []
    sys.path[0] = os.path.abspath(str(at))
    import demo
    found.append([os.path.relpath(path, sys.path[0]) for path in builtins.loaded])
    for name in [name for name in sys.modules if name.split('.')[0] == 'demo']:
        del sys.modules[name]
print(json.dumps(found))`;

test('the graph has the files that Python loads', async (context) => {
  needs(context, 'python3');
  const packages = plans.map((plan, at) => pythonPackage(plan, mayCompute(at)));
  const cwd = inOneFolder(packages, (at) => `${at}/`);
  const loaded = JSON.parse(execFileSync('python3', ['-B', '-c', RUN_PYTHON], { cwd }));
  await holdAgainst(loaded, packages, (version, files) => wheel('demo', version, files));
});
