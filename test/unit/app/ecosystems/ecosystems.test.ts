import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { afterEach, describe, expect, test } from 'vitest';
import { ecosystemOf } from '../../../../app/ecosystems';
import { goEnvFile } from '../../../../app/ecosystems/go/setup';
import { insightsOf } from '../../../../app/checks/insights';
import { tar, tgz, zip } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { crate, gem, goModule, hashOf, jar, mavenListing, serveFiles } from '../../../fixtures/ecosystems';
import { comparing, opened } from '../../../fixtures/engine';
import { gitApply, treeOf } from '../../../fixtures/git';
import { stopServers } from '../../../fixtures/registry-server';
import { oracle } from '../../../fixtures/oracles';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';

afterEach(stopServers);

/** Runs `tare diff` in a folder that is also the user's home. */
async function diff(args, files = {}, env = {}) {
  const cwd = folderOf(files);
  const own = {
    HOME: cwd,
    TARE_HOME: scratchFolder(),
    CARGO_SOURCE_CRATES_IO_REPLACE_WITH: undefined,
    BUNDLE_MIRROR__ALL: undefined,
  };
  const result = await tare(['diff', ...args], { cwd, env: { ...own, ...env } });
  return args.includes('--json') && result.code === 0 ? JSON.parse(result.stdout) : result;
}
const changed = ({ files }) => files.map((file) => file.newPath);

test.each([
  ['cargo', 'demo', '1.0.0', crate('1.0.0', { 'a/b': '', 'pyproject.toml': '' })],
  ['go', 'code.example/Team/demo', 'v1.0.0', goModule('v1.0.0', { 'a/b': '', 'package.json': '{}' })],
  ['maven', 'org.demo:demo', '1.0', jar('1.0', { 'a/b': '' })],
  ['maven', null, null, saved('a', zip({ 'a/b': '', 'a/B.java': 'package a;' }))],
  ['gem', 'demo', '1.10', gem('1.10', { 'a/b': '' })],
  [
    'nuget',
    'Demo',
    '1.0.0',
    saved(
      'a',
      zip({
        'Demo.nuspec':
          '\ufeff<?xml version="1.0"?><package><metadata><id>Demo</id><version>1.0.0</version></metadata></package>',
        'a/%62': '',
      }),
    ),
  ],
  [
    'vsix',
    'team.demo',
    '1.0.0',
    saved(
      'a',
      zip({
        'extension.vsixmanifest':
          '<PackageManifest><Metadata><Identity Id="demo" Version="1.0.0" Publisher="team"/></Metadata></PackageManifest>',
        'a/b': '',
      }),
    ),
  ],
  [
    'conda',
    'demo',
    '1.0',
    saved(
      'a',
      zip({
        'metadata.json': '{}',
        'info-demo.tar.zst': zstdCompressSync(tar({ 'info/index.json': '{"name":"demo","version":"1.0"}' })),
        'pkg-demo.tar.zst': zstdCompressSync(tar({ 'a/b': '' })),
      }),
    ),
  ],
  [
    'pypi',
    'demo',
    '1.0',
    saved('a', tgz({ 'PKG-INFO': 'Name: demo\nVersion: 1.0\n', 'Cargo.toml': '', 'a/b': '' }, 'demo-1.0/')),
  ],
])('a dropped %s package has its name, version and root', async (ecosystem, name, version, path) => {
  expect(await opened(path)).toMatchObject({
    identity: { ecosystem, name, version },
    files: { 'a/b': '' },
    oddities: [],
  });
});

test.each([
  ['cargo', '0.9.0 0.10.0-rc.1 0.10.0'],
  ['go', 'v0.0.0-20200101000000-abcdefabcdef v0.1.0 v1.9.0 v1.10.0 v2.0.0+incompatible'],
  ['gem', '1.0.0.beta 1.0.0.rc1 1.0.0 1.0.0.1 1.9 1.10'],
  ['maven', '1-alpha-2 1.0-a10 1.0-beta 1.0.M1 1.0-RC1 1.0-SNAPSHOT 1.0.Final 1.0-sp 1.0-jre 1.0-1 1.0.1 1.9 1.10'],
])('%s orders versions by its own rules', (id, list) => {
  expect(list.split(' ').toReversed().toSorted(ecosystemOf(id).compareVersions).join(' ')).toBe(list);
});

const REQUIRES =
  'dependencies:\n- !ruby/object:Gem::Dependency\n  name: a\n  requirement: !ruby/object:Gem::Requirement\n    requirements:\n    - - "~>"\n      - !ruby/object:Gem::Version\n        version: 2.0\n  type: :runtime\n';
const POM =
  '<project><properties><v>2</v></properties><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>${v}</version></dependency></dependencies></project>';
const withPom = (version, pom) => jar(version, { 'META-INF/maven/org.demo/demo/pom.xml': pom });

