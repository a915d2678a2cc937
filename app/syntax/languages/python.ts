import {
  CODE,
  COMMENT,
  INDENTED,
  LITERAL,
  type Language,
  type Roles,
  foreignShebang,
  keepComments,
  lineEndAt,
  lineStartAt,
  otherEncoding,
} from '../language';

const OPENING = /([a-z]{0,2})("""|'''|"|')/iy;

/** Where the string at `start` ends by Python's own rule, and its prefix. */
function stringAt(text: string, start: number): { prefix: string; end: number } | null {
  OPENING.lastIndex = start;
  const [opening, prefix, quote] = OPENING.exec(text) ?? [];
  if (opening === undefined) return null;
  for (let at = text.indexOf(quote!, start + opening.length); at >= 0; at = text.indexOf(quote!, at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return { prefix: prefix!.toLowerCase(), end: at + quote!.length };
  }
  return null;
}

/** Whether only spaces and a comment follow on this line. */
function endsLine(text: string, roles: Roles, from: number): boolean {
  let at = from;
  while (text[at] === ' ' || text[at] === '\t' || text[at] === '\r') at++;
  return at === text.length || text[at] === '\n' || roles[at] === COMMENT;
}

/** The grammar forgives empty blocks and stray indentation. Python does not. */
function fitsBlocks(indents: string[], indent: string, opensBlock: boolean): boolean {
  if (opensBlock) return indents.at(-1)!.length < indent.length && indents.push(indent) > 0;
  while (indents.at(-1)!.length > indent.length) indents.pop();
  return indents.at(-1)!.length === indent.length;
}

/** Marks where statements start, turns docstrings into comments, and checks the grammar's strings against Python's rule. */
function refine(text: string, roles: Roles): string | null {
  const disagreement = 'its strings can be read in two ways';
  // A program that reads its docstrings may run them.
  const readsDocs = [...text.matchAll(/\b__doc__\b(?! *=[^=])|\bgetdoc\(/g)].some(
    ({ index }) => roles[index] !== COMMENT,
  );
  let [depth, statement, last] = [0, -1, -1];
  let [expectsDocstring, opensBlock] = [true, false];
  const indents = [''];
  for (let at = text[0] === '\ufeff' ? 1 : 0; at < text.length; at++) {
    const character = text[at]!;
    if (character === ' ' || character === '\t' || character === '\r' || character === '\f' || roles[at] === COMMENT)
      continue;
    if (character === '\n') {
      if (depth > 0 || statement < 0 || (text[last] === '\\' && at - last <= (text[at - 1] === '\r' ? 2 : 1))) continue;
      expectsDocstring =
        text[last] === ':' && /^(?:async\s+def|def|class)\s/.test(text.slice(statement, statement + 16));
      opensBlock = text[last] === ':';
      statement = -1;
      continue;
    }
    const start = at;
    if (statement < 0) {
      const indent = text.slice(lineStartAt(text, at), at).replace(/^.*[\f\ufeff]/, '');
      if (character === '\\' || !fitsBlocks(indents, indent, opensBlock)) return 'it does not parse';
      opensBlock = false;
    }
    if (roles[at] === LITERAL) {
      const string = stringAt(text, at);
      while (roles[at + 1] === LITERAL) at++;
      if (!string) return disagreement;
      const isPlain = string.end === at + 1;
      if (!isPlain && !/[ft]/.test(string.prefix) && !stringAt(text, string.end)) return disagreement;
      const isDocstring = statement < 0 && expectsDocstring && isPlain && /^[ru]?$/.test(string.prefix);
      if (isDocstring && !readsDocs && endsLine(text, roles, at + 1)) {
        roles.fill(COMMENT, start, at + 1);
        expectsDocstring = false;
        continue;
      }
    } else if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (roles[at] === CODE && `"'#`.includes(character)) return disagreement;
    if (statement < 0) roles[(statement = start)]! += INDENTED;
    last = at;
  }
  if (opensBlock) return 'it does not parse';
  // PEP 723: a script's dependencies, in a block of comments.
  for (const { index, 0: block } of text.matchAll(/^# \/\/\/ [\w-]+\r?\n(?:#.*\r?\n)*/gm))
    keepComments(roles, index, lineEndAt(text, index + block.length - 1));
  return null;
}

export const python: Language = {
  family: 'python',
  paths: /\.py[iw]?$/,
  grammar: 'python',
  comments: ['comment'],
  literals: ['string'],
  bulk: { pattern: /"""(?<=:\r?\n[ \t]+""")(?=([^]*?"""))\1(?<!\\""")/g, standIn: '""" """' },
  directives:
    /^#!|#[^\n#]{0,200}coding[:=]|#\s*(?:(?:type|pragma|pyright|mypy|pylint|ruff|flake8|fmt|isort|cython|distutils|doctest)\s*:|noqa|nosec)|\.\. deprecated::/g,
  misread: (text) => otherEncoding(text) ?? foreignShebang(text, /python|pypy|\buv /),
  refine,
  // Where a break matters, the next line's indentation is a token.
  breakMatters: () => false,
};
