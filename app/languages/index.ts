// The only place that decides a file's language.
import { readSpan } from '../core/archive/byte-store';
import { type Entry, bytesOf, contentOf } from '../core/archive/entry';
import { MAX_READ_BYTES } from '../model/limits';
import { oncePer } from '../model/once';
import { go } from './go';
import { java } from './java';
import { declarations, javascript, nodeScript, tsx, typescript } from './javascript';
import type { Language } from './language';
import { python, stubs } from './python';
import { ruby } from './ruby';
import { rust } from './rust';

/** The first whose `paths` match a file is its language. */
export const LANGUAGES: readonly Language[] = [
  javascript,
  declarations,
  typescript,
  tsx,
  python,
  stubs,
  go,
  rust,
  java,
  ruby,
  nodeScript,
];

/** Code in languages that Tare does not read. */
const OTHER_CODE =
  /\.(?:sh|bash|zsh|bat|cmd|ps1|[ch]|cc|cpp|cxx|hpp|hh|cu|cs|groovy|gradle|kts?|scala|php|p[lm]|lua|swift)$/i;
/** No text, but an import or a linker can find it by its name. */
const COMPILED = /\.(?:node|wasm|so|pyd|pyc|dll|dylib|class|jar|syso|bundle)$/i;

/** Node runs a file of any name that it is asked to require, so a name that says nothing or lies is judged by the content. */
function byContent(entry: Entry): Language | null {
  const isMap = entry.path.endsWith('.map');
  if (!(isMap || entry.executable || !/\.[^./]+$/.test(entry.path)) || entry.size > MAX_READ_BYTES) return null;
  const start = bytesOf(entry).toString('latin1', 0, 200);
  const shebang = /^#!.*/.exec(start)?.[0];
  const named = shebang && LANGUAGES.find(({ interpreter }) => interpreter?.test(shebang));
  return named || (isMap && !/^(?:\)\]\}'.*\n)?\s*\{\s*"/.test(start) ? javascript : null);
}

export const languageOf = oncePer((entry: Entry): Language | null => {
  if (entry.kind === 'symlink') return null;
  return LANGUAGES.find(({ paths }) => paths.test(entry.path)) ?? byContent(entry);
});

export const isUnreadCode = ({ path, kind }: Entry): boolean => kind !== 'symlink' && OTHER_CODE.test(path);

export const isCompiled = ({ path }: Entry): boolean => COMPILED.test(path);

/** Windows and ELF executables, Mach-O, WebAssembly, class files, and scripts for any interpreter. */
const PROGRAM_START = /^(?:MZ|\x7fELF|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe|\0asm|#!)/;

/** Whether it is code in any language, as text or compiled. */
export const isProgram = oncePer((entry: Entry): boolean => {
  if (languageOf(entry) !== null || isUnreadCode(entry) || isCompiled(entry)) return true;
  const mayBe = entry.executable || /(?:^|\/)[^./]+$|\.(?:exe|bin|so\.[\d.]+)$/.test(entry.path);
  return mayBe && entry.kind !== 'symlink' && PROGRAM_START.test(readSpan(contentOf(entry), 0, 4).toString('latin1'));
});

/** Whether the file's mere presence can change what a program loads. */
export const isLoadable = (entry: Entry): boolean => isProgram(entry) || entry.path.endsWith('.json');

/** The text that a reader's positions count in. A byte-order mark is a character of it. */
export const sourceTextOf = (entry: Entry): string => bytesOf(entry).toString();
