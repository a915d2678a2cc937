import { expect, test } from 'vitest';
import { MAX_LOCKFILE_BYTES, readLockfile } from '../../../../app/installs/lockfile';
import { LOCKFILES, RESAVINGS } from '../../../fixtures/lockfiles';

const read = (text, companions = {}) =>
  readLockfile({
    label: 'any name',
    bytes: Buffer.from(text),
    companion: (name) => (name in companions ? Buffer.from(companions[name]) : null),
  });

async function listed(bytes, companions = {}) {
  const { packages } = await read(bytes, companions);
  return packages.map(
    ({ name, version, direct, source, hashes }) => `${name} ${version} ${direct} ${source.kind} ${hashes.length}`,
  );
}

test.each(Object.entries(LOCKFILES))('%s reads the same however it is saved', async (_, [text, expected]) => {
  for (const [way, save] of Object.entries(RESAVINGS)) expect([way, await listed(save(text))]).toEqual([way, expected]);
  await expect(listed(`${text}\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n`)).rejects.toThrow(
    /^any name: .*merge-conflict markers \(<<<<<<< on line/,
  );
});

test('the files beside a lockfile add to it', async () => {
  expect(
    (
      await listed(LOCKFILES['go.mod'][0], {
        'go.sum': 'x.example/a v1.0.0 h1:AAAA\r\nx.example/fork v1.1.0/go.mod h1:AAAA\r\n',
      })
    ).slice(0, 2),
  ).toEqual(['x.example/a v1.0.0 true registry 1', 'x.example/fork v1.1.0 false registry 0']);
  expect(
    await listed(LOCKFILES['yarn.lock, classic'][0], { 'package.json': '{"dependencies":{"@s/a":"^1"}}' }),
  ).toEqual(['@s/a 1.0.0 true registry 1', 'b 2.0.0 false registry 1']);
  expect(await listed('-r base/a.txt\n', { 'base/a.txt': '-r b.txt\n-r a.txt', 'base/b.txt': 'b==1' })).toEqual([
    'b 1 null registry 0',
  ]);
});

test.each([
  ['a cut JSON file', LOCKFILES['package-lock.json 3'][0].slice(0, 200), /damaged or cut short/],
  ['a cut TOML file', LOCKFILES['uv.lock'][0].slice(0, 70), /damaged or cut short/],
  [
    'a table for a name',
    'lock-version = "1"\n[[packages]]\nname.a = 1\n',
    /does not understand its entry for a package without a name/,
  ],
  ['a package.json', '{"name":"a","dependencies":{"b":"1"}}', /not a lockfile that Tare reads/],
  ['a page', '<html>\na==1\n</html>', /not a lockfile/],
  ['a go.sum', 'x.example/a v1.0.0 h1:AAAA\n', /choose the go\.mod/],
  ['a line that is no requirement', 'a==1\nb = 2\n', /line 2 is not a requirement/],
  ['a missing include', '-r other.txt\n', /includes other\.txt/],
  ['UTF-16 without its mark', Buffer.from('a==1\n', 'utf16le'), /not text in UTF-8/],
  ['a later uv.lock', 'version = 2\nrequires-python = ">=3"\n', /uv\.lock of version 2/],
  ['a source of a new kind', LOCKFILES['uv.lock'][0].replace('git =', 'tape ='), /does not understand its entry for g/],
  ['a new directive', 'module app\nborrow x.example/a v1.0.0\n', /line 2 is no directive/],
  [
    "a Bundler plug-in's gems",
    `PLUGIN SOURCE\n  specs:\n    a (1)\n${LOCKFILES['Gemfile.lock'][0]}`,
    /entry for PLUGIN SOURCE/,
  ],
  ['a later format', '{"lockfileVersion":5}', /reads 1 to 4/],
  ['a file past the limit', Buffer.alloc(MAX_LOCKFILE_BYTES + 1), /limit of 64 MB/],
])('%s is refused with its cause', (_, bytes, message) => expect(listed(bytes)).rejects.toThrow(message));

test('an empty file holds no packages', async () => expect(await listed('# nothing\n')).toEqual([]));

test('one file on another host makes that the source', async () => {
  const wheels = ['files', 'other', 'files'].map((host) => `{ url = "https://${host}.example/a.whl" }`);
  const text = `lock-version = "1.0"\n[[packages]]\nname = "a"\nversion = "1"\nwheels = [${wheels}]\n`;
  expect((await read(text)).packages[0].source).toEqual({
    kind: 'url',
    url: 'https://other.example/a.whl',
  });
});

test.each(['bun.lock', 'pdm.lock', 'Pipfile.lock', 'gradle.lockfile'])(
  '%s, cut anywhere, is not silently shorter',
  async (format) => {
    const [text, expected] = LOCKFILES[format];
    for (let end = text.indexOf('\n') + 2; end < text.length; end++) {
      const cut = await read(text.slice(0, end)).catch(() => null);
      const saysSo = cut === null || cut.gaps.some((gap) => /no package|cut short/.test(gap));
      expect([end, saysSo || cut.packages.length === expected.length]).toEqual([end, true]);
    }
  },
);
