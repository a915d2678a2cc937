// No file that really executes may be called tests, docs, data or unreached. This runs the packages, as Tare never does.
// TARE_BENCH_CLIENTS may name a folder of more programs, with a cases.json of { ecosystem, package, new, client, needs }.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { report } from '../../fixtures/engine';
import { scratchFolder } from '../../fixtures/scratch';
import { check } from '../measure';
import { fetchPackage } from '../packages';
import { ROLE_CLIENTS } from '../role-clients';

const NOT_RUNNING = ['tests', 'docs', 'data', 'unreached'];
const PYTHON_TRACER = `
import runpy, sys
ran = set()
sys.addaudithook(lambda event, args: event == 'exec' and ran.add(getattr(args[0], 'co_filename', '')))
try:
    runpy.run_path(sys.argv[1], run_name='__main__')
except SystemExit:
    pass
open('ran', 'w').write('\\n'.join(ran))`;

/** Each installs a package, runs the client, and returns the package's folder and the paths of all that executed. */
const RUNNERS = {
  npm(run, cwd, { name, artifact, needs, file }) {
    run('npm', ['install', '--prefix', '.', '--ignore-scripts', '--no-audit', artifact, ...needs]);
    run('node', [file], { NODE_V8_COVERAGE: 'coverage' });
    const results = readdirSync(join(cwd, 'coverage')).map((each) => readFileSync(join(cwd, 'coverage', each)));
    const urls = results.flatMap((text) => JSON.parse(text).result.map(({ url }) => url));
    return [
      join(cwd, 'node_modules', name),
      urls.filter((url) => url.startsWith('file:')).map((url) => fileURLToPath(url)),
    ];
  },
  wheel(run, cwd, { artifact, needs, file }) {
    run('python3', ['-m', 'pip', 'install', '--no-compile', '--target', 'site', artifact, ...needs]);
    run('python3', ['-S', '-c', PYTHON_TRACER, file], { PYTHONPATH: join(cwd, 'site') });
    return [join(cwd, 'site'), readFileSync(join(cwd, 'ran'), 'utf8').split('\n')];
  },
};

function moreCases(folder) {
  return JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8')).map((each) => ({
    spec: `${each.ecosystem === 'npm' ? 'npm' : 'wheel'} ${each.package.toLowerCase()} ${each.new}`,
    text: readFileSync(join(folder, each.client), 'utf8'),
    extension: extname(each.client),
    needs: each.needs,
  }));
}

const cases = [
  ...Object.entries(ROLE_CLIENTS).map(([spec, text]) => ({
    spec,
    text,
    extension: spec.startsWith('npm') ? '.cjs' : '.py',
    needs: [],
  })),
  ...(process.env.TARE_BENCH_CLIENTS ? moreCases(process.env.TARE_BENCH_CLIENTS) : []),
];

for (const { spec, text, extension, needs } of cases) {
  const [kind, name, version] = spec.split(' ');
  const [cwd, artifact, file] = [scratchFolder(), await fetchPackage(kind, name, version), `client${extension}`];
  writeFileSync(join(cwd, file), text);
  const run = (program, args, env) =>
    execFileSync(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'pipe' });
  const [root, paths] = RUNNERS[kind](run, cwd, { name, artifact, needs, file });
  const ran = new Set(paths.map((path) => relative(root, path)));
  const executed = (await report(scratchFolder(), artifact)).files.filter(({ newPath }) => ran.has(newPath));
  const misplaced = executed.filter(({ role }) => NOT_RUNNING.includes(role));
  check(
    executed.length > 0 && misplaced.length === 0,
    `${spec}: ${misplaced.length} of ${executed.length} executed files are not said to run ${misplaced.map(({ newPath, role }) => `${newPath} (${role})`).join(' ')}`,
  );
}
