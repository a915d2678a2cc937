import type { Language } from '../language';
import { RANKS, extentsOf } from '../loading';
import { CODE_TOKEN } from '../tokens';
import { JAVA_CAPABILITIES } from './capabilities';

/**
 * The compiler replaces Unicode escapes before it looks for comments and strings. It takes the digits of any script
 * for hexadecimal, and refuses a file, comments included, in which `\u` has no four digits after it.
 */
function misread(text: string): string | null {
  for (const [, escape, digits] of text.matchAll(/\\(?:\\|(u+)([\da-fA-F]{4})?)/g)) {
    if (escape === undefined) continue;
    if (digits === undefined) return 'it has a Unicode escape without four plain digits';
    if (/^00(?:0[ad]|1a|2[27af]|5c)$/i.test(digits))
      return 'it spells a line break, a quote or a comment sign as a Unicode escape';
  }
  return null;
}

export const java: Language = {
  id: 'java',
  family: 'Java',
  paths: /\.java$/,
  read: async (text) => (await import('./read')).readJava(text),
  directives: /NOSONAR|NOPMD|CHECKSTYLE|noinspection|\/\/(?:DEPS|REPOS|JAVA\w*) |\/\/\/usr\//,
  token: CODE_TOKEN,
  misread,
  breakMatters: () => false,
  loading: {
    // In a jar, a folder named `test` is a package like any other.
    standing: (path) =>
      /(?:^|\/)src\/test\//.test(path) ? 'tests' : { reason: 'a class that any program can load', rank: RANKS.open },
    manifests: [
      [/^META-INF\/MANIFEST\.MF$/, extentsOf(/^(?:[\w-]+-Class|Class-Path|Multi-Release):.*(?:\r?\n .*)*/gim)],
    ],
  },
  api: {
    ecosystem: 'maven',
    files: /\.(?:java|class|kt|scala|groovy)$/,
    surfaces: async (sources) => (await import('./api')).javaSurfaces(sources),
    clients: async () => (await import('./clients')).JAVA_CLIENTS,
  },
  capabilities: JAVA_CAPABILITIES,
};
