// A Gemfile is a program, which Tare does not run. Only lines of the plainest kinds are known to do nothing else.
import { parse as parseYaml } from 'yaml';
import { type Declaration, type InstallFile, type InstallFileContents, type Term } from '../install-terms';
import { anyOf, termsOfTable } from '../install-terms';

const GEM = /^gem[ (]"([\w.-]+)"((?:, ?"[~<>=! ]*\d[\w.]*")*)(.*)$/;
const PLAIN_OPTION =
  /, ?:?(?:require|groups?|platforms?)(?::| ?=>) ?(?:true|false|nil|:\w+|"[\w./-]+"|(?:%[iw])?\[[\w :,"/-]*\])/g;
const PLAIN_LINE = /^(?:end|gemspec|(?:group|platforms?)[ (][\w :,"]+\)? do|ruby[ (](?:file: )?"[\w .~<>=-]+"\)?)$/;
const SETTINGS = {
  harmless: anyOf(`bundle(?:jobs|retry|path|bin|clean|frozen|deployment)`),
  choice: anyOf(`bundle(?:with|without|only|forcerubyplatform)`),
  source: anyOf(`bundlemirror.*`),
};

function readGemfile(text: string): InstallFileContents {
  const [terms, declarations]: [Term[], Declaration[]] = [[], []];
  for (const written of text.split('\n')) {
    const line = written
      .replace(/(?:^|\s)#(?!\{)[^"']*$|^\s*#(?!\{).*/, '')
      .replaceAll("'", '"')
      .replace(/\s+/g, ' ')
      .trim();
    const [, name, ranges = '', options = ''] = GEM.exec(line) ?? [];
    if (name && /^\)?$/.test(options.replace(PLAIN_OPTION, ''))) {
      const range = ranges.replace(/^, ?|"/g, '') || '>= 0';
      const lowest = /(?:^|~>|>=?|(?<![<!])=) ?(?!0$)(\d[\w.]*)/.exec(range)?.[1];
      declarations.push({ name, range, lowest, dev: null, locked: options.includes('platform') ? 'maybe' : undefined });
    } else if (line !== '' && !PLAIN_LINE.test(line)) {
      const kind = /^source[ (]"[^"#]*"\)?(?: do)?$/.test(line) ? 'source' : undefined;
      terms.push({ path: [], value: line, kind });
    }
  }
  return { terms, declarations };
}

export const gemInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)(?:Gemfile|gems\.rb)$/, read: readGemfile },
  {
    path: /(?:^|\/)\.bundle\/config$/,
    // A key that names a host holds the login for it.
    read: (text) => ({
      terms: termsOfTable(parseYaml(text, { logLevel: 'error' }), SETTINGS).filter(
        ({ path: [key = ''] }) => !key.includes('__') || /^BUNDLE_(?:MIRROR|LOCAL|BUILD)__/.test(key),
      ),
    }),
  },
];
