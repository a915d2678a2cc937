import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { NOTHING } from '../../../../../app/model/artifact';
import { withComparison } from '../../../../../app/core/comparison';
import { sourceStatusText } from '../../../../../app/model/repository';
import { withHeldPackage } from '../../../../../app/checks/repository/check';
import { claimsOf } from '../../../../../app/checks/repository/claims';
import { withCommit } from '../../../../../app/checks/repository/locate';
import { npmPackage, sdist, wheel } from '../../../../fixtures/archives';
import { crate, gem, goModule, jar } from '../../../../fixtures/ecosystems';
import { repositoryOf } from '../../../../fixtures/git-repository';

const checked = (path, { folder }, ref = undefined) =>
  withComparison({ old: NOTHING, new: { path, label: path } }, async (comparison) =>
    withCommit(await claimsOf(comparison.new), { repository: folder, ref }, (located) =>
      withHeldPackage(comparison.new, located, async ({ check }) => check),
    ),
  );
const statuses = ({ files }) => Object.fromEntries(files.map((file) => [file.path, sourceStatusText(file)]));
const statusIn = async (file, ...call) => statuses(await checked(...call))[file];
const json = (fields = {}) => `${JSON.stringify({ name: 'demo', version: '1.0.0', ...fields }, null, 2)}\n`;

describe('npm', () => {
  test('a package in a monorepo: each kind of file, with running code first', async () => {
    const repository = repositoryOf(
      {
        LICENSE: 'Shared.\n',
        'shared.js': 'exports.s = 1;\n',
        'package.json': json({ name: 'root' }),
        'packages/demo/package.json': json(),
        'packages/demo/index.js': 'require("./built");\n',
        'packages/demo/linked.js': { symlink: '../../shared.js' },
        'packages/demo/a.md': 'One.\n',
        'packages/demo/endings.js': 'a;\nb;\n',
        'packages/demo/test.js': '',
        'packages/demo/fixtures/built.js': 'run();\n',
      },
      'demo@1.0.0',
    );
    const shipped = {
      LICENSE: 'Shared.\n',
      'index.js': 'require("./built");\nplanted();\n',
      'linked.js': 'exports.s = 1;\n',
      'a.md': 'Two.\n',
      'endings.js': 'a;\r\nb;\r\n',
      'built.js': 'run();\n',
    };
    const check = await checked(npmPackage('demo', '1.0.0', shipped), repository);
    expect(check).toMatchObject({ commit: repository.first, foundBy: 'tag', folder: 'packages/demo/', notShipped: 3 });
    expect(check.files.map(({ path, sourcePath, status, explained }) => [path, sourcePath, status, explained])).toEqual(
      [
        ['built.js', null, 'package-only', null],
        ['index.js', 'packages/demo/index.js', 'differs', null],
        ['a.md', 'packages/demo/a.md', 'differs', null],
        ['endings.js', 'packages/demo/endings.js', 'differs', 'line-endings'],
        ['LICENSE', 'LICENSE', 'same', null],
        ['linked.js', 'shared.js', 'same', null],
        ['package.json', 'packages/demo/package.json', 'same', null],
      ],
    );
  });

  test("a manifest that a publishing tool rewrote is the tool's, unless it changes what is installed or run", async () => {
    const source = {
      main: 'src.js',
      scripts: { prepack: 'build', test: 'test' },
      dependencies: { a: 'workspace:^', b: '^1.0.0' },
      publishConfig: { main: 'out.js' },
    };
    const repository = repositoryOf({ 'package.json': json(source) }, 'v1.0.0');
    const packed = { main: 'out.js', scripts: { test: 'test' }, dependencies: { a: '^2.0.0', b: '^1.0.0' } };
    const statusWith = (change) =>
      statusIn('package.json', npmPackage('demo', '1.0.0', {}, { ...packed, ...change }), repository);
    expect(await statusWith({})).toBe('packing tool');
    for (const change of [
      { main: 'other.js' },
      { bin: 'other.js' },
      { scripts: { postinstall: 'node x' } },
      { dependencies: { ...packed.dependencies, c: '1' } },
      { dependencies: { ...packed.dependencies, a: 'npm:other@1' } },
      { dependencies: { ...packed.dependencies, b: '^2.0.0' } },
    ])
      expect(await statusWith(change), JSON.stringify(change)).toBe('differs');
  });

  test('files in Git LFS and in a submodule', async () => {
    const pointer = `version https://git-lfs.example/spec/v1\noid sha256:${createHash('sha256').update('big').digest('hex')}\nsize 3\n`;
    const repository = repositoryOf({ 'package.json': json(), 'a.bin': pointer, 'b.bin': pointer });
    repository.git('update-index', '--add', '--cacheinfo', `160000,${repository.first},deps`);
    repository.git('commit', '--quiet', '--message=Add');
    const check = await checked(
      npmPackage('demo', '1.0.0', { 'a.bin': 'big', 'b.bin': 'bag', 'deps/x.c': '' }),
      repository,
      'main',
    );
    expect(statuses(check)).toMatchObject({ 'a.bin': 'same', 'b.bin': 'differs', 'deps/x.c': 'only in the package' });
    expect(check.files.find(({ path }) => path === 'deps/x.c').remark).toContain('submodule deps/');
  });
});

