import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { secretsAt, signsOfSecrets } from '../../../../../app/checks/findings/code/secret-scan';

/** No service has issued these. They are put together here so that no scanner takes this file for a leak. */
const filler = (length, from = 'q7Rw2Ze9Tk') => from.repeat(length).slice(0, length);
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 4096 });

test.each([
  ['an AWS key', `aws_secret_access_key = ${filler(40)}`],
  ['an AWS key', `AWS_SECRET_ACCESS_KEY: "${filler(40)}"`],
  ['an npm token', `npm_${filler(36)}`],
  ['a GitHub token', `ghp_${filler(36)}`],
  ['a GitHub token', `github_pat_${filler(82)}`],
  ['a Slack token', `xoxb-${filler(12, '31')}-${filler(24)}`],
  ['a Slack token', `https://hooks.slack.com/services/T${filler(8)}/B${filler(8)}/${filler(24)}`],
  ['an OpenAI key', `sk-${filler(20)}T3BlbkFJ${filler(20)}`],
  ['an Anthropic key', `sk-ant-api03-${filler(93)}AA`],
  ['a Linear key', `lin_api_${filler(40)}`],
  ['a SendGrid key', `SG.${filler(22)}.${filler(43)}`],
  ['a Shopify key', `shpat_${filler(32, 'a7f')}`],
  ['an address with a password', `https://deploy:${filler(12)}@files.internal.test/`],
  ['a private key', privateKey.export({ type: 'pkcs1', format: 'pem' })],
])('%s has a sign that leads to it (%#)', async (kind, secret) => {
  const text = `${'// filler\n'.repeat(30)} ${secret}\n`;
  const found = await secretsAt(text, 'notes.txt', signsOfSecrets(text));
  expect(found.map((each) => each.kind)).toEqual([kind]);
});

test('ordinary code has no sign of a secret', () => {
  expect(signsOfSecrets('const access_key_id = keys.npm_config; // see https://host/a:b and x-app')).toEqual([]);
});
