import type { Language } from '../language';
import { RUST_CAPABILITIES } from './capabilities';
import { RUST_LOADING } from './loading';

export const rust: Language = {
  id: 'rust',
  family: 'Rust',
  paths: /\.rs$/,
  read: async (text) => (await import('./read')).readRust(text),
  directives: /SAFETY:|# Safety|cbindgen:/,
  // A macro sees whether two signs touch, so a run of them is one token. `'a` and `r#type` are one name,
  // and a name that touches a lifetime is an error.
  token: /\d(?:[eE][-+]\d|[\w.])*|'?\p{ID_Continue}+(?:#+\p{ID_Continue}*)?'?|[-+*/%&|^<>=!:.@#$?~]+|[^ \t\r\n]/gu,
  breakMatters: () => false,
  loading: RUST_LOADING,
  api: {
    ecosystem: 'cargo',
    files: /\.rs$|^Cargo\.toml$/,
    separator: '::',
    surfaces: async (sources, name) => (await import('./api')).rustSurfaces(sources, name),
    clients: async () => (await import('./clients')).RUST_CLIENTS,
  },
  capabilities: RUST_CAPABILITIES,
};
