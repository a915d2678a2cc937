import { expect, test } from 'vitest';
import { insightsOf } from '../../../../../app/checks/insights';
import { npmPackage, tgz, wheel } from '../../../../fixtures/archives';
import { comparing } from '../../../../fixtures/engine';
import { saved } from '../../../../fixtures/scratch';

async function read(before, after) {
  const { manifest, dependencies, changelog } = await comparing(before, after, insightsOf);
  const facts = Object.fromEntries(manifest.map(({ field, text }) => [field, text]));
  return {
    facts,
    changelog,
    dependencies: dependencies.map((each) => [each.scope, each.name, each.old, each.new, each.line]),
  };
}

test('package.json', async () => {
  const scripts = { postinstall: 'node a.js' };
  const before = npmPackage(
    'p',
    '1.0.0',
    { 'CHANGELOG.md': '# 1.0\nFirst.\n' },
    { scripts, license: 'MIT', dependencies: { a: '^1', b: '^1' } },
  );
  const manifest = {
    scripts,
    license: 'ISC',
    dependencies: { a: '^2' },
    peerDependencies: { b: '^1' },
    engines: { node: '>=20' },
  };
  const { facts, dependencies, changelog } = await read(
    before,
    npmPackage('p', '1.1.0', { 'CHANGELOG.md': '# 1.1\nSecond.\n# 1.0\nFirst.\n' }, manifest),
  );
  expect(dependencies).toEqual([
    ['runtime', 'a', '^1', '^2', 9],
    ['runtime', 'b', '^1', null, 10],
    ['peer', 'b', null, '^1', 12],
  ]);
  expect(facts).toMatchObject({
    'install scripts': 'unchanged (postinstall)',
    licence: 'MIT → ISC',
    engines: 'added node (>=20)',
    bins: 'none',
  });
  expect(changelog).toMatchObject({ path: 'CHANGELOG.md', line: 1, text: '# 1.1\nSecond.' });
});

test('METADATA, however a build tool spells it', async () => {
  const side = (version, target, ...headers) =>
    wheel(
      'p',
      version,
      { [`p-${version}.dist-info/entry_points.txt`]: `[console_scripts]\r\np = ${target}\r\n` },
      { headers: headers.join('\r\n') },
    );
  const before = side(
    '1.0',
    'p:a',
    'Requires-Dist: Char_Set (<4,>=2)',
    "Requires-Dist: socks ; extra == 'Proxy'",
    'Requires-Python: >=3.8',
  );
  const after = side(
    '1.1',
    'p:b',
    'Requires-Dist: char-set>=2,<4',
    'Requires-Dist: socks>=1; os_name=="nt" and extra == "proxy"',
    'Requires-Python: >=3.9',
  );
  const { facts, dependencies } = await read(before, after);
  expect(dependencies).toEqual([['extra:proxy', 'socks', '*', '>=1; os_name == "nt"', 5]]);
  expect(facts).toMatchObject({ 'Requires-Python': '>=3.8 → >=3.9', 'entry points': 'p: p:a → p:b' });
});

test('pyproject.toml, with a byte-order mark and CRLF', async () => {
  const side = (range) =>
    saved(
      'p.tgz',
      tgz(
        {
          'pyproject.toml': `\ufeff[project]\r\nname = "p"\r\ndependencies = ["a${range}"]\r\n[build-system]\r\nrequires = ["b${range}"]\r\n`,
        },
        'p/',
      ),
    );
  expect((await read(side('>=1'), side('>=2'))).dependencies).toEqual([
    ['runtime', 'a', '>=1', '>=2', 3],
    ['build', 'b', '>=1', '>=2', 5],
  ]);
});

test('a long change to a field is a small diff', async () => {
  const main = (server) => ({ 'react-server': server, default: './index.js' });
  const side = (version, exports) => npmPackage('p', version, {}, { exports, engines: { node: version } });
  const { manifest } = await comparing(
    side('1.0.0', { '.': main('./subset.js'), './jsx': './jsx.js', './same': main('./a.js') }),
    side('2.0.0', { '.': main('./server.js'), './jsx': { default: './jsx.js' }, './same': main('./a.js') }),
    insightsOf,
  );
  const diffOf = (name) =>
    manifest.find(({ field }) => field === name).diff?.lines.map(({ sign, text }) => sign + text);
  expect(diffOf('exports')).toEqual([
    ' ".":',
    '-  react-server: ./subset.js',
    '+  react-server: ./server.js',
    '-"./jsx": ./jsx.js',
    '+"./jsx":',
    '+  default: ./jsx.js',
  ]);
  expect(diffOf('engines')).toBeUndefined();
});
