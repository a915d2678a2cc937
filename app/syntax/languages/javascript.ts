import { CODE, COMMENT, LITERAL, type Language, type Roles, foreignShebang, keepComments } from '../language';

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

/** Whether a slash divides or opens a regular expression is the one thing that a grammar can get wrong unnoticed. */
function refine(text: string, roles: Roles): string | null {
  for (const { index } of text.matchAll(/<!--|-->|[\u2028\u2029]/g)) {
    const isBreak = text.charCodeAt(index) > 0xff;
    if (isBreak && roles[index] !== LITERAL) return 'a Unicode line separator stands outside a string';
    const opensComment =
      text[index] === '<' || /(?:^|\n|\*\/)[ \t]*$/.test(text.slice(Math.max(0, index - 200), index));
    if (!isBreak && roles[index] === CODE && opensComment) return 'it has an HTML comment, which is code in a module';
  }
  // Were this slash to open a regular expression, a comment sign in a class or after a backslash would be part of it.
  for (let at = text.indexOf('/'); at >= 0; at = text.indexOf('/', at + 1)) {
    if (roles[at] !== CODE) continue;
    let inClass = false;
    while (++at < text.length && text[at] !== '\n' && roles[at] !== COMMENT) {
      if (text[at] === '[' || text[at] === ']') inClass = text[at] === '[';
    }
    if (!inClass || roles[at] !== COMMENT) continue;
    const start = at;
    while (roles[at] === COMMENT) at++;
    keepComments(roles, start, at--);
  }
  return null;
}

const DIRECTIVES = [
  /\/\/\/\s*<|[#@]\s*source(?:Mapping)?URL|\/\/# debugId|[#@]__[A-Z_]+__|\/\/ ?#(?:end)?region|\/\*!|\/\*::?[ \n]/,
  /\/\/\/? ?#(?:if|ifdef|ifndef|else|elif|endif)\b|\b(?:webpack|turbopack)[A-Z]\w+\s*:|\b(?:istanbul|[cv]8) ignore/,
  /@(?:ts-|jsx|vite-ignore|(?:no)?flow\b|internal\b|license\b|preserve\b|cc_on|ngInject|refresh |(?:jest|vitest)-env|deno-types|bun\b)/,
  /\b(?:eslint|oxlint|tslint|biome|prettier|deno-lint)[-:](?:disable|enable|ignore|env)|\/\*\s*(?:eslint|globals?)\s/,
];

export const javascript: Language = {
  family: 'javascript',
  paths: /\.(?:[cm]?js|jsx)$/,
  grammar: 'javascript',
  comments: ['comment'],
  bulk: { pattern: /\/\*\*\r?\n[^]*?(?:\*\/|$)/g, standIn: '/*\n*/' },
  literals: ['string', 'template_string', 'regex', 'jsx_element', 'jsx_self_closing_element', 'hash_bang_line'],
  directives: new RegExp(DIRECTIVES.map(({ source }) => source).join('|'), 'g'),
  misread: (text) =>
    foreignShebang(text, /^#!\s*\S*\/(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:node|bun|deno|tsx|ts-node|zx|npx)/),
  refine,
  breakMatters,
};

/** `global {}` in a module, variance marks, `export type *`, and the `import("x").` before a type's name. */
const UNKNOWN_WORDS =
  /(?<=^[ \t]{1,40})global(?= \{)|(?<=[<,] ?|^[ \t]{1,40})(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| extends | = ))|(?<=export )type(?= \*)|\bimport\((?:"[\w@.-]+(?:\/[\w@.-]+)*"|'[\w@.-]+(?:\/[\w@.-]+)*')\)\.(?=[\w$])/gm;

export const typescript: Language = {
  ...javascript,
  unknownWords: UNKNOWN_WORDS,
  paths: /\.[cm]?ts$/,
  grammar: 'typescript',
  literals: ['string', 'template_string', 'template_literal_type', 'regex', 'hash_bang_line'],
};

export const tsx: Language = {
  ...typescript,
  paths: /\.tsx$/,
  grammar: 'tsx',
  literals: [...javascript.literals, 'template_literal_type'],
};
