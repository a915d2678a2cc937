// Takes secrets out of what a report quotes. A report cuts long lines and shows a few lines of a file, so a secret is
// found where it stands whole, in its file, and is then masked wherever a piece of it appears.
import { type Entry, bytesOf } from '../../../core/archive/entry';
import type { Comparison } from '../../../core/comparison';
import { breathe } from '../../../core/pacing';
import { MAX_WHOLE_FILE_BYTES } from '../../../model/limits';
import { type Secret, holdsOnlySecrets, secretSettingsIn, secretsAt, signsOfSecrets } from './secret-scan';

export type Mask = (text: string) => string;

const MASK = '••••';
/** A piece of a secret that is this long is masked by itself. */
const PIECE = 12;
/** A shorter secret is masked only where its place tells it, since it would be found in other words too. */
const SHORTEST = 8;
/** Beyond this many in one text, the word at a sign is taken for a secret without asking the rules. */
const MAX_CHECKED_SIGNS = 2000;

const ADDRESS = /:\/\/(?:(?!:\/\/)[^\s"'`<>\\]){1,4000}/g;
/** A password, or a token in a user's place. Brackets are left out, so that a mask hides no code. */
const IN_LOGIN = /(?<=^:\/\/)(?:[^/@:(){}]{16,}(?::[^/(){}]*)?|(?<user>[^/@:(){}]*:)[^/(){}]+)(?=@)/;
const IN_QUERY = /(?<=[?&#][\w-]{0,40}(?:token|secret|key|sig|signature|password|auth|credential)=)[\w%.~+/=-]{6,}/gi;

function inAddresses(text: string, replace: Mask): string {
  return text.replace(ADDRESS, (address) =>
    address
      .replace(IN_LOGIN, (login, user = '') => user + replace(login.slice(user.length)))
      .replace(IN_QUERY, (value) => replace(value)),
  );
}

/** What is secret of a find: not a key's frame, nor the prefix that tells a token's kind. */
function partsOf({ kind, key }: Secret): string[] {
  if (kind === 'a private key')
    return key.replace(/\\{1,4}[rn]/g, '\n').match(/[\w+/=]{40,}|[\w+/=]{8,39}(?=\s+-----END)/g) ?? [];
  if (kind.endsWith('a password')) return [];
  const word = /[^\s"'`;,]+/.exec(key.replace(/^https:.*\//, ''))?.[0] ?? '';
  return /^[$<{]/.test(word) ? [] : [word.replace(/^(?:github_pat_|lin_api_|sk-ant-api\d+-|[a-z]{2,5}[_-])/, '')];
}

async function secretsIn(path: string, text: string): Promise<string[]> {
  const signs = signsOfSecrets(text);
  const found = await secretsAt(text, path, signs.slice(0, MAX_CHECKED_SIGNS));
  const unchecked = signs
    .slice(MAX_CHECKED_SIGNS)
    .flatMap((at) => /^\W?([\w.-]{16,})/.exec(text.slice(at, at + 200))?.[1] ?? []);
  const placed = secretSettingsIn(path, text).map(({ value }) => value);
  inAddresses(text, (secret) => (placed.push(secret), secret));
  // A password such as "password" or "localhost" is a word of other lines too.
  const isDistinct = (value: string) => !value.includes('://') && (value.length >= 20 || /\d\D|\D\d/.test(value));
  return [...found.flatMap(partsOf), ...unchecked, ...placed.filter(isDistinct)];
}

function maskOf(secrets: string[]): Mask {
  const pieces = new Set<string>();
  for (const secret of new Set(secrets.filter(({ length }) => length >= SHORTEST)))
    for (let at = 0; at === 0 || at + PIECE <= secret.length; at++) pieces.add(secret.slice(at, at + PIECE));
  const lengths = [...new Set(Array.from(pieces, ({ length }) => length))];
  const inWord = (word: string) => {
    let [shown, end] = ['', -1];
    for (let at = 0; at + SHORTEST <= word.length; at++) {
      for (const length of lengths) {
        if (!pieces.has(word.slice(at, at + length))) continue;
        if (at > end) shown += word.slice(Math.max(end, 0), at) + MASK;
        end = Math.max(end, at + length);
      }
    }
    return shown + word.slice(Math.max(end, 0));
  };
  return (text) => {
    const plain = inAddresses(text, () => MASK);
    return pieces.size > 0 ? plain.replace(/\S{8,}/g, inWord) : plain;
  };
}

/** Both sides of the files at these paths. */
export function entriesAt(comparison: Comparison, paths: Iterable<string | null | undefined>): Entry[] {
  return [...new Set(paths)].flatMap((path) =>
    [comparison.old, comparison.new].flatMap(({ entries }) => entries.get(path ?? '') ?? []),
  );
}

/** Masks the secrets of a report's own text, and of the files that it quotes. */
export async function maskFor(text: string, quoted: Entry[] = []): Promise<Mask> {
  const secrets = [await secretsIn('', text)];
  for (const entry of new Set(quoted)) {
    await breathe();
    if (entry.size <= MAX_WHOLE_FILE_BYTES)
      secrets.push(await secretsIn(entry.path, bytesOf(entry).toString('latin1')));
  }
  return maskOf(secrets.flat());
}

/** A line of a file of credentials, whose values are secret by their place, whatever they look like. */
export function maskedLine(path: string, line: string): string {
  if (holdsOnlySecrets(path)) return line.replace(/\S.*/s, MASK);
  const [setting] = secretSettingsIn(path, line);
  return setting ? line.slice(0, setting.at) + MASK : line;
}

/** A copy of plain data, with each string in it masked. */
export function maskedData<Data>(data: Data, mask: Mask): Data {
  if (typeof data === 'string') return mask(data) as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((each: unknown) => maskedData(each, mask)) as Data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, maskedData(value, mask)])) as Data;
}

/** The same for a few sentences about a comparison. The file of one that was cut short is read for the rest. */
export async function withoutSecrets<Data>(data: Data, comparison: Comparison): Promise<Data> {
  const cutIn = (value: unknown): (string | null | undefined)[] => {
    if (typeof value !== 'object' || value === null) return [];
    const { path } = value as { path?: string | null };
    return path ? (JSON.stringify(value).includes('…') ? [path] : []) : Object.values(value).flatMap(cutIn);
  };
  const texts: string[] = [];
  maskedData(data, (text) => (texts.push(text), text));
  return maskedData(data, await maskFor(texts.join('\n'), entriesAt(comparison, cutIn(data))));
}
