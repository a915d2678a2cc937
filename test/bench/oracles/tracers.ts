// The functions of a package that a client really calls: each with its path, name, and first and last line.
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lineFinder } from '../../../app/languages/positions';
import { scratchFolder } from '../../fixtures/scratch';
import { installed } from './installed';
import { output } from './kept';

export function tracePython(project, client, name, version, needs) {
  const [site, result] = [installed('pypi', [`${name}==${version}`, ...needs]), join(scratchFolder(), 'called.json')];
  output('python3', ['-B', join(import.meta.dirname, 'trace.py'), site, join(project, client), result], {
    env: { ...process.env, PYTHONPATH: site },
  });
  return JSON.parse(readFileSync(result, 'utf8'));
}

export function traceNode(project, client, name, version, needs) {
  const [modules, coverage] = [
    join(installed('npm', [`${name}@${version}`, ...needs]), 'node_modules'),
    scratchFolder(),
  ];
  symlinkSync(modules, join(project, 'node_modules'));
  output(process.execPath, [client], { cwd: project, env: { ...process.env, NODE_V8_COVERAGE: coverage } });
  const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), 'utf8'));
  return result.flatMap(({ url, functions }) => {
    const path = url.startsWith('file:') ? relative(join(modules, name), fileURLToPath(url)) : '..';
    if (path.startsWith('..')) return [];
    const lineAt = lineFinder(readFileSync(fileURLToPath(url), 'utf8'));
    return functions
      .filter(({ functionName, ranges }) => /^[^<]/.test(functionName) && ranges[0].count > 0)
      .map(({ functionName, ranges: [{ startOffset, endOffset }] }) => ({
        path,
        name: functionName,
        first: lineAt(startOffset),
        last: lineAt(endOffset - 1),
      }));
  });
}
