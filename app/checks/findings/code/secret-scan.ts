// Finds secrets in a text: by secretlint's recommended rules, and by their place in a file of credentials.
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

/**
 * Each secret that the rules know holds one of these. Only the text around one is handed to them, which spares
 * a large bundle two dozen passes and bounds the work of patterns that are not Tare's own. Each pattern starts at a
 * rare character and looks back, because V8 searches for that several times as fast as for a choice of words.
 */
const SIGNS = [
  /[-_:](?:(?<=(?:npm|gh[pousr])_)\w{36}|(?<=lin_api_|shp(?:pa|ca|at|ss)_|github_pat_|x(?:ox.|app)-|sk-ant-)|(?<=_)authToken=|(?<=ops_)ey|(?<=:)\/\/[\w-]{1,100}:[^\s/@]{1,200}@)/g,
  /A[KGIRNS][IPDOV]A[A-Z\d]{16}/g,
  /[Kk](?:(?:EY|ey)(?:(?<=(?:CCESS|ccess)_?...)["']?\s{0,9}[:=]|(?<=PRIVATE KEY))|FJ(?<=T3BlbkFJ)|s\.slack(?<=hooks\.slack))/g,
  /SG\.\w{9}/g,
];

/** Where a text shows a sign of a secret, in order. */
export function signsOfSecrets(text: string): number[] {
  const found = SIGNS.filter((sign) => text.search(sign) >= 0).flatMap((sign) => [...text.matchAll(sign)]);
  return found.map(({ index }) => index).sort((a, b) => a - b);
}

const [BEFORE, AFTER, AFTER_KEY] = [100, 1500, 10_200];

/** A package must not switch the check off by a comment, and the rule for Google's keys reads from the disk. */
const LEFT_OUT = /-(?:filter-comments|gcp)$/;
const NAMES: Record<string, string> = {
  aws: 'an AWS key',
  npm: 'an npm token',
  slack: 'a Slack token',
  basicauth: 'an address with a password',
  openai: 'an OpenAI key',
  anthropic: 'an Anthropic key',
  linear: 'a Linear key',
  privatekey: 'a private key',
  sendgrid: 'a SendGrid key',
  shopify: 'a Shopify key',
  github: 'a GitHub token',
  '1password': 'a 1Password token',
  'database-connection-string': 'a database address with a password',
};

export interface Secret {
  /** Such as "a GitHub token". */
  kind: string;
  value: string;
  /** The key itself. Some rules give a range that begins at the key's name, and so ends before the key does. */
  key: string;
  at: number;
}

/** `signs` are from `signsOfSecrets`. */
export async function secretsAt(text: string, path: string, signs: number[]): Promise<Secret[]> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  const found = new Map<number, Secret>();
  for (const sign of signs) {
    const start = Math.max(0, sign - BEFORE);
    const content = text.slice(start, sign + (text.endsWith('PRIVATE K', sign + 1) ? AFTER_KEY : AFTER));
    for (const rule of rules.filter(({ meta }) => !LEFT_OUT.test(meta.id))) {
      const kind = NAMES[rule.meta.id.replace('@secretlint/secretlint-rule-', '')] ?? 'a secret';
      const context: Pick<SecretLintRuleContext, 'createTranslator' | 'report'> = {
        createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
        report({ range: [from, to], message }) {
          const value = content.slice(from, to);
          const key = String(Object.values(message.data ?? {})[0] ?? value);
          // A later one may be cut short here, and has a sign of its own.
          if (from <= sign - start + 40) found.set(start + from, { kind, value, key, at: start + from });
        },
      };
      const handler = rule.create(context as SecretLintRuleContext, {});
      await handler.file?.({ content, filePath: `/${path}` } as SecretLintSourceCode);
    }
  }
  return [...found.values()];
}

const SETTINGS = /(?:^|\/)(?:\.env(?:\.(?!example|sample|template|dist|defaults?|schema|d\.ts|[cm]?js)[\w.-]+)?)$/;
const KEY_STORE =
  /(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:netrc|git-credentials|pgpass|htpasswd)|\.(?:aws|gem|cargo)\/credentials(?:\.toml)?|\.kube\/config|master\.key)$|\.(?:p12|pfx|jks|keystore|kdbx|tfstate)$/;
/** These mostly hold harmless settings. */
const CLIENT_SETTINGS = /(?:^|\/)(?:\.(?:envrc|npmrc|yarnrc(?:\.yml)?|pypirc)|\.docker\/config\.json)$/;
const ASSIGNMENT =
  /^[ \t]{0,40}(?:export )?["']?([\w./:@-]{1,200})["']?[ \t]{0,9}[=:][ \t]{0,9}["']?([^\s"'$<{][^\s"']*)/gm;
const SECRET_NAME = /token|secret|passw|key$|auth$|credential/i;

export const holdsOnlySecrets = (path: string) => KEY_STORE.test(path);
export const isSettingsFile = (path: string) => SETTINGS.test(path);
export const maySetSecrets = (path: string) => SETTINGS.test(path) || CLIENT_SETTINGS.test(path);

/** In a file of settings, those whose names say that they are secret. `at` is where the value begins. */
export function secretSettingsIn(path: string, text: string): { name: string; value: string; at: number }[] {
  if (!maySetSecrets(path)) return [];
  return Array.from(text.matchAll(ASSIGNMENT), ({ 0: whole, 1: name, 2: value, index }) => ({
    name: name!.replace(/^.*:/, ''),
    value: value!,
    at: index + whole.length - value!.length,
  })).filter(({ name }) => SECRET_NAME.test(name) && name !== 'always-auth');
}
