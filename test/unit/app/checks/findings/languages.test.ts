// Every rule on code, in every language. The code is never run.
import { describe, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { crate, gem, goModule, jar } from '../../../../fixtures/ecosystems';
import { findingsBetween } from '../../../../fixtures/findings';
import { DROP } from '../../../../fixtures/stand-ins/parts';

const LANGUAGES = {
  JavaScript: {
    build: (version, line) => npmPackage('demo', version, { 'index.js': `exports.a = (x) => {\n${line}\n};\n` }),
    constant: (text) => `const apiUrl = "${text}";`,
    calls: ["require('child_process').exec(x);", 'eval(x);', 'fetch(x);', "require('fs').rmSync(x);"],
  },
  Python: {
    build: (version, line) => wheel('demo', version, { 'demo/__init__.py': `def a(x):\n    b = 1\n    ${line}\n` }),
    constant: (text) => `api_url = "${text}";`,
    calls: ['import os; os.system(x)', 'exec(x)', 'import socket; socket.socket(x)', 'import os; os.remove(x)'],
  },
  Ruby: {
    build: (version, line) => gem(version, { 'lib/demo.rb': `def a(x)\n${line}\nend\n` }),
    constant: (text) => `api_url = "${text}";`,
    calls: ['system(x)', 'eval(x)', 'Net::HTTP.get(x)', 'File.delete(x)'],
  },
  Rust: {
    build: (version, line) => crate(version, { 'src/lib.rs': `pub fn a(x: &str) {\n${line}\n}\n` }),
    constant: (text) => `let api_url = "${text}";`,
    calls: [
      'std::process::Command::new(x);',
      'libloading::Library::new(x);',
      'std::net::TcpStream::connect(x);',
      'std::fs::remove_file(x);',
    ],
  },
  Go: {
    build: (version, line) =>
      goModule(`v${version}`, {
        'demo.go': `package demo\nimport ("net/http"; "os"; "os/exec"; "plugin")\nfunc A(x string) {\n${line}\n}\n`,
      }),
    constant: (text) => `apiURL := "${text}";`,
    calls: ['exec.Command(x)', 'plugin.Open(x)', 'http.Get(x)', 'os.Remove(x)'],
  },
  Java: {
    build: (version, line) =>
      jar(version, {
        'demo/A.java': `package demo;\nimport java.net.*;\npublic class A {\npublic void a(String x) {\n${line}\n}\n}\n`,
      }),
    constant: (text) => `String apiUrl = "${text}";`,
    calls: ['new ProcessBuilder(x);', 'new URLClassLoader(x);', 'new Socket(x, 1);', 'Files.delete(x);'],
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (name, { build, constant, calls }) => {
  const check = (line) => findingsBetween(build('1.0.0', ''), build('1.0.1', line));

  test.each([
    ['medium spawns-process', calls[0]],
    ['medium evaluates-code', calls[1]],
    ['medium uses-network', calls[2]],
    ['low changes-files', calls[3]],
    ['medium new-host', constant(DROP)],
    ['medium credential-path', constant('~/.aws/credentials')],
    ['high huge-line', constant('QUJD'.repeat(900))],
    ['high hidden-characters', constant('a\u202eb')],
    ['high off-screen-code', `${constant('a')}${' '.repeat(200)}b(x);`],
    ['high obfuscated-code', '_0x1a2b(_0x3c4d(_0x5e6f, _0x7a8b), _0x1a2b(_0x3c4d, _0x5e6f), _0x7a8b);'],
  ])('%s', async (finding, line) => {
    const { findings } = await check(line);
    expect(findings.map(({ level, rule }) => `${level} ${rule}`)).toEqual([finding]);
  });

  test('what was checked names the language', async () => {
    const { findings, checked } = await check(constant('a'));
    expect(findings).toEqual([]);
    expect(checked.find((each) => each.startsWith('new calls'))).toContain(`(in 1 ${name} file)`);
  });
});

test('code that Tare does not read is named, and no check of calls is claimed', async () => {
  const sides = ['1', '2'].map((word) => npmPackage('demo', `1.0.${word}`, { 'a.php': `<?php echo ${word};\n` }));
  const { checked, degraded } = await findingsBetween(...sides);
  expect(checked.join()).not.toContain('new calls');
  expect(degraded).toMatchObject([{ reason: expect.stringContaining('1 .php file') }]);
});
