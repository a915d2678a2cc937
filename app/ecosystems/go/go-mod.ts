import type { Hash } from '../../model/releases';

export interface Directive {
  verb: string;
  words: string[];
  comment: string;
  line: number;
}

/** The directives of a go.mod. Each line of a block such as `require ( … )` is one of its own. */
export function parseGoMod(text: string): Directive[] {
  let block: string | null = null;
  return text.split(/\r\n?|\n/).flatMap((content, index) => {
    const [, code = '', comment = ''] = /^((?:"[^"]*"|[^/]|\/(?!\/))*)(?:\/\/(.*))?/.exec(content)!;
    const words = (code.match(/"[^"]*"|=>|[()]|[^\s()]+/g) ?? []).map((word) => word.replace(/^"|"$/g, ''));
    if (words[0] === ')') block = null;
    else if (words[1] === '(') block = words[2] === ')' ? null : words[0]!;
    else if (words.length > 0)
      return [{ verb: block ?? words.shift()!, words, comment: comment.trim(), line: index + 1 }];
    return [];
  });
}

/** The hashes of go.sum, by `module version`. Those of go.mod files alone are left out. */
export function parseGoSum(text: string): Map<string, Hash> {
  const rows = text.matchAll(/^[ \t]*(\S+)[ \t]+(v[^\s/]+)[ \t]+h1:(\S+)/gm);
  return new Map(
    [...rows].map(([, module, version, hash]) => [
      `${module} ${version}`,
      { algorithm: 'h1', hex: Buffer.from(hash!, 'base64').toString('hex') },
    ]),
  );
}
