import { bytesOf } from '../../../core/archive/entry';
import { splitLines } from '../../../core/diff/lines';
import { type Pair, diffOf } from '../../../core/diff/pair';
import { breathe } from '../../../core/pacing';
import { languageOf } from '../../../languages';
import { countUpTo } from '../../../languages/positions';
import type { Level } from '../../../model/insights';
import { KIB } from '../../../model/limits';
import { listedFew } from '../../../model/wording';
import { looksAside } from '../code/code-file';
import {
  type Secret,
  holdsOnlySecrets,
  isSettingsFile,
  maySetSecrets,
  secretSettingsIn,
  secretsAt,
  signsOfSecrets,
} from '../code/secret-scan';
import type { FindingRule, Inspection } from '../rule';
import { standingOf } from '../standing';

const PLACEHOLDER =
  /example|x{6}|0{8}|1234567|abcdefg|your|dummy|placeholder|:(?:pass|pwd|secret|bar|test|postgres)\w*@|@(?:localhost|127\.)/i;
/** A small file is searched whole, since a key's body can change under the same first line. */
const SMALL_BYTES = 16 * KIB;
const MAX_SIGNS = 200;

/** Enough to tell which one it is. */
function masked({ value, kind }: Pick<Secret, 'value' | 'kind'>): string {
  if (kind === 'a private key') return kind;
  return `${kind} (${/^\w+:\/\//.exec(value)?.[0] ?? /^(?:A[A-Z]{3}|[a-z]{2,4}[_-])/.exec(value)?.[0] ?? ''}••••)`;
}

async function newSecretsIn({ skip }: Inspection, pair: Pair): Promise<(Secret & { line: number })[]> {
  if (diffOf(pair).binary) return [];
  const bytes = bytesOf(pair.new!);
  const ranges = bytes.length <= SMALL_BYTES ? [0, bytes.length] : diffOf(pair).addedSpans;
  const signs: number[] = [];
  for (let range = 0; range < ranges.length; range += 2)
    for (const at of signsOfSecrets(bytes.toString('latin1', ranges[range], ranges[range + 1])))
      signs.push(ranges[range]! + at);
  if (signs.length === 0) return [];
  if (signs.length > MAX_SIGNS)
    skip(pair.path, `Only the first ${MAX_SIGNS} things that look like secrets were checked.`);
  const secrets = await secretsAt(bytes.toString('latin1'), pair.path, signs.slice(0, MAX_SIGNS));
  const { starts, count } = splitLines(bytes);
  const before = secrets.length > 0 && pair.old ? bytesOf(pair.old) : null;
  return secrets
    .filter(({ kind, value }) => kind === 'a private key' || !PLACEHOLDER.test(value))
    .filter(({ value }) => !before?.includes(value, 0, 'latin1'))
    .map((secret) => ({ ...secret, line: countUpTo(starts.subarray(0, count), secret.at) }));
}

/** The settings of a file that look secret. Null if it is no file of credentials. */
function credentialsIn({ path, new: entry }: Pair): string[] | null {
  if (holdsOnlySecrets(path)) return [];
  if (!maySetSecrets(path)) return null;
  const text = entry!.size > 64 * KIB ? '' : bytesOf(entry!).toString();
  const secret = secretSettingsIn(path, text).map(({ name }) => `${name}=••••`);
  return secret.length > 0 || isSettingsFile(path) ? secret : null;
}

export const secrets: FindingRule = {
  looksFor: "files of credentials, and secrets in text files, by secretlint's recommended rules",
  start: (inspection) => ({
    async finish() {
      const { comparison, isFirstVersion, report } = inspection;
      const levelIn = async (path: string, isSure: boolean): Promise<Level> =>
        looksAside(path, comparison.new) || (await standingOf(comparison, path)) === 'aside'
          ? 'low'
          : isSure && !isFirstVersion
            ? 'high'
            : 'medium';
      for (const pair of comparison.pairs) {
        if (!pair.new || pair.sameBytes) continue;
        await breathe();
        const { path } = pair;
        const [found, settings] = [await newSecretsIn(inspection, pair), credentialsIn(pair)];
        if (settings && (!pair.old || settings.length > 0 || found.length > 0)) {
          const held = [...new Set([...found.map(masked), ...settings])];
          const message = `${path} is a file for credentials${held.length > 0 ? `, and holds ${listedFew(held)}` : ''}.`;
          const places = found.length > 0 ? found.map(({ line }) => ({ path, line })) : { path };
          report('credential-file', await levelIn(path, held.length > 0), places, message);
          continue;
        }
        for (const secret of found) {
          // Code and prose are full of made-up addresses with passwords.
          const isAddress = secret.kind.endsWith('a password');
          if (isAddress && (languageOf(pair.new) || /\.(?:md|rst|txt|html|map)$|METADATA$|PKG-INFO$/.test(path)))
            continue;
          const message = `The package holds ${masked(secret)}.`;
          report('secret', await levelIn(path, !isAddress), { path, line: secret.line }, message);
        }
      }
    },
  }),
};
