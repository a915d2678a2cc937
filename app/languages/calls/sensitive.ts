// Names and commands that matter in any language.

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