describe('the commit', () => {
  test('a recorded commit comes before a tag, and must be hexadecimal and in the repository', async () => {
    const repository = repositoryOf({ 'package.json': json() }, 'v1.0.0');
    const second = repository.commit({ 'a.js': '' });
    repository.commit({ 'b.js': '' });
    const withHead = (gitHead) => checked(npmPackage('demo', '1.0.0', {}, { gitHead }), repository);
    expect(await withHead(second)).toMatchObject({
      commit: second,
      foundBy: 'record',
      heldBy: 'refs/heads/main',
      notes: ['The tag v1.0.0 is on another commit.'],
    });
    expect(await withHead('main')).toMatchObject({
      commit: repository.first,
      notes: [expect.stringContaining('not hexadecimal')],
    });
    expect(await withHead('ab'.repeat(20))).toMatchObject({
      foundBy: 'tag',
      notes: [expect.stringContaining('ababababab')],
    });

    repository.git('update-ref', 'refs/pull/1/head', 'HEAD');
    repository.git('reset', '--quiet', '--hard', repository.first);
    expect(await withHead(second)).toMatchObject({ commit: second, heldBy: null });
  });

  test('a missing or ambiguous tag, ref or repository is named', async () => {
    const repository = repositoryOf({ 'package.json': json() }, 'v1.0.0');
    repository.commit({}, '1.0.0');
    const [one, two] = [npmPackage('demo', '1.0.0'), npmPackage('demo', '2.0.0')];
    await expect(checked(one, repository)).rejects.toThrow('the tags 1.0.0 and v1.0.0 are on different commits');
    await expect(checked(two, repository)).rejects.toThrow('no tag for 2.0.0');
    await expect(checked(one, repository, '--output=x')).rejects.toThrow('no tag, branch or commit --output=x');
    await expect(checked(one, { folder: `${repository.folder}/nowhere` })).rejects.toThrow('nowhere: no such file');
  });
});

describe('Python', () => {
  const project = '[project]\nname = "Demo"\ndependencies = ["known_one>=1"]\n[project.scripts]\ndemo = "demo:main"\n';
  const files = { 'demo/__init__.py': 'def main(): pass\n' };
  const source = { 'pyproject.toml': project, LICENSE: 'Mine.\n', 'src/demo/__init__.py': files['demo/__init__.py'] };
  const info = 'demo-1.0.dist-info';

  test("a wheel's files lie under src, and what the tool writes is checked", async () => {
    const repository = repositoryOf({ ...source, 'tests/data/demo/extra.py': 'x = 1\n' }, '1.0');
    const wheelWith = (more, headers = 'Requires-Dist: known-one>=1\n') =>
      wheel('demo', '1.0', { ...files, ...more }, { headers });
    const points = (target) => ({ [`${info}/entry_points.txt`]: `[console_scripts]\ndemo = ${target}\n` });
    const planted = {
      'demo/extra.py': 'x = 1\n',
      [`${info}/run.py`]: 'x = 1\n',
      [`${info}/licenses/LICENSE`]: 'Mine.\n',
    };
    expect(statuses(await checked(wheelWith({ ...points('demo:main'), ...planted }), repository))).toEqual({
      'demo/__init__.py': 'same',
      'demo/extra.py': 'only in the package',
      [`${info}/run.py`]: 'only in the package',
      [`${info}/licenses/LICENSE`]: 'same',
      ...Object.fromEntries(
        ['METADATA', 'RECORD', 'WHEEL', 'entry_points.txt'].map((name) => [`${info}/${name}`, 'packing tool']),
      ),
    });
    for (const [name, path] of [
      ['METADATA', wheelWith({}, 'Requires-Dist: stranger\n')],
      ['METADATA', wheelWith({}, 'Requires-Dist: known-one @ https://elsewhere.example/k.whl\n')],
      ['entry_points.txt', wheelWith(points('elsewhere:main'))],
      ['RECORD', wheelWith({ [`${info}/RECORD`]: 'demo/__init__.py,sha256=AAAA,17\n' })],
    ])
      expect(await statusIn(`${info}/${name}`, path, repository), name).toBe('only in the package');
  });

  test("an sdist's setup.cfg may be laid out afresh, but not changed", async () => {
    const repository = repositoryOf({ ...source, 'setup.cfg': '# Why\n[options]\nzip_safe=no\n' }, 'v1.0');
    const sdistWith = (config) => sdist('demo', '1.0', { ...source, 'setup.cfg': config });
    const rewritten = '[options]\nzip_safe = no\n\n[egg_info]\ntag_build = \ntag_date = 0\n';
    expect(statuses(await checked(sdistWith(rewritten), repository))).toMatchObject({
      'PKG-INFO': 'packing tool',
      'setup.cfg': 'packing tool',
      'src/demo/__init__.py': 'same',
    });
    expect(await statusIn('setup.cfg', sdistWith(`${rewritten}[options]\nsetup_requires = x\n`), repository)).toBe(
      'differs',
    );
  });
});

