import type { Language } from '../language';
import { GO_CAPABILITIES } from './capabilities';
import { GO_LOADING } from './loading';

export const go: Language = {
  id: 'go',
  family: 'Go',
  paths: /\.go$/,
  read: async (text) => (await import('./read')).readGo(text),
  skim: /(\/\/[^\n]*|\/\*[^]*?(?:\*\/|$))|`[^`]*`?|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?/g,
  directives: /\/\/(?:line|export|extern|sys|nolint)|\/\*line |\/[/*]\s*import\s*["`]|Deprecated:/,
  // A run of signs is one token, so that `c <- x` is not `c < -x`.
  token: /\.?\d(?:[eEpP][-+]\d|[\w.])*|\p{ID_Continue}+|\.\.\.|[-+*/%&|^<>=!:~]+|[^ \t\r\n]/gu,
  // The language puts a semicolon at the end of each line that could end a statement.
  breakMatters: (before) => !/^(?:[{([,;.]|[-+*/%&|^<>=!:]+)$/.test(before) || /\+\+|--/.test(before),
  loading: GO_LOADING,
  api: {
    ecosystem: 'go',
    files: /\.go$|^go\.mod$/,
    surfaces: async (sources, name) => (await import('./api')).goSurfaces(sources, name),
    clients: async () => (await import('./clients')).GO_CLIENTS,
  },
  capabilities: GO_CAPABILITIES,
};
