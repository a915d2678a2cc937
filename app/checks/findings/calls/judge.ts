// When a new call runs, what there is to say about it, and how loudly.
import { posix } from 'node:path';
import { escapeRegExp } from '../../../ecosystems/manifest';
import { breathe } from '../../../core/pacing';
import type { CapableCall } from '../../../languages/calls';
import type { Capability } from '../../../languages/calls/table';
import { WHOLE_HOME } from '../../../languages/calls/traits';
import type { Level } from '../../../model/insights';
import { groupedBy } from '../../../model/multimap';
import { listed } from '../../../model/wording';
import { graphsOf } from '../../loading';
import type { RuleId } from '../advice';
import { type PlacedCall, canHaveCalls, codeIn } from '../code/code-file';
import type { Inspection } from '../rule';
import { scannedPairsOf, standingOf } from '../standing';

export type Timing = 'install' | 'import' | 'called' | 'unreached' | 'aside';

/** Its top level runs because the user started it. */
export const isStartedByUser = (path: string, text: string): boolean =>
  text.startsWith('#!') ||
  /(?:^|\/)(?:__main__\.py$|bin\/)/.test(path) ||
  (path.endsWith('.go') && /^package main\b/m.test(text));

/** What a line at the left margin calls, as in `run()`, `x = helper.run()` and `require('./a').run()`. */
const AT_MARGIN =
  /^(?:(?:const |let |var )?[\w$]{1,80} = )?(?:await |void )?(?:[\w$]{1,80}(?:\([^()\n]{0,200}\))?(?:\.|::)){0,4}([\w$]{3,80})(\(|$)/gm;
const GO_INIT = /^func init\(\) \{(?:[^\n]|\n(?!\})){0,4000}/gm;

function namesCalledOnLoad(path: string, text: string): Set<string> {
  const inits = path.endsWith('.go') ? (text.match(GO_INIT) ?? []) : [];
  const lines = [text, ...inits.map((body) => body.replace(/(?:\n\t|\{ )(?:go |_ = )?/g, '\n'))].join('\n');
  // Only Ruby calls without brackets.
  const calls = [...lines.matchAll(AT_MARGIN)].filter(([, , bracket]) => bracket || path.endsWith('.rb'));
  return new Set(calls.map(([, name]) => name!));
}

/** Past this, a release has added too many functions for one search to name them all. */
const MAX_NAMES = 500;
/** A larger file is a bundle, which has its functions within it. */
const MAX_CALLER_BYTES = 200_000;

/** The calls whose functions are called from the top level of another changed file, which imports theirs. */
export async function startedElsewhere({ comparison }: Inspection, calls: PlacedCall[]): Promise<Set<PlacedCall>> {
  const started = new Set<PlacedCall>();
  const waiting = calls.filter(({ onLoad, within }) => !onLoad && within.length > 0);
  const names = [...new Set(waiting.flatMap(({ within }) => within))];
  if (names.length === 0) return started;
  const hint = new RegExp(names.length > MAX_NAMES ? '' : names.map(escapeRegExp).join('|'));
  const byPath = groupedBy(waiting, ({ path }) => path);
  const byFolder = groupedBy(byPath.keys(), posix.dirname);
  for (const { path, new: entry } of await scannedPairsOf(comparison)) {
    if (!entry || entry.size > MAX_CALLER_BYTES || path.endsWith('.class') || !canHaveCalls(entry)) continue;
    await breathe();
    const { text } = codeIn(entry);
    if (!hint.test(text) || isStartedByUser(path, text)) continue;
    const called = namesCalledOnLoad(path, text);
    if (called.size === 0 || !/^(?:runs|imported-at-install)$/.test(await standingOf(comparison, path))) continue;
    const imported = await (await graphsOf(comparison)).new.targetsOf(path, 'imports');
    // The files of a Go package see each other's functions.
    const neighbours = path.endsWith('.go') ? (byFolder.get(posix.dirname(path)) ?? []) : [];
    for (const other of new Set([...imported, ...neighbours]))
      for (const call of byPath.get(other) ?? []) if (call.within.some((name) => called.has(name))) started.add(call);
  }
  return started;
}

export async function timingOf(
  { comparison }: Inspection,
  call: PlacedCall,
  onLoad: boolean,
  commands: Set<string>,
): Promise<Timing> {
  const standing = await standingOf(comparison, call.path);
  if (call.inTests || standing === 'aside') return 'aside';
  if (standing === 'install' || (standing === 'imported-at-install' && onLoad)) return 'install';
  if (!onLoad || commands.has(call.path)) return 'called';
  return standing === 'unreached' ? standing : 'import';
}

export const CAPABILITY_WORDS: Record<Capability, { rule: RuleId; does: string; can: string }> = {
  process: { rule: 'spawns-process', does: 'starts another program', can: 'start other programs' },
  eval: { rule: 'evaluates-code', does: 'runs data as code', can: 'run data as code' },
  network: { rule: 'uses-network', does: 'uses the network', can: 'use the network' },
  files: { rule: 'changes-files', does: 'writes or deletes files', can: 'write or delete files' },
};

const WHEN: Partial<Record<Timing, string>> = {
  install: ' when the package is installed or built',
  import: ' as soon as the file is loaded',
  unreached: ' if the file is ever loaded',
  aside: ', in a test or an example',
};

export interface CallSetting {
  timing: Timing;
  isFirstVersion: boolean;
  /** The old version had no call with this capability. */
  isNewKind: boolean;
  /** Those of the call's hosts that the old version did not name. */
  newHosts: string[];
  /** It carries a secret variable that the old version did not name. */
  hasNewSecret: boolean;
}

export interface Judgement {
  rule: RuleId;
  level: Level;
  /** Takes the names of the calls that it is about. */
  sentence(names: string): string;
}

/** Whether its values alone make a call worth a finding, wherever it stands. */
export const isStriking = ({ capability, given, hidden, carries, subject }: CapableCall): boolean =>
  given !== null || hidden !== null || carries !== null || (capability === 'files' && subject !== '');

function judgeValues(call: CapableCall, setting: CallSetting): Judgement | null {
  const { timing, isFirstVersion, newHosts, hasNewSecret } = setting;
  const { capability, given, hidden, hosts, carries, subject } = call;
  const when = WHEN[timing] ?? '';
  const isUnasked = timing === 'install' || (timing === 'import' && !isFirstVersion);
  const concealed = timing === 'aside' ? 'medium' : 'high';
  const level = (isGrave: boolean): Level =>
    timing === 'aside' ? 'low' : isUnasked || (isGrave && !isFirstVersion) ? 'high' : 'medium';
  const named = hidden === null || hosts.every((host) => hidden.includes(host)) ? '' : ` It names ${listed(hosts)}.`;
  const reads = hidden === null ? '' : `${named} It reads: ${hidden}`;

  if (given === 'encoded constant' || given === 'decoded')
    return {
      rule: 'decoded-execution',
      level: given === 'decoded' ? level(true) : concealed,
      sentence: (names) => `Decoded data is handed to ${names}${when}.${reads}`,
    };
  if (given === 'downloaded') {
    const from = hosts.length > 0 ? ` from ${listed(hosts)}` : '';
    return {
      rule: 'downloaded-execution',
      level: hidden === null ? level(true) : concealed,
      sentence: (names) => `What is downloaded${from} is run by ${names}${when}.`,
    };
  }
  if (carries) {
    const to = hosts.length > 0 ? ` to ${listed(hosts)}` : '';
    // A client sends its own service's token all day.
    const isGrave = carries.kind === 'environment' || carries.kind === 'credentials';
    if (isGrave || isUnasked || hidden !== null || ((newHosts.length > 0 || hasNewSecret) && !isFirstVersion))
      return {
        rule: 'sends-secrets',
        level: hidden === null ? level(isGrave) : concealed,
        sentence: (names) => `A request${to} (${names}) carries ${carries.name}${when}.`,
      };
  }
  if (hidden !== null) {
    const what = capability === 'network' ? 'an address' : capability === 'process' ? 'a command' : 'a name or code';
    return {
      rule: 'concealed-call',
      level: concealed,
      sentence: (names) =>
        `This calls ${names}${when}${when && ','} with ${what} that was encoded or pieced together.${reads}`,
    };
  }
  if (capability !== 'files' || subject === '') return null;
  if (subject === WHOLE_HOME)
    return {
      rule: 'changes-files',
      level: level(true),
      sentence: (names) => `This deletes ${subject} (${names})${when}.`,
    };
  return {
    rule: 'persistent-write',
    level: level(false),
    sentence: (names) => `This changes ${subject} (${names})${when}.`,
  };
}

function plainLevel({ capability }: CapableCall, { timing, isFirstVersion, isNewKind, newHosts }: CallSetting) {
  // Build scripts write files all day.
  if (capability === 'files') return timing === 'import' && !isFirstVersion ? 'medium' : isNewKind ? 'low' : null;
  if (timing === 'install') return 'high';
  if (isFirstVersion) return timing === 'import' ? 'medium' : null;
  const isNews = isNewKind || newHosts.length > 0;
  if (timing === 'import') return isNews ? 'high' : 'medium';
  if (!isNews) return timing === 'unreached' ? 'low' : null;
  return timing === 'aside' ? 'low' : 'medium';
}

/** Null for a call that is one more of what the package did before. */
export function judgeCall(call: CapableCall, circumstances: CallSetting): Judgement | null {
  const byValues = judgeValues(call, circumstances);
  const level = byValues ? null : plainLevel(call, circumstances);
  if (!level) return byValues;
  const { timing, isFirstVersion, isNewKind, newHosts } = circumstances;
  const { rule, does } = CAPABILITY_WORDS[call.capability];
  const when = WHEN[timing] ?? '';
  if (newHosts.length > 0 && !isNewKind && !isFirstVersion && timing !== 'install')
    return {
      rule: 'new-host',
      level,
      sentence: (names) =>
        `This reaches ${listed(newHosts)} (${names})${when}. The old version did not name that host.`,
    };
  const hosts = call.hosts.length > 0 ? ` It names ${listed(call.hosts)}.` : '';
  const never = isNewKind && !isFirstVersion ? ' The old version had no such call.' : '';
  const subject = isFirstVersion || isNewKind ? 'This' : 'A new call';
  return { rule, level, sentence: (names) => `${subject} ${does} (${names})${when}.${never}${hosts}` };
}
