import { bytesOf } from '../../../archive/entry';
import { breathe } from '../../../engine/pacing';
import { languageOf } from '../../../languages';
import { MAX_READ_BYTES } from '../../../model/limits';
import { type CodeFile, hasCalls, isAside } from '../code/code-file';
import { callsOf, contextsAt } from '../code/reading';
import type { Inspection, FindingRule } from '../rule';

const HOST = String.raw`((?:[a-z0-9-]{1,63}\.){1,8}(?:[a-z]{2,24}|\d{1,3}))(?![\w.-])`;
/** An address that opens a string. One within a sentence is a link for people. */
const ADDRESS = new RegExp(String.raw`(?<=["'\`])(?:https?|wss?|ftp|tcp)://(?:[^\s/@"']{1,200}@)?${HOST}`, 'gi');
const BARE_HOST = new RegExp(
  String.raw`(?<=(?:\b(?:host|hostname)["']?\s*[:=]\s*|\b(?:connect|create_connection|createConnection|HTTPS?Connection|lookup|gethostbyname)\(\(?(?:\d+,\s*)?)["'])${HOST}`,
  'gi',
);
const QUOTED_DOT = /["'][\w-]+\.\w/;
/** Names set aside for examples, this machine, and XML namespaces, which are never fetched. */
const NO_REAL_HOST =
  /(?:^|\.)(?:example\.(?:com|org|net)|w3\.org|json-schema\.org|localhost)$|^(?:127|0)\.[\d.]+$|^\d+\.\d+(?:\.\d+)?$/i;
const CREDENTIALS =
  /(?<=["'`/\\])(?:\.ssh|id_(?:rsa|ed25519|ecdsa)|\.aws|\.npmrc|\.pypirc|\.netrc|\.git-credentials|\.kube|\.gnupg|\.docker[/\\]+config\.json|\.config[/\\]+(?:gcloud|gh)|etc\/(?:shadow|passwd)|wallet\.dat|Login Data|login\.keychain(?:-db)?)(?=["'`/\\])/g;
const LISTED = 8;

interface Mention {
  kind: 'host' | 'credentials';
  name: string;
  index: number;
  line: number;
}

function mentionsIn(file: CodeFile): Mention[] {
  const found = new Map<string, Mention[]>();
  for (const { text, index, number } of file.added) {
    const add = (kind: Mention['kind'], name: string, at: number) => {
      const same = found.get(name) ?? [];
      if (same.length < 50) found.set(name, [...same, { kind, name, index: index + at, line: number }]);
    };
    const hosts = [
      ...(text.includes('://') ? text.matchAll(ADDRESS) : []),
      ...(QUOTED_DOT.test(text) ? text.matchAll(BARE_HOST) : []),
    ];
    for (const match of hosts) if (!NO_REAL_HOST.test(match[1]!)) add('host', match[1]!, match.index);
    for (const match of text.matchAll(CREDENTIALS)) add('credentials', match[0], match.index);
  }
  return [...found.values()].flat();
}

/** For more names than this, one pass over a text is quicker than a search for each. */
const FEW_NAMES = 16;
const DOTTED = /(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){1,9}/g;

function holds(bytes: Buffer, name: string): boolean {
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1)) {
    const around =
      bytes.toString('latin1', at - 1, at) + bytes.toString('latin1', at + name.length, at + name.length + 1);
    if (!/[\w-]/.test(around)) return true;
  }
  return false;
}

/** `api.demo.org` also names `demo.org`. */
const partsOf = (host: string) => [host, ...Array.from(host.matchAll(/\./g), ({ index }) => host.slice(index + 1))];

/** Those of the names that the old version's code has. */
async function knownNames({ comparison }: Inspection, names: Set<string>): Promise<Set<string>> {
  const unknown = new Set(names);
  for (const entry of comparison.old.entries.values()) {
    if (unknown.size === 0) break;
    if (
      entry.size > MAX_READ_BYTES ||
      !(hasCalls(languageOf(entry)) || /\.json$|\/METADATA$|^PKG-INFO$/.test(entry.path))
    )
      continue;
    await breathe();
    const bytes = bytesOf(entry);
    if (unknown.size <= FEW_NAMES) {
      for (const name of unknown) {
        if (holds(bytes, name)) unknown.delete(name);
      }
    } else {
      const text = bytes.toString('latin1');
      for (const [word] of text.matchAll(DOTTED)) for (const name of partsOf(word)) unknown.delete(name);
      for (const [name] of text.matchAll(CREDENTIALS)) unknown.delete(name);
    }
  }
  return new Set([...names].filter((name) => !unknown.has(name)));
}

export const mentions: FindingRule = {
  looksFor: 'host names and credential paths that are new in the code',
  start(inspection) {
    const files: [CodeFile, Mention[]][] = [];
    return {
      file(file) {
        const found = hasCalls(file.language) ? mentionsIn(file) : [];
        const oldText = found.length > 0 ? file.oldText() : '';
        const fresh = found.filter(({ name }) => !oldText.includes(`/${name}/`));
        if (fresh.length > 0) files.push([{ ...file, added: [] }, fresh]);
      },
      async finish() {
        const done = await knownNames(inspection, new Set(files.flatMap(([, found]) => found.map(({ name }) => name))));
        let [hosts, unlisted] = [0, 0];
        for (const [file, all] of files.toSorted(([a], [b]) => Number(isAside(a.path)) - Number(isAside(b.path)))) {
          const found = all.filter(({ name }) => !done.has(name));
          const contexts = await contextsAt(
            inspection,
            file,
            found.map(({ index }) => index),
          );
          for (const [at, { kind, name, index, line }] of found.entries()) {
            if (contexts[at] !== 'string' || done.has(name)) continue;
            const calls = await callsOf(inspection, file, 'network', 'process', 'eval');
            const call = calls.find(({ start, end }) => start <= index && index < end);
            // Tests are full of made-up addresses, so there only one that is handed to a call counts.
            if (kind === 'host' && isAside(file.path) && !call) continue;
            done.add(name);
            const level = call?.onLoad && !isAside(file.path) ? 'high' : 'medium';
            const place = { path: file.path, line };
            const when = level === 'high' ? ', and uses it as soon as the file is imported' : '';
            if (kind === 'credentials')
              inspection.report(
                'credential-path',
                level,
                place,
                `The code now names ${name}, where credentials are kept${when}.`,
              );
            else if (level === 'high' || ++hosts <= LISTED)
              inspection.report(
                'new-host',
                level,
                place,
                `The code now names the host ${name}, which the old version did not${when}.`,
              );
            else unlisted++;
          }
        }
        if (unlisted > 0)
          inspection.report(
            'new-host',
            'medium',
            { path: null },
            `The code names ${unlisted} more hosts that the old version did not.`,
          );
      },
    };
  },
};
