import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programLinksOf } from '../../../../../app/checks/binaries/programs';
import { contentsOf } from '../../../../../app/checks/manifest/contents';
import { fileViewOf } from '../../../../../app/output/views/file-view';
import { comparing } from '../../../../fixtures/engine';
import { oracle } from '../../../../fixtures/oracles';
import { folderOf } from '../../../../fixtures/scratch';

const compare = (before, after, use = contentsOf) =>
  comparing(folderOf({ 'a.bin': before }), folderOf({ 'a.bin': after }), use);
const data = (...strings) => Buffer.from(`\0${strings.join('\0')}\0`);

/** `size` bytes, with numbers of four bytes and texts at their offsets. */
function laidOut(size, fields) {
  const bytes = Buffer.alloc(size);
  for (const [at, value] of Object.entries(fields))
    if (typeof value === 'string') bytes.write(value, Number(at), 'latin1');
    else bytes.writeUInt32LE(value, Number(at));
  return bytes;
}

test.runIf(process.platform === 'linux')(
  'a library built by gcc: its versions, links, imports and new address',
  async () => {
    const folder = folderOf({
      'net.c': 'void dial(void) {}',
      'old.c': 'const char *v = "OpenSSL 3.4.0 22 Oct 2024"; void kept(void); void f(void) { kept(); }',
      'new.c':
        'const char *v = "OpenSSL 3.4.1 11 Feb 2025", *u = "https://example.com/x"; void kept(void), dial(void); void f(void) { kept(); dial(); }',
    });
    const build = (name, ...more) => {
      execFileSync(oracle('gcc'), ['-shared', '-fPIC', '-nostdlib', '-o', `lib${name}.so`, `${name}.c`, ...more], {
        cwd: folder,
      });
      return readFileSync(join(folder, `lib${name}.so`));
    };
    build('net');
    const [before, after] = [build('old'), build('new', '-L.', '-lnet')];
    const [binary] = (await compare(before, after)).binaries;
    expect(binary).toMatchObject({
      format: 'ELF',
      versions: [{ name: 'OpenSSL', old: ['3.4.0'], new: ['3.4.1'] }],
      libraries: { added: ['libnet.so'], removed: [] },
      imports: { added: ['dial'], removed: [] },
    });
    expect(binary.strings.added[0]).toBe('https://example.com/x');
    const cut = await compare(before, after.subarray(0, 200));
    expect([cut.binaries[0].imports, cut.degraded[0].reason]).toEqual([
      null,
      expect.stringContaining('could not be read'),
    ]);
  },
);

test('the imports of WebAssembly are those that the engine lists', () => {
  const bytes = Buffer.from('0061736d01000000010401600000021202036d656d016d020001' + '03656e7601660000', 'hex');
  const expected = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(
    ({ module, name }) => `${module}.${name}`,
  );
  expect([...programLinksOf(bytes).imports]).toEqual(expected);
});

test('the links of a Windows program and of a Mach-O library', () => {
  const header = {
    0: 'MZ',
    60: 64,
    64: 'PE',
    70: 1,
    84: 240,
    88: 0x20b,
    196: 16,
    208: 0x1000,
    340: 0x1000,
    344: 256,
    348: 512,
  };
  const imports = { 512: 0x1040, 524: 0x1080, 576: 0x1090, 584: 7, 588: 0x80000000, 640: 'WS2_32.dll', 658: 'send' };
  expect([...programLinksOf(laidOut(768, { ...header, ...imports })).imports]).toEqual([
    'ws2_32.dll!send',
    'ws2_32.dll!#7',
  ]);
  const commands = {
    0: 0xfeedfacf,
    16: 2,
    32: 0xc,
    36: 40,
    40: 24,
    56: 'libz.dylib',
    72: 2,
    76: 24,
    80: 96,
    84: 2,
    88: 128,
  };
  const symbols = { 96: 1, 100: 0x01, 112: 7, 116: 0x0f, 129: '_send', 135: '_own' };
  expect(programLinksOf(laidOut(160, { ...commands, ...symbols }))).toEqual({
    libraries: new Set(['libz.dylib']),
    imports: new Set(['_send']),
  });
});

test('strings are compared as sets, and a binary whose strings stay is still listed', async () => {
  const strings = ({ pairs }) => fileViewOf(pairs[0], { as: 'strings', ignoreWhitespace: false }).text;
  expect(
    await compare(data('first one', 'second', 'it went'), data('second', 'it came', 'first one'), strings),
  ).toEqual({ old: 'it went\n', new: 'it came\n' });
  expect((await compare(data('second', '\x01'), data('second', '\x02'))).binaries).toMatchObject([
    { path: 'a.bin', strings: { addedCount: 0 } },
  ]);
});

test('UTF-16, translations, and the versions of crates and Go modules are read', async () => {
  const added = async (bytes) => (await compare(data(), bytes)).binaries[0].strings.added;
  expect(await added(Buffer.from('\0powershell\0', 'utf16le'))).toEqual(['powershell']);
  expect(await added(Buffer.concat([Buffer.from('de120495', 'hex'), data('Məlumat yoxdur')]))).toEqual([
    'Məlumat yoxdur',
  ]);
  const side = (version) =>
    data(`/.cargo/registry/src/index-1/pyo3-${version}/src/a.rs`, `dep\texample.com/m\tv${version}\th1:`);
  expect((await compare(side('0.1.0'), side('0.2.0'))).binaries[0].versions.map(({ name }) => name)).toEqual([
    'example.com/m',
    'pyo3',
  ]);
});