test("a crate's rewritten manifest is held against its own and its workspace's", async () => {
  const original =
    '[package]\nname = "demo"\nversion = "1.0.0"\n[dependencies]\na = { workspace = true, features = ["y"] }\n';
  const repository = repositoryOf({
    'Cargo.toml': '[workspace.dependencies]\na = { version = "1", path = "a", features = ["x"] }\n',
    'demo/Cargo.toml': original,
    'demo/src/lib.rs': '',
  });
  const record = JSON.stringify({ git: { sha1: repository.first }, path_in_vcs: 'demo' });
  const crateWith = (rest) =>
    crate('1.0.0', { 'Cargo.toml.orig': original, '.cargo_vcs_info.json': record, 'src/lib.rs': '' }, rest);
  const dependency = '[dependencies.a]\nversion = "1"\nfeatures = ["x", "y"]\n';
  expect(
    statuses(await checked(crateWith(`build = false\n[lib]\npath = "src/lib.rs"\n${dependency}`), repository)),
  ).toEqual({
    '.cargo_vcs_info.json': 'packing tool',
    'Cargo.toml': 'packing tool',
    'Cargo.toml.orig': 'same',
    'src/lib.rs': 'same',
  });
  for (const rest of [
    `build = "tests/x.rs"\n${dependency}`,
    `${dependency}package = "other"\n`,
    `${dependency}[build-dependencies.b]\nversion = "1"\n`,
    `${dependency}default-features = false\n`,
    `[lib]\nproc-macro = true\n${dependency}`,
  ])
    expect(await statusIn('Cargo.toml', crateWith(rest), repository), rest).toBe('differs');
});

test("a Go module's pseudo-version names its commit", async () => {
  const files = { 'a.go': 'package demo\n' };
  const repository = repositoryOf({ 'go.mod': 'module code.example/Team/demo\n', ...files });
  const check = await checked(goModule(`v0.0.0-20240101120000-${repository.first.slice(0, 12)}`, files), repository);
  expect([check.foundBy, statuses(check)]).toEqual(['record', { 'a.go': 'same', 'go.mod': 'same' }]);
});

test("a jar's sources and resources, and a manifest that starts an agent", async () => {
  const repository = repositoryOf(
    {
      'pom.xml': '<project><artifactId>parent</artifactId></project>',
      'core/pom.xml': '<project><artifactId>demo</artifactId></project>',
      'core/src/main/java/org/demo/A.java': 'class A {}\n',
      'core/src/main/resources/org/demo/a.txt': 'a\n',
    },
    'demo-parent-1.0',
  );
  const files = {
    'org/demo/A.java': 'class A {}\n',
    'org/demo/a.txt': 'a\n',
    'META-INF/MANIFEST.MF': 'Premain-Class: Spy\n',
  };
  expect(statuses(await checked(jar('1.0', files), repository))).toEqual({
    'META-INF/MANIFEST.MF': 'only in the package',
    'META-INF/maven/org.demo/demo/pom.properties': 'packing tool',
    'org/demo/A.java': 'same',
    'org/demo/a.txt': 'same',
  });
});

test("a gem's specification may name only the gemspec's extensions", async () => {
  const repository = repositoryOf({ 'demo.gemspec': 'spec.name = "demo"\n', 'lib/demo.rb': '' }, 'v1.0');
  const statusWith = (rest) => statusIn('gem-metadata.yaml', gem('1.0', { 'lib/demo.rb': '' }, rest), repository);
  expect([await statusWith(''), await statusWith('extensions:\n- ext/x.rb\n')]).toEqual([
    'packing tool',
    'only in the package',
  ]);
});

