import { devNull, homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { TareError } from '../../model/errors';
import { readText } from '../../platform/network/config-file';

export interface PipOption {
  value: string;
  /** The file or the variable that set it. */
  reason: string;
}

/** From the weakest to the strongest. */
function configFiles(env: NodeJS.ProcessEnv): string[] {
  if (env.PIP_CONFIG_FILE === devNull) return [];
  const home = env.HOME ?? homedir();
  const isWindows = process.platform === 'win32';
  const support = process.platform === 'darwin' ? ['Library/Application Support/pip'] : [];
  const shared = (env.XDG_CONFIG_DIRS || '/etc/xdg').split(delimiter).map((folder) => join(folder, 'pip'));
  const system = isWindows
    ? [join(env.ProgramData ?? '', 'pip')]
    : [...shared, '/etc', ...support.map((path) => `/${path}`)];
  const user = isWindows
    ? [join(home, 'pip'), join(env.APPDATA ?? home, 'pip')]
    : [
        join(home, '.pip'),
        join(env.XDG_CONFIG_HOME || join(home, '.config'), 'pip'),
        ...support.map((path) => join(home, path)),
      ];
  const named = env.PIP_CONFIG_FILE && readText(env.PIP_CONFIG_FILE) !== null ? [env.PIP_CONFIG_FILE] : [];
  const site = env.VIRTUAL_ENV ?? env.CONDA_PREFIX ?? [];
  // pip skips the user's files when PIP_CONFIG_FILE names one that exists.
  const places = system.concat(named.length > 0 ? [] : user, site);
  return [...places.map((folder) => join(folder, isWindows ? 'pip.ini' : 'pip.conf')), ...named];
}

const optionName = (key: string) => key.toLowerCase().replaceAll('_', '-').replace(/^--/, '');

/** Python's dialect, which npm's INI reader does not know: `:` assigns too, and a deeper line continues a value. */
function readIni(path: string, options: Map<string, PipOption>): void {
  let section: string | undefined;
  let last: { option: PipOption; indent: number } | undefined;
  for (const [index, line] of (readText(path) ?? '').split(/\r\n?|\n/).entries()) {
    const [text, indent] = [line.trim(), line.search(/\S/)];
    if (text === '' || /^[#;]/.test(text)) continue;
    const [, header] = /^\[(.+)\]/.exec(text) ?? [];
    const [, key, value = ''] = /^([^=:]+)[=:](.*)/.exec(text)?.map((part) => part.trim()) ?? [];
    if (last && indent > last.indent) last.option.value = `${last.option.value}\n${text}`.trim();
    else if (header) [section, last] = [header, undefined];
    else if (key && section) {
      last = { option: { value, reason: path }, indent };
      options.set(`${section}.${optionName(key)}`, last.option);
    } else throw new TareError(`${path}, line ${index + 1}: expected "key = value" under a section such as [global]`);
  }
}

/** Looks options up as `pip install` does. */
export function readPipConfig(env: NodeJS.ProcessEnv): (name: string) => PipOption | undefined {
  const options = new Map<string, PipOption>();
  for (const path of configFiles(env)) readIni(path, options);
  for (const [key, value] of Object.entries(env)) {
    if (key.startsWith('PIP_') && value) options.set(`:env:.${optionName(key.slice(4))}`, { value, reason: key });
  }
  return (name) =>
    [':env:', 'install', 'global'].map((section) => options.get(`${section}.${name}`)).find((option) => option?.value);
}
