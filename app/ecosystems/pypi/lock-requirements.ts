import { posix } from 'node:path';
import { FROM_REGISTRY, type LockFormat, type LockText, type Locked } from '../lock-format';
import { TareError } from '../../model/errors';
import { shortened } from '../../model/shortened';
import { parseHashes } from '../hashes';
import { normaliseName } from './names';

type Row = Omit<Locked, 'ecosystem'>;

const NAMED = /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:@\s*(\S+)|\(?\s*((?:[=~!]=|[<>])[^;)]*)\)?)?\s*(?:;.*)?$/;
const LOCATION = /^(?:[a-z][\w+]*:(?:\/\/|\.)|\.{1,2}(?:[/\\[]|$)|[/~]|[a-z]:\\|\$\{)|\.(?:whl|tar\.gz|zip)$/i;
const INCLUDE = /^(?:-r\s*|--requirement[\s=]+)(\S.*)/;
const OPTION = /^(?:-[cif]|--[a-z][a-z-]+)/;

/** A file's statements with their line numbers: continued lines joined, and comments kept apart. */
function statementsOf(text: string): { code: string; notes: string; line: number }[] {
  const statements: { code: string; notes: string; line: number }[] = [];
  let continued = false;
  text.split('\n').forEach((content, index) => {
    const [code = '', ...comment] = content.split(/(?:^|\s)#/);
    const last = statements.at(-1);
    const piece = code.trim().replace(/\\$/, ' ');
    if (last && (continued || piece === ''))
      Object.assign(last, { code: `${last.code}${piece}`, notes: `${last.notes} ${comment.join(' ')}` });
    else if (piece !== '') statements.push({ code: piece, notes: comment.join(' '), line: index + 1 });
    continued = code.trimEnd().endsWith('\\');
  });
  return statements.map((statement) => ({ ...statement, code: statement.code.trim() }));
}

function elsewhere(name: string, url: string): Omit<Row, 'direct' | 'hashes'> {
  const kind = /^(?:git|hg|svn|bzr)\+/.test(url) ? 'git' : /^https?:/.test(url) ? 'url' : 'path';
  return { name: normaliseName(name) ?? name, version: '', source: { kind, url } };
}

/** Null for what is no requirement. */
function requirementOf(code: string): Omit<Row, 'direct' | 'hashes'> | null {
  const plain = code
    .replace(/^(?:-e\s*|--editable[\s=]+)/, '')
    .replace(/\s--[a-z].*/, '')
    .trim();
  if (LOCATION.test(plain) && !/^[\w.-]+\s*(?:\[[^\]]*\])?\s*@/.test(plain))
    return elsewhere(/#egg=([\w.-]+)/.exec(plain)?.[1] ?? plain.replace(/\/\/[^/]*@/, '//'), plain);
  const [, spelling, url, range = ''] = NAMED.exec(plain) ?? [];
  const name = spelling && normaliseName(spelling);
  if (!name) return null;
  if (url) return elsewhere(name, url);
  const version = /(?:^|,)\s*===?\s*v?([\w.!+-]+)\s*(?:,|$)/.exec(range)?.[1];
  return version
    ? { name, version, source: FROM_REGISTRY }
    : { name, version: range.replaceAll(' ', '') || '*', source: { kind: 'unpinned', url: null } };
}

function readFile(text: string, companion: LockText['companion'], folder: string, seen: Set<string>): Row[] {
  const statements = statementsOf(text);
  const isAnnotated = statements.some(({ notes }) => /\bvia\b/.test(notes));
  return statements.flatMap(({ code, notes, line }): Row[] => {
    const included = INCLUDE.exec(code)?.[1];
    if (included) {
      const path = posix.join(folder, included);
      if (seen.has(path)) return [];
      const inner = companion(path);
      if (inner === null) throw new TareError(`line ${line} includes ${shortened(included)}, which is not beside it`);
      return readFile(inner, companion, posix.dirname(path), seen.add(path));
    }
    if (OPTION.test(code) && !code.startsWith('--editable')) {
      if (code.startsWith('--hash'))
        throw new TareError(
          `the hash on line ${line} belongs to no requirement; the line before it lacks its backslash`,
        );
      return [];
    }
    const requirement = requirementOf(code);
    if (!requirement) throw new TareError(`line ${line} is not a requirement`);
    const hashes = [...code.matchAll(/--hash[\s=]+(\S+)/g)].flatMap(([, hash]) => parseHashes(hash!));
    // pip-compile and uv note who asked for each package.
    return [
      {
        ...requirement,
        hashes,
        direct: isAnnotated ? /-r \S|\((?:pyproject\.toml|setup\.\w+)\)/.test(notes) || !/\bvia\b/.test(notes) : null,
      },
    ];
  });
}

export const requirements: LockFormat = {
  fileName: 'requirements.txt',
  ecosystem: 'pypi',
  recognise: ({ text }) =>
    !/^\s*(?:[{<]|\[[\w[])/m.test(text.replace(/#.*/g, '')) &&
    statementsOf(text).some(
      ({ code }) => INCLUDE.test(code) || (/[=<>@]=?|^-e/.test(code) && requirementOf(code) !== null),
    ),
  read: ({ text, companion }) => readFile(text, companion, '.', new Set()),
};