describe('a manifest is compared by what it means to its tool', () => {
  const conditions = { import: './a.mjs', default: './b.js' };
  const swapped = { default: './b.js', import: './a.mjs' };
  test.each([
    [{ exports: conditions }, { exports: swapped }, 'differs'],
    [{ exports: { './x': [{ node: conditions }] } }, { exports: { './x': [{ node: swapped }] } }, 'differs'],
    [{ imports: { '#x': conditions } }, { imports: { '#x': swapped } }, 'differs'],
    [{ publishConfig: { exports: conditions } }, { exports: swapped }, 'differs'],
    [
      { exports: { '.': conditions, './y': './y.js' } },
      { exports: { './y': './y.js', '.': conditions } },
      'packing tool',
    ],
  ])('npm: %j packed as %j', async (source, packed, status) => {
    const repository = repositoryOf({ 'package.json': json(source) }, 'v1.0.0');
    expect(await statusIn('package.json', npmPackage('demo', '1.0.0', {}, packed), repository)).toBe(status);
  });

  const STATIC = `[build-system]\nrequires = ["builder"]\n[project]\nname = "demo"\ndescription = "A helper"
dependencies = ["one >=1, <2", "two; os_name == 'nt'"] # remark\n[project.optional-dependencies]\nfast = ["Three[B,a]"]\n`;
  const SOURCES = {
    'pyproject.toml': { 'pyproject.toml': STATIC },
    'setup.py': {
      'setup.py': `BASE = [\n  "one>=1,<2",  # remark\n]\nBASE += ["two; os_name == 'nt'"]\nsetup(name="demo", description="helper",
  setup_requires=["builder"], install_requires=BASE, keywords=["remark"], extras_require={"fast": ["three[a,b]"]})\n`,
    },
    'setup.cfg': {
      'setup.cfg': `[metadata]\nname = demo\ndescription = helper\n[options]\nsetup_requires = builder
install_requires = file: requirements.txt\n[options.extras_require]\nfast =\n  three[a,b]\n`,
      'requirements.txt': 'one>=1,<2 # remark\ntwo; os_name == "nt"\n',
      'requirements-dev.txt': 'helper\n',
    },
  };
  const HONEST = ['one<2,>=1', 'two; os_name == "nt"', 'three[a,b]; extra == "fast"'];
  const statusWith = (requirements, repository) =>
    statusIn(
      'demo-1.0.dist-info/METADATA',
      wheel('demo', '1.0', {}, { headers: requirements.map((each) => `Requires-Dist: ${each}\n`).join('') }),
      repository,
    );

  test.each(Object.keys(SOURCES))('Python: a requirement must be one that %s declares', async (name) => {
    const repository = repositoryOf(SOURCES[name], '1.0');
    expect(await statusWith(HONEST, repository)).toBe('packing tool');
    for (const added of ['helper', 'remark', 'builder', 'one==1.0.666'])
      expect(await statusWith([...HONEST, added], repository), added).toBe('only in the package');
  });

  test("Python: pyproject.toml's requirements keep their conditions, and none is dropped", async () => {
    const repository = repositoryOf(SOURCES['pyproject.toml'], '1.0');
    for (const requirements of [HONEST.with(1, 'two'), HONEST.with(2, 'three[a,b]'), HONEST.slice(1)])
      expect(await statusWith(requirements, repository), requirements.join()).toBe('only in the package');
  });

  test('a gem: a dependency must be added by the gemspec, for its scope', async () => {
    const gemspec = `Gem::Specification.new do |s|\n  s.name = "demo"\n  s.summary = "helper"\n  s.add_dependency "one", "~> 1"
  %w[two three].each { |name| s.add_runtime_dependency name }\n  s.add_development_dependency("tool")\nend\n`;
    const repository = repositoryOf({ 'demo.gemspec': gemspec }, 'v1.0.0');
    const statusWithGem = async (name) => {
      const path = gem('1.0.0', {}, `dependencies:\n- name: ${name}\n  type: :runtime\n`);
      return Object.values(statuses(await checked(path, repository)));
    };
    for (const name of ['one', 'three']) expect(await statusWithGem(name)).toEqual(['packing tool']);
    for (const name of ['helper', 'tool']) expect(await statusWithGem(name)).toEqual(['only in the package']);
  });
});
