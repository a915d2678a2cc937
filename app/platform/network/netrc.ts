import { homedir } from 'node:os';
import { join } from 'node:path';
import { basicAuthorization } from './address';
import { readText } from './config-file';

type Login = Partial<Record<string, string>>;

/** By host name. The `default` entry has the empty name. */
export function readNetrc(env: NodeJS.ProcessEnv): Map<string, string> {
  const home = env.HOME ?? homedir();
  const text = env.NETRC ? readText(env.NETRC) : (readText(join(home, '.netrc')) ?? readText(join(home, '_netrc')));
  const entries = (text ?? '')
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t]*macdef\b[^]*?(?:\n\n|$(?![^]))|^[ \t]*#.*/gm, '');
  const words = (entries.match(/"(?:\\.|[^"\\])*"|\S+/g) ?? []).map((word) =>
    /^".*"$/.test(word) ? word.slice(1, -1).replace(/\\(.)/g, '$1') : word,
  );
  const logins = new Map<string, Login>();
  let login: Login = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === 'machine') logins.set(words.shift()?.toLowerCase() ?? '', (login = {}));
    else if (word === 'default') logins.set('', (login = {}));
    else if (['login', 'user', 'account', 'password'].includes(word)) login[word] = words.shift();
  }
  return new Map(
    [...logins].map(([host, { login: name, user, account, password }]) => [
      host,
      basicAuthorization(name ?? user ?? account ?? '', password ?? ''),
    ]),
  );
}
