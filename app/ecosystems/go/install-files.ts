// What go.mod, go.work and their sums say besides which modules are required.
import type { InstallFile, Term } from '../install-terms';
import { type Directive, parseGoMod } from './go-mod';

const HARMLESS = new Set(['module', 'go', 'godebug', 'retract', 'ignore', 'require']);
const CHOICES = new Set(['toolchain', 'exclude', 'tool', 'use']);

export function directiveTerms(directives: Directive[]): Term[] {
  return directives
    .filter(({ verb }) => !HARMLESS.has(verb))
    .map(({ verb, words }) => {
      // A folder outside the project can hold anything, and stands in for the module of its name.
      const isChoice = CHOICES.has(verb) && !(verb === 'use' && /^(?:\.\.|\/)|(?:^|\/)vendor\//.test(words[0] ?? ''));
      return {
        path: [verb],
        value: words.join(' '),
        kind: isChoice ? 'choice' : verb === 'replace' ? 'override' : undefined,
      };
    });
}

function sumTerms(text: string): Term[] {
  return text.split('\n').flatMap((line) => {
    const [module, version, ...rest] = line.trim().split(/\s+/);
    return version === undefined
      ? []
      : { path: [module!, version], value: rest.join(' '), kind: 'checksum', about: module };
  });
}

export const goInstallFiles: InstallFile[] = [
  { path: /(?:^|\/)go\.work$/, read: (text) => ({ terms: directiveTerms(parseGoMod(text)) }) },
  { path: /(?:^|\/)go\.(?:work\.)?sum$/, read: (text) => ({ terms: sumTerms(text) }) },
];
