import { FROM_REGISTRY, type LockFormat } from '../lock-format';
import { TareError } from '../../model/errors';
import { parseGoMod, parseGoSum } from './go-mod';

const SUM_LINE = /^[ \t]*\S+[ \t]+v\S+[ \t]+h1:/m;

const goMod: LockFormat = {
  fileName: 'go.mod',
  ecosystem: 'go',
  recognise: ({ text }) => /^[ \t]*module[ \t]+[\w"(]/m.test(text) || SUM_LINE.test(text),
  read({ text, companion }) {
    if (SUM_LINE.test(text))
      throw new TareError('it is a go.sum, which also lists versions that are not in use; choose the go.mod beside it');
    const directives = parseGoMod(text);
    const sums = parseGoSum(companion('go.sum') ?? '');
    const replacements = new Map(
      directives
        .filter(({ verb }) => verb === 'replace')
        .map(({ words }) => [words.slice(0, words.indexOf('=>')).join(' '), words.slice(words.indexOf('=>') + 1)]),
    );
    return directives
      .filter(({ verb }) => verb === 'require')
      .map(({ words, comment, line }) => {
        if (words.length !== 2 || !/^v\d+\.\d+\.\d/.test(words[1]!))
          throw new TareError(`line ${line} is not a module and its version`);
        const [name = '', version] = replacements.get(words.join(' ')) ?? replacements.get(words[0]!) ?? words;
        const direct = !/^indirect\b/.test(comment);
        if (version === undefined)
          return { name: words[0]!, version: words[1]!, direct, hashes: [], source: { kind: 'path', url: name } };
        const hash = sums.get(`${name} ${version}`);
        return { name, version, direct, hashes: hash ? [hash] : [], source: FROM_REGISTRY };
      });
  },
};

export const goLockFormats = [goMod];
