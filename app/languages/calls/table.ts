// What each language says about the calls that reach outside a program.
import { oncePer } from '../../model/once';

const HOST = String.raw`((?:[a-z0-9-]{1,63}\.){1,8}(?:[a-z]{2,24}|\d{1,3}))(?![\w-]|\.\w)`;
export const ADDRESS = String.raw`(?:https?|wss?|ftp|tcp|ldaps?|rmi)://(?:[^\s/@"']{1,200}@)?${HOST}`;
const ADDRESSES = new RegExp(`(?:${ADDRESS})|/dev/tcp/${HOST}`, 'gi');
const BARE_HOST = new RegExp(`^\\.?${HOST}(?::\\d+)?$`);
/** A name with one of these endings is a file's or a property's. */
const NO_DOMAIN =
  /\.(?:[cm]?[jt]sx?|json|py|rb|rs|go|java|txt|html?|xml|ya?ml|toml|sh|exe|log|pem|crt|key|sock|zip|gz|home|name|dir|properties|conf|cfg|ini|dat|class|jar|wasm|css|png|svg|map)$/;
const THIS_MACHINE = /(?:^|\.)localhost$|^(?:127|0)\.[\d.]+$|^\d+\.\d+(?:\.\d+)?$|^[\d.]*[a-z].*\.\d+$/i;

/** The hosts of the addresses in a text, other than this machine. With `bare`, the text itself may be a host. */
export function hostsIn(text: string, bare = false): string[] {
  const hosts = Array.from(
    /:\/\/|\/dev\/tcp/i.test(text) ? text.matchAll(ADDRESSES) : [],
    (match) => (match[1] ?? match[2])!,
  );
  const whole = bare && !NO_DOMAIN.test(text) && BARE_HOST.exec(text)?.[1];
  return [...hosts, ...(whole ? [whole] : [])].filter((host) => !THIS_MACHINE.test(host));
}

/** A file or a folder that holds credentials, as a whole part of a path. */
export const CREDENTIAL_PATH = String.raw`\.ssh|id_(?:rsa|ed25519|ecdsa)|\.aws|\.npmrc|\.pypirc|\.netrc|\.git-credentials|\.kube|\.gnupg|\.gem/credentials|\.cargo/credentials(?:\.toml)?|\.docker[/\\]{1,2}config\.json|\.config[/\\]{1,2}(?:gcloud|gh|solana)|etc/(?:shadow|passwd)|wallet\.dat|Login Data|Local Storage|login\.keychain(?:-db)?`;
export const HOLDS_CREDENTIALS = new RegExp(String.raw`(?<=^|[/\\ ])(?:${CREDENTIAL_PATH}|\.env$)(?=$|[/\\ ])`);
export const SECRET_VARIABLE =
  /\b[A-Z\d_]{0,40}(?:TOKEN|SECRET|PASSWORD|(?:API|ACCESS|PRIVATE)_KEY|MNEMONIC)[A-Z\d_]{0,40}\b/;

/** What is written here runs again later, or lets someone in. */
export const STARTS_UNASKED =
  /(?<=^|[/\\ ])(?:\.(?:bashrc|zshrc|profile|bash_profile)|authorized_keys|LaunchAgents|autostart|Startup|etc\/(?:cron[\w.]{0,10}|hosts|sudoers)|systemd\/(?:user|system)|\.git\/hooks|\.github\/workflows|sitecustomize\.py)(?=$|[/\\ ])/;

/** A command that runs what it downloads, or hands a shell to another machine. */
export const DOWNLOADS_AND_RUNS =
  /\b(?:curl|wget)\b[^\n|]{0,300}(?:\| {0,9}(?:sudo )?(?:\/\w{1,9}){0,3}\/?(?:(?:ba|z|da)?sh|python3?|node|perl|ruby)\b|&& {0,9}chmod)|\$\((?:curl|wget) [^\n)]{0,300}\)["']? {0,9}$|\/dev\/tcp\/|\bnc(?:at)? [^\n]{0,80}-e |\b(?:iex|Invoke-Expression)\b[^\n]{0,80}(?:iwr|irm|Download|Invoke-)|\b(?:iwr|irm)\b[^\n|]{0,300}\| {0,9}iex|\bcertutil\b[^\n]{0,40}-urlcache/im;
/** A command that decodes what it runs. */
export const DECODES_AND_RUNS =
  /\bbase64 (?:-d|--decode)[^\n|]{0,100}\| {0,9}(?:ba|z)?sh\b|\bpowershell\b[^\n]{0,80} -e(?:nc\w{0,12})? [\w+/]{16}/i;
/** The name of a network call that waits for requests, and sends none. */
export const SERVES = /server|listen|bind/i;
export const DELETES = /rm|remove|delete|unlink/i;
export const INTERPRETER = /\b(?:(?:ba|z)?sh|python3?|node|ruby|perl|executable|execPath)["']?$/;
/** What asks for the user's home folder. */
export const HOME = /\b(?:homedir|UserHomeDir|home_dir|(?:Path|Dir)\.home|HOME|user\.home)\b/;
export const REQUEST_COMMAND = /\b(?:curl|wget|nslookup|dig|nc|Invoke-WebRequest)\b/;

export const CAPABILITIES = ['process', 'eval', 'network', 'files'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** `hint` is a quick test of a file's text, with no flag but `m`; `callee` tests a call's full name. */
interface Callees {
  hint: RegExp;
  callee: RegExp;
}

/** A language's table. */
export interface Capabilities {
  /** `files` is for writing and deleting. */
  calls: Record<Capability, Callees>;
  /** These load data or modules all day. They count as `eval` only when given what was decoded or downloaded. */
  loaders?: Callees;
  /** Tests code, or a full name with its bracket, for what decodes or decompresses. */
  decoder: RegExp;
  /** Tests code for a use of the whole environment, and for a read of any part of it. */
  environment: { whole: RegExp; part: RegExp };
  /** Tests code for what asks who the user is, or which machine this is. */
  machine: RegExp;
  /** Matches the start of a call that soon runs the function which it names. That name is the first group. */
  starter?: RegExp;
  /** Tests the text of a call that only looks as if it had a capability. */
  idiom?: RegExp;
  /** Tests the text of a call that only tries out some syntax. That it runs on import is no news. */
  featureTest?: RegExp;
}

const hintsFor = ({ calls, loaders }: Capabilities, wanted: readonly Capability[]): RegExp[] => [
  ...wanted.map((capability) => calls[capability].hint),
  ...(loaders && wanted.includes('eval') ? [loaders.hint] : []),
];

/** One pass for all of them takes half as long as one for each. */
const anyHintOf = oncePer((table: Capabilities) => {
  const sources = hintsFor(table, CAPABILITIES).map(({ source }) => source);
  return new RegExp(sources.join('|'), 'm');
});

/** False when a text can hold no call of these kinds. */
export function hintsAt(text: string, table: Capabilities, wanted?: readonly Capability[]): boolean {
  return (wanted ? hintsFor(table, wanted) : [anyHintOf(table)]).some((hint) => hint.test(text));
}

export function capabilityOf(name: string, { calls, loaders }: Capabilities): Capability | 'loader' | undefined {
  return (
    CAPABILITIES.find((each) => calls[each].callee.test(name)) ?? (loaders?.callee.test(name) ? 'loader' : undefined)
  );
}