test.each([
  [
    'a build script',
    crate('1.0.0'),
    crate('1.0.1', { 'build.rs': 'fn main() {}' }, '[dependencies.b]\nversion = "2"\npackage = "a"\n'),
    ['high build-script', 'medium unused-dependency'],
    ['a 2'],
  ],
  [
    'a changed build script',
    ...['a', 'b'].map((name) => crate('1.0.0', { 'build.rs': `fn ${name}() {}` })),
    ['medium install-code'],
    [],
  ],
  [
    'a build script that is switched off',
    crate('1.0.0'),
    crate('1.0.1', { 'build.rs': '' }, 'build = false\n'),
    [],
    [],
  ],
  [
    'a procedural macro',
    crate('1.0.0'),
    crate('1.0.1', {}, '[lib]\nproc-macro = true\n'),
    ['high procedural-macro'],
    [],
  ],
  [
    'a gem extension',
    gem('1.0'),
    gem('1.1', { 'ext/extconf.rb': '' }, `extensions:\n- ext/extconf.rb\n${REQUIRES}`),
    ['high gem-extension', 'medium unused-dependency'],
    ['a ~> 2.0'],
  ],
  ['an extconf.rb that is not declared', gem('1.0'), gem('1.1', { 'ext/extconf.rb': '' }), [], []],
  [
    'a Go requirement',
    goModule('v1.0.0'),
    goModule('v1.1.0', {}, 'require (\n\tcode.example/a v2.0.0 // indirect\n)\n'),
    [],
    ['code.example/a v2.0.0'],
  ],
  ['a Maven dependency', withPom('1', '<project/>'), withPom('2', POM), [], ['g:a 2']],
])('%s', async (_, before, after, rules, dependencies) => {
  const insights = await comparing(before, after, insightsOf);
  expect(insights.findings.map(({ level, rule }) => `${level} ${rule}`)).toEqual(rules);
  expect(insights.dependencies.map((each) => `${each.name} ${each.new}`)).toEqual(dependencies);
});

