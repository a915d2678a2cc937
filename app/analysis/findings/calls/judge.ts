// What there is to say about one new call, and how loudly.
import type { CapableCall } from '../../../languages/calls';
import type { Capability } from '../../../languages/calls/table';
import { WHOLE_HOME } from '../../../languages/calls/traits';
import type { Level } from '../../../model/insights';
import { listed } from '../../../model/wording';
import type { RuleId } from '../advice';
import type { Timing } from './timing';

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
