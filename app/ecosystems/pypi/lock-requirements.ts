import { type Term, termsOf } from '../install-terms';
import { posix } from 'node:path';
import {
  FROM_REGISTRY,
  type LockFormat,
  type LockText,
  type LockEntry,
  type LockContents,
  type LockedIndex,
} from '../lock-format';
import { TareError } from '../../model/errors';
import { addTo } from '../../model/multimap';
import { shortened } from '../../model/shortened';
import { parseHashes } from '../hashes';
import { normaliseName } from './names';
import { optionsIn } from './requirement-options';

/** A name and its extras. By now each run of white space is one space. */
const NAME = /^([A-Za-z0-9][\w.-]*) ?(?:\[[^\]]*\] ?)?/;
const ADDRESS = /^@ ?(\S+)(?:$| ;|(?<=;) )/;
const RANGE = /^(?:\( ?)?((?:[=~!]=|[<>])[^;)]*)?(?:\) ?)?(?:;|$)/;
const LOCATION = /^(?:[a-z][\w+]*:(?:\/\/|\.)|\.{1,2}(?:[/\\[]|$)|[/~]|[a-z]:\\|\$\{)|\.(?:whl|tar\.gz|zip)$/i;
const ROLES: Partial<Record<string, LockedIndex['role']>> = {
  'index-url': 'named',
  'extra-index-url': 'extra',
  'find-links': 'links',
};

/** The options that show in a package's row or an index's, and those that only make pip stricter. */
const READ_OPTIONS =
  /^(?:requirement|constraint|(?:extra-)?index-url|find-links|no-index|require-hashes|prefer-binary)$/;

/** An extra brings more packages, and an option such as --config-settings is handed to a build. */
function requirementTerms(code: string): Term[] {
  const [asked = '', ...options] = code.split(/ (?=--[a-z])/);
  const extras = /^[^[]*\[([^\]]*)\]/.exec(asked)?.[1]?.match(/[\w.-]+/g) ?? [];
  const marker = asked.split(';')[1]?.replace(/[\s"']/g, '');
  return [
    ...termsOf({ extras, marker }, [], { kind: 'choice' }),
    ...termsOf(
      options.filter((option) => !option.startsWith('--hash')),
      ['option'],
    ),
  ];
}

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
  return statements.map((statement) => ({ ...statement, code: statement.code.trim().replace(/\s+/g, ' ') }));
}

function elsewhere(name: string, url: string): Omit<LockEntry, 'direct' | 'hashes'> {
  const kind = /^(?:git|hg|svn|bzr)\+/.test(url) ? 'git' : /^https?:/.test(url) ? 'url' : 'path';
  return { name: normaliseName(name) ?? name, version: '', source: { kind, url } };
}

/** Null for what is no requirement. */
function requirementOf(code: string): Omit<LockEntry, 'direct' | 'hashes'> | null {
  const plain = code
    .replace(/^(?:-e\s*|--editable[\s=]+)/, '')
    .replace(/\s--[a-z].*/, '')
    .trim();
  const [head = '', spelling] = NAME.exec(plain) ?? [];
  const rest = plain.slice(head.length);
  if (LOCATION.test(plain) && !(spelling && rest.startsWith('@')))
    return elsewhere(/#egg=([\w.-]+)/.exec(plain)?.[1] ?? plain.replace(/\/\/[^/]*@/, '//'), plain);
  const url = ADDRESS.exec(rest)?.[1];
  const [isRange, range = ''] = RANGE.exec(rest) ?? [];
  const name = spelling && normaliseName(spelling);
  if (!name || (url ?? isRange) === undefined) return null;
  if (url) return elsewhere(name, url);
  const version = /(?:^|,)\s*===?\s*v?([\w.!+-]+)\s*(?:,|$)/.exec(range)?.[1];
  return version
    ? { name, version, source: FROM_REGISTRY }
    : { name, version: range.replaceAll(' ', '') || '*', source: { kind: 'unpinned', url: null } };
}

/** What a file and those that it includes have said so far. */
interface Reading {
  companion: LockText['companion'];
  seen: Set<string>;
  required: LockEntry[];
  constrained: LockEntry[];
  /** From the notes of pip-compile and uv. */
  needs: Map<string, string[]>;
  indexes: LockedIndex[];
  terms: Term[];
  gaps: string[];
  hasNoIndex: boolean;
}

function readFile(text: string, folder: string, into: LockEntry[], reading: Reading): void {
  const include = (name: string, line: number, isConstraint: boolean) => {
    const path = posix.join(folder, name);
    if (reading.seen.has(`${isConstraint} ${path}`)) return;
    reading.seen.add(`${isConstraint} ${path}`);
    const inner = name.includes('://') ? null : reading.companion(path);
    const missing = `line ${line} includes ${name.includes('://') ? 'an address' : shortened(name)}, which is not beside it`;
    if (inner !== null)
      readFile(inner, posix.dirname(path), isConstraint ? reading.constrained : reading.required, reading);
    else if (isConstraint) {
      reading.gaps.push(`${missing}, so its constraints were not read`);
      reading.terms.push({ path: ['constraint'], value: name });
    } else throw new TareError(missing);
  };
  const statements = statementsOf(text);
  const isAnnotated = statements.some(({ notes }) => /\bvia\b/.test(notes));
  for (const { code, notes, line } of statements) {
    const options = optionsIn(code);
    if (options.length === 0 || options[0]!.name === 'editable') {
      const requirement = requirementOf(code);
      if (!requirement) throw new TareError(`line ${line} is not a requirement`);
      const hashes = [...code.matchAll(/--hash[\s=]+(\S+)/g)].flatMap(([, hash]) => parseHashes(hash!));
      // pip-compile and uv note who asked for each package.
      const isAsked = /-r \S|\((?:pyproject\.toml|setup\.\w+)\)/.test(notes) || !/\bvia\b/.test(notes);
      for (const parent of notes.split(/\bvia\b/)[1]?.split(/[\s,]+/) ?? [])
        addTo(reading.needs, normaliseName(parent) ?? '', requirement.name);
      into.push({
        ...requirement,
        hashes,
        terms: requirementTerms(code),
        node: requirement.name,
        direct: isAnnotated ? isAsked : null,
      });
      continue;
    }
    for (const { name, value } of options) {
      if (name === undefined) reading.gaps.push(`Tare does not understand an option on line ${line}`);
      if (name === 'hash')
        throw new TareError(
          `the hash on line ${line} belongs to no requirement; the line before it lacks its backslash`,
        );
      if (name === 'requirement' || name === 'constraint') include(value, line, name === 'constraint');
      if (!READ_OPTIONS.test(name ?? ''))
        reading.terms.push({ path: ['option'], value: name ? `--${name} ${value}`.trim() : code });
      if (name === 'no-index') reading.hasNoIndex = true;
      const role = ROLES[name ?? ''];
      if (role) reading.indexes.push({ url: value, role });
    }
  }
}

function read({ text, companion }: LockText): LockContents {
  const reading: Reading = {
    companion,
    seen: new Set(),
    required: [],
    constrained: [],
    needs: new Map(),
    indexes: [],
    terms: [],
    gaps: [],
    hasNoIndex: false,
  };
  readFile(text, '.', reading.required, reading);
  const { required, constrained, needs, indexes, gaps, hasNoIndex } = reading;
  const isPinned = ({ source }: LockEntry) => source.kind !== 'unpinned';
  const namesOf = (entries: LockEntry[]) => new Set(entries.map(({ name }) => name));
  const [asked, pinned, settled] = [
    namesOf(required),
    namesOf(required.filter(isPinned)),
    namesOf(constrained.filter(isPinned)),
  ];
  // A constraint pins a requirement that has a range, or a package that one of the requirements needs.
  const all = [
    ...required.filter((entry) => isPinned(entry) || !settled.has(entry.name)),
    ...constrained
      .filter(({ name }) => !pinned.has(name))
      .map((entry) => ({ ...entry, direct: asked.has(entry.name) })),
  ];

  const [main, links] = ['named', 'links'].map((role) => indexes.findLast((index) => index.role === role)?.url);
  const source = hasNoIndex
    ? ({ kind: 'path', url: links ?? '.' } as const)
    : ({ kind: 'registry', url: main ?? null } as const);
  if (links !== undefined && !hasNoIndex)
    gaps.push('pip may take a package from its --find-links, which Tare does not ask');
  return {
    entries: all.map((entry) => (entry.source.kind === 'registry' ? { ...entry, source } : entry)),
    graph: { roots: all.flatMap(({ name, direct }) => (direct ? { name, node: name, dev: null } : [])), needs },
    indexes,
    gaps,
    terms: reading.terms,
  };
}

export const requirements: LockFormat = {
  fileName: 'requirements.txt',
  asksLast: true,
  ecosystem: 'pypi',
  recognise: ({ text }) =>
    !/^[ \t]*(?:[{<]|\[[\w[])/m.test(text.replace(/#.*/g, '')) &&
    statementsOf(text).some(({ code }) => optionsIn(code)[0]?.name ?? (/[=<>@]/.test(code) && requirementOf(code))),
  read,
};
