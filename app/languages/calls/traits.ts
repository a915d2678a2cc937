// What the values that reach a call say about it.
import { shortened } from '../../model/shortened';
import { decodedText, looksEncoded, spelledTexts, unescaped } from './constants';
import {
  type Capabilities,
  type Capability,
  DECODES_AND_RUNS,
  DOWNLOADS_AND_RUNS,
  HOLDS_CREDENTIALS,
  HOME,
  REQUEST_COMMAND,
  SECRET_VARIABLE,
  STARTS_UNASKED,
  hostsIn,
} from './table';

/** All that may reach a call. */
export interface Evidence {
  code: string;
  /** The part of `code` that reaches it through variables alone, and not through another function. */
  direct: string;
  strings: string[];
  /** Strings that are joined into one. */
  runs: string[][];
  /** The first string of its first argument. */
  subject: string;
  isDownloaded: boolean;
  /** It names a file that its function has just downloaded. */
  isDropped: boolean;
}

export interface Traits {
  /** Where the code or the command that it runs comes from. */
  given: 'encoded constant' | 'decoded' | 'downloaded' | null;
  /** What its constants say once they are decoded or joined, where the code does not show that. */
  hidden: string | null;
  hosts: string[];
  /** What it may send that the user would not give away. */
  carries: { kind: 'environment' | 'credentials' | 'variable' | 'machine'; name: string } | null;
  /** The program that it starts, or the sensitive file that it changes. Empty if that is not known. */
  subject: string;
}

const MAX_HOSTS = 4;
const ENCODED_SCRIPT = /^data:\w+\/javascript;base64,(.+)/;
/** The flag with which a shell or an interpreter takes its code. */
const TAKES_CODE = /^(?:[-/]c|-e)$/;
const reversed = (text: string) => [...text].toReversed().join('');

/** Code cuts an address at its slashes and a command at its spaces. A cut within a word serves only to hide it. */
function cutsAWord(run: string[]): boolean {
  const isCut = (left: string, right: string) =>
    /[a-z]$/.test(left) && /^[a-z]/.test(right) && Math.min(left.length, right.length) <= 4;
  return run.slice(1).some((piece, at) => isCut(run[at]!, piece));
}

function hiddenTexts({ code, strings, runs }: Evidence, capability: Capability, decodes: boolean): string[] {
  const hasHost = (text: string) => hostsIn(text).length > 0;
  const isCommand = capability !== 'network' && capability !== 'files';
  const shown = new Set(strings.flatMap((string) => hostsIn(string, true)));
  const isHiding = (run: string[]) =>
    (isCommand && cutsAWord(run)) ||
    hostsIn(run.join(''), capability === 'network' && cutsAWord(run)).some((host) => !shown.has(host));
  const encoded = [...strings, ...runs.map((run) => run.join(''))];
  return [
    ...strings.flatMap((string) => decodedText(ENCODED_SCRIPT.exec(string)?.[1] ?? '') ?? []),
    ...(decodes ? encoded.flatMap((string) => decodedText(string) ?? decodedText(reversed(string)) ?? []) : []),
    ...spelledTexts(code).filter((text) => decodes || hasHost(text)),
    ...strings.filter((string) => /(?:\\(?:x|u00)[67][\da-f]){4}/i.test(string)).map(unescaped),
    ...strings.filter((string) => /\/\/:s?ptth/.test(string)).map(reversed),
    ...runs.filter(isHiding).map((run) => run.join('')),
  ];
}

function carriedBy(code: string, texts: string[], { environment, machine }: Capabilities): Traits['carries'] {
  const first = (pattern: RegExp, among: string[]) => among.map((text) => pattern.exec(text)?.[0]).find(Boolean);
  const path = first(HOLDS_CREDENTIALS, texts);
  if (path) return { kind: 'credentials', name: path };
  const all = [code, ...texts.filter((text) => text.includes('#{'))];
  if (first(environment.whole, all) || first(/\$\((?:print)?env\)|^(?:print)?env ?\|/, texts))
    return { kind: 'environment', name: 'the whole environment' };
  const variable = first(environment.part, all) && first(SECRET_VARIABLE, all);
  if (variable) return { kind: 'variable', name: variable };
  const isNamed = first(machine, all) ?? first(/\$\((?:whoami|hostname)\)/, texts);
  return isNamed ? { kind: 'machine', name: 'the name of the user or of the machine' } : null;
}

export const WHOLE_HOME = 'the whole home folder';

/** Whether a path is the user's home folder, and nothing within it. */
export function isHomeAlone({ code, strings }: Evidence): boolean {
  const isOnlyHome = strings.every((string) => /^(?:~\/?|HOME|user\.home|(?:node:)?os)$/.test(string));
  return (
    isOnlyHome &&
    (HOME.test(code) || strings.some((string) => string.startsWith('~'))) &&
    !/[+/]|\b(?:[jJ]oin|resolve)\b/.test(code)
  );
}

export function traitsOf(evidence: Evidence, capability: Capability, table: Capabilities): Traits {
  const { code, direct, strings, runs, isDownloaded, isDropped } = evidence;
  const decodes = table.decoder.test(code) || strings.some((string) => ENCODED_SCRIPT.test(string));
  const hidden = hiddenTexts(evidence, capability, decodes);
  const texts = [...hidden, ...runs.map((run) => run.join('')), ...strings];
  const hosts = [...new Set(texts.flatMap((text) => hostsIn(text, capability === 'network')))].slice(0, MAX_HOSTS);
  const none: Traits = { given: null, hidden: null, hosts: [], carries: null, subject: '' };
  if (capability === 'files') {
    const subject = texts.map((text) => STARTS_UNASKED.exec(text)?.[0]).find(Boolean) ?? '';
    return { ...none, subject };
  }
  if (capability === 'network') {
    const address = hidden.find((text) => hostsIn(text, true).length > 0);
    return { ...none, hidden: address ? shortened(address) : null, hosts, carries: carriedBy(code, texts, table) };
  }
  const command = capability === 'process' ? [...hidden, strings.join(' ')].join('\n') : '';
  const isDecoded = table.decoder.test(direct);
  const isConstant =
    decodes && (hidden.length > 0 || (isDecoded && strings.some((each) => each.length > 15 && looksEncoded(each))));
  // A program that is merely given what a request brought, such as a version, does not run it.
  const runsValues = capability === 'eval' || strings.some((string) => TAKES_CODE.test(string));
  const sends = REQUEST_COMMAND.test(command);
  return {
    given:
      isConstant || DECODES_AND_RUNS.test(command)
        ? 'encoded constant'
        : DOWNLOADS_AND_RUNS.test(command) || (isDownloaded && runsValues) || isDropped
          ? 'downloaded'
          : isDecoded
            ? 'decoded'
            : null,
    hidden: hidden[0] === undefined ? null : shortened(hidden[0]),
    hosts: sends || hidden.length > 0 || isDownloaded || isDropped ? hosts : [],
    carries: sends ? carriedBy(code, texts, table) : null,
    subject: capability === 'process' ? shortened(evidence.subject, 60) : '',
  };
}
