import { type Language, foreignShebang } from '../language';
import { CODE_TOKEN } from '../tokens';
import { JAVASCRIPT_CAPABILITIES } from './capabilities';
import { JAVASCRIPT_LOADING } from './loading';
import type { Dialect } from './parse';

const words = (list: string) => new Set(list.split(' '));

/** After these a statement cannot end. */
const CONTINUES = words(
  '{ ( [ , ; . ?. : ? = => + - * / % & | ^ ~ < <= == === != !== && || ?? += -= *= /= ||= &&= ??=',
);
/** With these a statement cannot begin. */
const CONTINUED = words('} ) ] , ; . ?. : ? = + - / % & | ^ == === != !== && || ??');
/** A line break after these ends the statement whatever follows. */
const RESTRICTED = words('return throw break continue yield debugger');

function breakMatters(before: string, after: string): boolean {
  if (RESTRICTED.has(before)) return true;
  if (CONTINUES.has(before) || CONTINUED.has(after)) return false;
  // Both sides parse, so a break that only stood in for a semicolon here cannot have been removed.
  return !(/^(?:[)}]|else)$/.test(before) && /^(?!(?:as|satisfies|extends|is)$)[\w${]/.test(after));
}

const DIRECTIVES = [
  /\/\/\/\s*<|[#@]\s*source(?:Mapping)?URL|\/\/# debugId|[#@]__[A-Z_]+__|\/\/ ?#(?:end)?region|\/\*!|\/\*::?[ \n]/,
  /\/\/\/? ?#(?:if|ifdef|ifndef|else|elif|endif)\b|\b(?:webpack|turbopack)[A-Z]\w+\s*:|\b(?:istanbul|[cv]8) ignore/,
  /@(?:ts-|jsx|vite-ignore|(?:no)?flow\b|internal\b|license\b|preserve\b|cc_on|ngInject|refresh |(?:jest|vitest)-env|deno-types|bun\b)/,
  /\b(?:eslint|oxlint|tslint|biome|prettier|deno-lint)[-:](?:disable|enable|ignore|env)|\/\*\s*(?:eslint|globals?)\s/,
];

const interpreter = /^#!\s*\S*\/(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:node|bun|deno|tsx|ts-node|zx|npx)/;

const dialect = (id: Dialect, paths: RegExp): Language => ({
  id,
  family: 'JavaScript',
  paths,
  read: async (text, lineOf, withLinks) => (await import('./read')).readJavaScript(text, lineOf, id, withLinks),
  directives: new RegExp(DIRECTIVES.map(({ source }) => source).join('|')),
  token: CODE_TOKEN,
  misread: (text) => foreignShebang(text, interpreter),
  breakMatters,
  loading: JAVASCRIPT_LOADING,
  capabilities: JAVASCRIPT_CAPABILITIES,
});

export const javascript: Language = {
  ...dialect('javascript', /\.[cm]?jsx?$/i),
  interpreter,
  api: {
    ecosystem: 'npm',
    files: /\.[cm]?[jt]sx?$|^package\.json$/,
    surfaces: async (sources, name) => (await import('./api')).npmSurfaces(sources, name),
    clients: async () => (await import('./clients/usage')).SCRIPT_CLIENTS,
  },
};
export const declarations: Language = { ...dialect('declarations', /\.d\.[cm]?ts$/), declarative: true };
export const typescript = dialect('typescript', /\.[cm]?ts$/i);
export const tsx = dialect('tsx', /\.tsx$/i);
/** A file of another name that Node is told to load. It is read only if Node would run it. */
export const nodeScript: Language = {
  ...dialect('javascript', /(?!)/),
  id: 'node-script',
  read: async (text, lineOf, withLinks) => (await import('./read')).readAsNode(text, lineOf, withLinks),
};
