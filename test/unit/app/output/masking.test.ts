import { generateKeyPairSync } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { saved, scratchFolder } from '../../../fixtures/scratch';
import { packageLock } from '../../../fixtures/upgrades';

afterAll(stopServers);

/** No service has issued these. */
const planted = [];
function secret(length) {
  let state = planted.length + 1;
  const next = () => (state = (state * 48271) % 2147483647);
  const letter = (_, at) => (at % 5 === 1 ? '23456789'[next() % 8] : 'ghjkmnpqrstuvwzGHJKMNPQRSTUVWZ'[next() % 30]);
  return planted[planted.push(Array.from({ length }, letter).join('')) - 1];
}

const pem = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
const keyLines = pem.split('\n');
planted.push(...keyLines.slice(2, -3));
const [kept, label, inLabel] = [secret(36), secret(36), secret(9)];
const filler = 'next();\n'.repeat(9);
const sides = [
  {
    'removed.js': `use('ghp_${secret(36)}');\n`,
    'context.js': `use('npm_${kept}');\none();\n`,
    'label.js': `const ${'long'.repeat(12)} = 'ghp_${label}';\n${filler.replaceAll('next', ' next')} one();\n`,
    'key.pem': pem,
    '.env.local': `API_KEY=${inLabel}\n${'# none\n'.repeat(9)}# one\n`,
  },
  {
    'removed.js': 'use();\n',
    'context.js': `use('npm_${kept}');\ntwo();\n`,
    'label.js': `const ${'long'.repeat(12)} = 'ghp_${label}';\n${filler.replaceAll('next', ' next')} two();\n`,
    'key.pem': keyLines.with(14, [...keyLines[14]].reverse().join('')).join('\n'),
    '.env.local': `API_KEY=${inLabel}\n${'# none\n'.repeat(9)}# two\n`,
    'index.js': `exports.token = 'ghp_${secret(36)}';\nexports.plain = 'stays in sight';\n`,
    'index.d.ts': `export declare const token: 'ghp_${secret(36)}';\n`,
    'cut.js': `${'a();'.repeat(244)}b('ghp_${secret(36)}');${'a();'.repeat(48)}c('ghp_${secret(36)}');${'a();'.repeat(99)}\n`,
    'aws.ini': `aws_secret_access_key = ${secret(40)}\n`,
    'db.json': `{ "url": "postgres://app:${secret(14)}@db.internal.test/app,amqp://:${secret(14)}@queue.internal.test" }\n`,
    '.env': `PORT=8080\nDB_PASSWORD="correct horse"\nexport SESSION_SECRET=${secret(24)}\n`,
    '.npmrc': `//registry.test/:_authToken=${secret(30)}\n`,
    '.netrc': 'machine a.test login me password battery\n',
    'CHANGELOG.md': `## 1.0.1\n\n- Use ghp_${secret(36)} now.\n`,
  },
].map((files, at) =>
  npmPackage('demo', `1.0.${at}`, files, {
    ...(at === 1 && {
      scripts: { postinstall: `node setup.js ${'--flag '.repeat(11)} ghp_${secret(36)} ghp_${secret(36)}` },
      dependencies: {
        a: `git+https://${secret(20)}@code.test/a.git`,
        b: `https://files.test/b.tgz?token=${secret(20)}`,
      },
      repository: `https://me:${secret(12)}@code.test/demo.git?private_token=${secret(20)}`,
    }),
  }),
);
planted.push('correct horse', 'battery');

function leaksIn(text) {
  const pieces = (each) => Array.from({ length: Math.max(1, each.length - 11) }, (_, at) => each.slice(at, at + 12));
  return planted.filter((each) => pieces(each).some((piece) => text.includes(piece)));
}

test.each(['markdown', 'html', 'json', 'stat'])('--%s quotes no secret, nor a piece of one', async (format) => {
  const { stdout, stderr } = await tare(['diff', ...sides, `--${format}`, '--fail-on', 'low']);
  expect(stderr).toContain('The package holds a GitHub token (ghp_••••)');
  expect(leaksIn(stdout + stderr)).toEqual([]);
  if (format === 'json') expect(JSON.parse(stdout).totals.files).toBe(15);
  if (format === 'markdown' || format === 'html')
    for (const shown of [
      "exports.token = 'ghp_••••';",
      'stays in sight',
      'PORT=8080',
      'postgres://app:••••@db.internal',
    ])
      expect(stdout).toContain(shown);
});

test('a patch stays exact', async () => {
  const { stdout } = await tare(['diff', ...sides, '--patch']);
  expect(stdout).not.toContain('••••');
  expect(stdout).toContain(`use('npm_${kept}');`);
});

test("a queue's reports and a log quote none", async () => {
  const registry = await startRegistry();
  const locks = sides.map((path, at) => {
    registry.publish(path, 'demo', `1.0.${at}`);
    return saved('package-lock.json', packageLock([['demo', `1.0.${at}`]]));
  });
  const env = { ...registry.env, TARE_HOME: scratchFolder() };
  const commands = [[], ['--markdown'], ['--json']].map((format) => ['upgrades', ...locks, ...format]);
  for (const command of [...commands, ['log', 'npm:demo@1.0.0', '@1.0.1']]) {
    const { stdout } = await tare(command, { env });
    expect(stdout).toContain('node setup.js');
    expect(leaksIn(stdout)).toEqual([]);
  }
});
