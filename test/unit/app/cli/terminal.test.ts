// The text on a terminal, briefs, approvals by glob, and help with typing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { examplesOf } from '../../../../app/cli/examples';
import { createProgram } from '../../../../app/cli/program';
import { newSideAfter } from '../../../../app/jobs/sides';
import { briefItem, briefOf } from '../../../../app/output/brief';
import { npmPackage } from '../../../fixtures/archives';
import { hasTerminal, tare, tareOnTerminal } from '../../../fixtures/cli';
import { stopServers } from '../../../fixtures/registry-server';
import { folderOf } from '../../../fixtures/scratch';
import { branchOf, upgradeScene } from '../../../fixtures/upgrades';

afterAll(stopServers);

const declarations = Array.from({ length: 200 }, (_, at) => `export function gone${at}(): void;\n`).join('');
const sidesIn = () =>
  folderOf({
    'a.tgz': readFileSync(
      npmPackage('demo', '1.0.0', {
        'index.js': 'run(slow, 1);\n',
        'index.d.ts': `${declarations}export {};\n`,
      }),
    ),
    'b.tgz': readFileSync(
      npmPackage(
        'demo',
        '1.0.1',
        {
          'index.js': 'run(fast, 1);\nsay("\x1b]0;title\x07");\n',
          'index.d.ts': 'export {};\n',
          'guide.md': 'Prose.\n',
        },
        { scripts: { postinstall: 'node index.js' } },
      ),
    ),
  });

test.skipIf(!hasTerminal)('a terminal gets the answer and the running code, in colour and in the pager', async () => {
  const cwd = sidesIn();
  const onTerminal = (env) => tareOnTerminal('diff a.tgz b.tgz', { cwd, env });
  expect(await onTerminal({ TARE_PAGER: 'cat > paged' })).not.toContain('fast');
  const paged = readFileSync(join(cwd, 'paged'), 'utf8');
  expect(paged).toContain('\x1b[31m-run(\x1b[7mslow\x1b[27m, 1);\x1b[39m');
  expect(paged).toContain('<U+001B>]0;title<U+0007>');
  const plain = stripVTControlCharacters(paged);
  expect(plain).toMatch(/# Findings.*more lines after the code.*# Running code.*docs \(1 line\).*, continued/s);
  expect(plain.match(/gone\d+/g)).toHaveLength(200);
  expect(plain).not.toContain('Prose.');
  // A pager that cannot be started loses nothing.
  expect((await onTerminal({ TARE_PAGER: './missing', NO_COLOR: '1' })).replaceAll('\r\n', '\n')).toContain(plain);
});

test("a package's text gives no order to a CI runner", async () => {
  const order = '##vso[task.setvariable variable=a]b';
  const sides = [{}, { scripts: { postinstall: `echo '${order}'` } }].map((manifest, side) =>
    npmPackage('demo', `1.0.${side}`, side ? { '##[error]a.js': '' } : {}, manifest),
  );
  for (const format of ['--stat', '--text', '--brief']) {
    const { stdout, stderr } = await tare(['diff', ...sides, format, '--fail-on', 'high']);
    expect(stderr).toContain('#<U+0023>vso[task');
    expect(stdout + stderr).not.toMatch(/##\w*\[/);
  }
  expect((await tare(['diff', ...sides, '--patch'])).stdout).toContain(order);
});

test('a brief has the worst first, and its commands show what it left out', async () => {
  const cwd = sidesIn();
  const { stdout, bytes } = await tare(['diff', '--brief', 'a.tgz', 'b.tgz'], { cwd });
  expect(bytes.length).toBeLessThanOrEqual(3000);
  expect(stdout).toMatch(/200 breaking changes.*# Findings\n.*postinstall.*# Breaking changes.*# Running code/s);
  const [, more, command] = /Left out: .*Breaking changes \((\d+) more\).*\n +tare (.*)/.exec(stdout)!;
  expect(stdout.match(/gone\d+/g)!.length + Number(more)).toBe(200);
  expect((await tare(command!.split(' '), { cwd })).stdout.match(/gone\d+/g)).toHaveLength(200);
  const prose = await tare(['diff', 'a.tgz', 'b.tgz', '--text', '--role', 'docs'], { cwd });
  expect(prose.stdout.match(/^[+-].*/gm)).toEqual(['+Prose.']);
});

test('no text takes a brief past 3,000 bytes', () => {
  const long = '語\x1b'.repeat(5000);
  const items = Array.from({ length: 500 }, () => briefItem(long, [long, long, long]));
  const parts = Array.from({ length: 11 }, (_, at) => ({
    title: `A part of the whole ${at}`,
    items,
    weight: 3,
    flags: `--${at % 3}`,
  }));
  const brief = briefOf({ opening: Array(50).fill(long), parts }, () => long);
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(3000);
  expect(brief).toContain('A part of the whole 10');
  expect(brief).not.toMatch(/\ufffd|[^\n -\uffff]/);
});

test('a glob approves what does not stand out as unread, and names what it skips', async () => {
  const { registry, before, after } = await upgradeScene();
  const cwd = branchOf({ 'package-lock.json': before }, { 'package-lock.json': after });
  const run = (...args) => tare(['upgrades', '--base', 'main', '--brief', ...args], { cwd, env: registry.env });
  expect(await run('--approve', 'nope-*')).toMatchObject({ code: 2, stderr: expect.stringContaining('matches none') });
  await run('--reject', 'typed');
  const { code, stdout, stderr } = await run('--approve', '*', '--note', 'In bulk');
  expect(code).toBe(0);
  expect(stderr).toContain('skipped hooked 1.0.0 → 1.0.1, which needs a decision');
  expect(stderr).toContain('skipped typed 1.0.0 → 2.0.0, which is rejected by ada');
  expect(stdout).toMatch(/# Needs a decision: 1\nhooked .*\n {4}.*postinstall/);
  expect(stdout).toMatch(/\nplain .*\n +approved unread by ada/);
  expect(stdout).toMatch(/\n {4}tare upgrades --base main\n$/);
  expect(readFileSync(join(cwd, 'tare-reviews.toml'), 'utf8')).not.toContain('hooked');
});

test('a mistyped command names the nearest one', async () => {
  expect(await tare(['upgrade', '--base', 'main'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean upgrades?'),
  });
});

test("each command's examples use its own options, and no word that PowerShell would take", () => {
  for (const command of createProgram().commands) {
    const words = examplesOf(command.name())
      .match(/^ {2}tare .*/gm)!
      .join('')
      .split(' ');
    const known = command.options.map(({ long, short }) => long ?? short);
    expect(words.filter((word) => /^[-@]|^[^"]*[,*]/.test(word) && !known.includes(word))).toEqual([]);
  }
});

test('a version needs no @ after a published side, unless it is a file', () => {
  const cwd = folderOf({ '3.0.0/a.txt': '' });
  const given = ['2.0.0', 'v2.0.0+incompatible', 'latest', '3.0.0', '2.0.0.tgz', 'build', '2/a'];
  expect(given.map((text) => newSideAfter('npm:a@1', text, cwd))).toEqual([
    '@2.0.0',
    '@v2.0.0+incompatible',
    '@latest',
    ...given.slice(3),
  ]);
  expect(newSideAfter('a.tgz', '2.0.0', cwd)).toBe('2.0.0');
});
