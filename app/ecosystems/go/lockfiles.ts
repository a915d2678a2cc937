import { FROM_REGISTRY, type LockEntry, type LockFormat } from '../lock-format';
import { TareError } from '../../model/errors';
import { directiveTerms } from './install-files';
import { type Directive, parseGoMod, parseGoSum } from './go-mod';

const SUM_LINE = /^[ \t]*\S+[ \t]+v\S+[ \t]+h1:/m;
const VERBS = new Set('module go toolchain godebug require tool ignore exclude replace retract'.split(' '));

function replacementOf({ words, line }: Directive): { from: string[]; to: string[] } {
  const arrow = words.indexOf('=>');
  const [from, to] = [words.slice(0, arrow), words.slice(arrow + 1)];
  if (arrow < 0 || [from, to].some(({ length }) => length < 1 || length > 2))
    throw new TareError(`line ${line} is not a module and its replacement`);
  return { from, to };
}

const goMod: LockFormat = {
  fileName: 'go.mod',
  ecosystem: 'go',
  recognise: ({ text }) => /^[ \t]*module[ \t]+[\w"(]/m.test(text) || SUM_LINE.test(text),
  read({ text, companion }) {
    if (SUM_LINE.test(text))
      throw new TareError('it is a go.sum, which also lists versions that are not in use; choose the go.mod beside it');
    const directives = parseGoMod(text);
    const unknown = directives.find(({ verb }) => !VERBS.has(verb));
    if (unknown) throw new TareError(`line ${unknown.line} is no directive that Tare understands`);
    const withVerb = (verb: string) => directives.filter((each) => each.verb === verb);
    const sums = parseGoSum(companion('go.sum') ?? '');
    const replacements = withVerb('replace').map(replacementOf);
    const targets = new Map(replacements.map(({ from, to }) => [from.join(' '), to]));
    const entryOf = (module: string[], direct: boolean): LockEntry => {
      const [name = '', version] = targets.get(module.join(' ')) ?? targets.get(module[0]!) ?? module;
      if (version === undefined)
        return { name: module[0]!, version: module[1] ?? '', direct, hashes: [], source: { kind: 'path', url: name } };
      const hash = sums.get(`${name} ${version}`);
      return { name, version, direct, hashes: hash ? [hash] : [], source: FROM_REGISTRY };
    };
    const required = withVerb('require').map(({ words, comment, line }) => {
      if (words.length !== 2 || !/^v\d+\.\d+\.\d/.test(words[1]!))
        throw new TareError(`line ${line} is not a module and its version`);
      return { ...entryOf(words, !/^indirect\b/.test(comment)), node: words[0]! };
    });
    // A replacement of a required module shows in that module's row.
    const asked = new Set(required.map(({ node }) => node));
    const others = directives.filter(({ verb }) => verb !== 'replace');
    const idle = withVerb('replace').filter(({ words }) => !asked.has(words[0]!));
    const rest = {
      // Another replacement matters only to a workspace that this module is a part of.
      terms: [...directiveTerms(others), ...directiveTerms(idle).map((term) => ({ ...term, kind: 'choice' as const }))],
      members: new Map([['.', required.map(({ node }) => ({ as: node, node }))]]),
    };

    const [major = 1, minor = 16] = withVerb('go')[0]?.words[0]?.match(/\d+/g)?.map(Number) ?? [];
    if (major > 1 || minor >= 17) return { entries: required, ...rest };
    // Before Go 1.17 a build uses modules that go.mod does not require, and a replacement applies to them too.

    const unrequired = replacements.filter(({ from }) => !asked.has(from[0]!)).map(({ from }) => entryOf(from, false));
    return {
      entries: [...required, ...unrequired],
      ...rest,
      terms: directiveTerms(others),
      gaps: ['before Go 1.17, go.mod leaves out most indirect modules, so changes to those are not listed'],
    };
  },
};

export const goLockFormats = [goMod];
