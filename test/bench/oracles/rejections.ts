// Clients of a package, and the lines of theirs that tsc, Node, pyright or Python reject with each version.
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { folderOf } from '../../fixtures/scratch';
import { installed } from './installed';
import { output } from './kept';
import { scriptStatements, tscRejections, typedUses } from './tsc';

/** So that no package outweighs the others. */
const MAX_USES = 600;
const evenly = (uses) => uses.filter((_, at) => (at * MAX_USES) % uses.length < MAX_USES);

const ask = (program, script, args, options) =>
  JSON.parse(output(program, [join(import.meta.dirname, script), ...args], options));

export function npmRejections({ name, versions, beside }, real) {
  const installs = versions.map((version) => installed('npm', [`${name}@${version}`, ...beside]));
  const placed = (files, install) => {
    const folder = folderOf(files);
    symlinkSync(join(install, 'node_modules'), join(folder, 'node_modules'));
    return folder;
  };
  const probes = evenly(ask('node', 'node-uses.cjs', ['generate', name], { cwd: installs[0] }));
  const entry = join(placed({ 'entry.ts': `import * as all from '${name}';` }, installs[0]), 'entry.ts');
  const typed = evenly(typedUses(entry, name)).map((use, at) => use.replace(/\bU\b/g, `U${at}`));
  const files = {
    ...real,
    'generated.cjs': probes.map(({ code }) => `(a) => ${code};`).join('\n'),
    'generated.ts': [...typed, 'declare const a: never;'].join('\n'),
  };
  const rejected = installs.map((install) => [
    ...tscRejections(placed(files, install), ['generated.ts', ...Object.keys(real)]),
    ...ask('node', 'node-uses.cjs', ['judge'], { cwd: install, input: JSON.stringify(probes) }).map(
      (at) => `generated.cjs:${at + 1}`,
    ),
  ]);
  const statements = Object.fromEntries(
    Object.entries(real).map(([path, text]) => [path, scriptStatements(path, text)]),
  );
  return { files, rejected, statements };
}

function pyrightRejections(files, install) {
  const settings = { extraPaths: [install], typeCheckingMode: 'basic', enableTypeIgnoreComments: false };
  const folder = folderOf({ ...files, 'pyrightconfig.json': JSON.stringify(settings) });
  const pyright = join(installed('npm', ['pyright@1.1.405']), 'node_modules/pyright/index.js');
  // It exits with 1 whenever it rejects a line.
  const { stdout } = spawnSync('node', [pyright, '--outputjson', '-p', folder], { maxBuffer: 2 ** 28 });
  return JSON.parse(stdout)
    .generalDiagnostics.filter(({ severity }) => severity === 'error')
    .map(({ file, range }) => `${relative(folder, file)}:${range.start.line + 1}`);
}

export function pythonRejections({ name, module, versions, beside }, real) {
  const installs = versions.map((version) => installed('pypi', [`${name}==${version}`, ...beside]));
  const python = (args, install, options) =>
    ask('python3', 'python-uses.py', args, { env: { ...process.env, PYTHONPATH: install }, ...options });
  const probes = evenly(python(['generate', module], installs[0]));
  const lines = probes.map(({ code }, at) => `def use${at}(a: Any, b: Any): ${code}`);
  const files = { ...real, 'generated.py': ['from typing import Any', ...lines].join('\n') };
  const statements = python(['statements', ...Object.keys(real)], '', { cwd: folderOf(real) });
  // pyright takes any name from a module that has `__getattr__`, so Python tries the real client's imports too.
  const imports = Object.entries(statements).flatMap(([path, all]) =>
    all.flatMap((each) => each.imports).map((each) => ({ ...each, place: `${path}:${each.line}` })),
  );
  const tried = [
    ...probes.map((probe, at) => ({ ...probe, place: `generated.py:${at + 2}` })),
    ...imports.filter((each) => each.module.split('.')[0] === module),
  ];
  const rejected = installs.map((install) => [
    ...pyrightRejections(files, install),
    ...python(['judge'], install, { input: JSON.stringify(tried) }).map((at) => tried[at].place),
  ]);
  return { files, rejected, statements };
}