describe('by name', () => {
  test('Cargo, through a replaced source with a token', async () => {
    const [one, two] = [crate('1.0.0'), crate('1.1.0', { 'src/lib.rs': '' })];
    const line = (vers, path) => JSON.stringify({ name: 'demo', vers, cksum: hashOf(path) });
    const files = {
      '/index/de/mo/demo': `${line('1.0.0', one)}\n${line('1.1.0', two)}\n${line('1.2.0', one)}\n`,
      '/dl/demo/1.0.0/download': { file: one },
      '/dl/demo/1.1.0/download': { file: two },
      '/dl/demo/1.2.0/download': { file: two },
    };
    const { origin } = await serveFiles(files, 'secret');
    files['/index/config.json'] = JSON.stringify({ dl: `${origin}/dl` });
    const config = {
      '.cargo/config.toml': `\ufeff[source.crates-io]\r\nreplace-with = "m"\r\n[registries.m]\r\nindex = "sparse+${origin}/index/"\r\ntoken = "secret"\r\n`,
    };
    const report = await diff(['crate:Demo@1.0.0', '@1.1.0', '--json'], config);
    expect([changed(report), report.new.origin.verified]).toEqual([
      ['Cargo.toml', 'Cargo.toml.orig', 'src/lib.rs'],
      true,
    ]);
    expect(await diff(['pkg:cargo/demo@1.0.0', '@1.2.0'], config)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('sha256 hash does not match'),
    });
  });

  test('Go, with capitals, a pseudo-version, a fallback and go.sum', async () => {
    const pseudo = 'v1.0.1-0.20240101000000-abcdefabcdef';
    const root = '/code.example/!team/demo/@v';
    const files = {
      [`${root}/list`]: 'v1.0.0\n',
      [`${root}/v1.0.0.zip`]: { file: goModule('v1.0.0') },
      [`${root}/${pseudo}.info`]: `{"Version":"${pseudo}"}`,
      [`${root}/${pseudo}.zip`]: { file: goModule(pseudo, { 'a.go': '' }) },
    };
    const [broken, good] = [await serveFiles({ [`${root}/list`]: 403 }), await serveFiles(files)];
    const sha256 = (text) => createHash('sha256').update(text);
    const h1 = sha256(
      `${sha256('module code.example/Team/demo\n').digest('hex')}  code.example/Team/demo@v1.0.0/go.mod\n`,
    ).digest('base64');
    const run = (hash, env) =>
      diff(
        ['go:code.example/Team/demo@v1.0.0', `@${pseudo}`, '--json'],
        { 'go.sum': `code.example/Team/demo v1.0.0 h1:${hash}\n` },
        env,
      );
    const report = await run(h1, { GOPROXY: `${broken.origin}|${good.origin},direct` });
    expect([changed(report), report.old.origin.verified, report.new.origin.verified]).toEqual([['a.go'], true, false]);
    expect((await run(h1, { GOPROXY: `${broken.origin},${good.origin}` })).stderr).toContain('403');
    expect((await run('AAAA', { GOPROXY: good.origin })).stderr).toContain('h1 hash does not match');
    good.requests.length = 0;
    expect((await run(h1, { GOPROXY: good.origin, GOPRIVATE: '*.example/Team' })).stderr).toContain('GOPRIVATE');
    expect(good.requests).toEqual([]);
  });

  test('Maven takes the sources jar where both versions have one, and offers the binary jar', async () => {
    const root = '/m2/org/demo/demo';
    const files = {
      [`${root}/maven-metadata.xml`]: mavenListing([1, 2, 3]),
      [`${root}/2/demo-2.pom`]: POM,
    };
    for (const [version, ending] of [
      [1, ''],
      [1, '-sources'],
      [2, ''],
      [2, '-sources'],
      [3, ''],
    ]) {
      const file = jar(version, { [ending ? 'A.java' : 'A.class']: `${version}` });
      Object.assign(files, {
        [`${root}/${version}/demo-${version}${ending}.jar`]: { file },
        [`${root}/${version}/demo-${version}${ending}.jar.sha1`]: `${hashOf(file, 'sha1')}  name\n`,
      });
    }
    const { origin } = await serveFiles(files, `Basic ${btoa('me:secret')}`);
    const mirrors = `<mirror><id>no</id><mirrorOf>*,!central</mirrorOf><url>file:///no</url></mirror><mirror><id>m</id><mirrorOf>external:*</mirrorOf><url>${origin}/m2</url></mirror>`;
    const settings = {
      '.m2/settings.xml': `<settings><mirrors>${mirrors}</mirrors><servers><server><id>m</id><username>me</username><password>\${env.PASS}</password></server></servers></settings>`,
    };
    const run = (...args) => diff(['maven:org.demo:demo@1', ...args, '--json'], settings, { PASS: 'secret' });
    const sources = await run('@2');
    expect(changed(sources)).toContain('A.java');
    expect(sources).toMatchObject({ new: { origin: { verified: true } }, dependencies: [{ name: 'g:a', new: '2' }] });
    expect(sources.new.notes.join()).toContain('sources jar');
    expect(changed(await run('@2', '--file', 'binary'))).toContain('A.class');
    expect(await run('@3')).toMatchObject({ old: { origin: { variant: 'binary.jar' } } });
  });

  test('gems that `gem build` made, through a compact index, give a patch that git applies', async () => {
    const trees = [
      { 'lib/demo.rb': 'A = 1\n', 'lib/old.rb': 'gone\n' },
      { 'lib/demo.rb': 'A = 2\n', 'exe/run': { content: '#!/bin/sh\n', executable: true } },
    ];
    const gems = trees.map((tree, index) => {
      const spec = `Gem::Specification.new { |s| s.name = 'demo'; s.version = '1.${index}'; s.summary = 'x'; s.authors = ['Demo']; s.files = ${JSON.stringify(Object.keys(tree))}; s.add_dependency 'a', '~> 1.${index}' }`;
      const cwd = folderOf({ ...tree, 'demo.gemspec': spec });
      execFileSync(oracle('gem'), ['build', 'demo.gemspec'], { cwd, stdio: 'pipe' });
      return join(cwd, `demo-1.${index}.gem`);
    });
    const rows = gems.map(
      (path, index) =>
        `1.${index} a:~> 1.${index}|checksum:${hashOf(path)}\n1.${index}-java |checksum:${'0'.repeat(64)}\n`,
    );
    const { origin } = await serveFiles({
      '/info/demo': `---\n${rows.join('')}`,
      '/gems/demo-1.0.gem': { file: gems[0] },
      '/gems/demo-1.1.gem': { file: gems[1] },
    });
    const run = (...args) => diff(['gem:demo@1.0', '@1.1', ...args], { '.gemrc': `---\n:sources:\n- ${origin}\n` });
    expect(await run('--json')).toMatchObject({
      new: { version: '1.1', origin: { verified: true } },
      dependencies: [{ name: 'a', old: '~> 1.0', new: '~> 1.1' }],
    });
    const folder = folderOf(trees[0]);
    gitApply(folder, (await run('--patch', '--binary', '--', 'lib', 'exe')).bytes);
    expect(treeOf(folder)).toEqual(treeOf(folderOf(trees[1])));
  });
});

test("Go's settings are found where each system keeps them", () => {
  const env = { HOME: 'home', APPDATA: 'roaming' };
  expect(['linux', 'darwin', 'win32'].map((platform) => goEnvFile(env, platform))).toEqual(
    ['home/.config/go/env', 'home/Library/Application Support/go/env', 'roaming/go/env'].map((path) => join(path)),
  );
});
