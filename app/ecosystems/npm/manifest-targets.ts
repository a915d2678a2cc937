// The files that a package.json promises, and those of them that are not shipped.
import { posix } from 'node:path';
import type { Entry } from '../../archive/entry';
import { entriesOf, textIn } from '../manifest';

/** A condition of the package's own, such as `source`, is for its developers and may name what is never shipped. */
const FOR_USERS =
  /^(?:[.#].*|\d+|import|require|default|node|node-addons|module|module-sync|browser|types|production)$/;
const ENDINGS = [
  '',
  '.js',
  '.json',
  '.node',
  '.d.ts',
  '.ts',
  '/index.js',
  '/index.json',
  '/index.d.ts',
  '/package.json',
];
const MAX_PATTERNS = 100;

function targetsIn(value: unknown): string[] {
  const targets: string[] = [];
  const pending = [value];
  for (const each of pending) {
    if (typeof each === 'string' && each.startsWith('./')) targets.push(each);
    for (const [key, inner] of entriesOf(each)) if (FOR_USERS.test(key)) pending.push(inner);
  }
  return [...new Set(targets)];
}

/** Each as `[field, target]`. */
export function missingTargets(json: Record<string, unknown>, entries: Map<string, Entry>): [string, string][] {
  const paths = [...entries.keys()];
  let patterns = 0;
  function isExported(target: string): boolean {
    const [head = '', ...rest] = posix.normalize(target.endsWith('/') ? `${target}*` : target).split('*');
    if (rest.length === 0) return entries.has(head);
    return ++patterns > MAX_PATTERNS || paths.some((path) => path.startsWith(head) && path.endsWith(rest.at(-1)!));
  }
  const isFound = (target: string) =>
    [target, target.replace(/\.[jt]s$/, '.d.ts')].some((stem) =>
      ENDINGS.some((end) => entries.has(posix.normalize(stem + end))),
    );
  const bins =
    typeof json.bin === 'string' ? [json.bin] : entriesOf(json.bin).flatMap(([, each]) => textIn(each) ?? []);
  // `npm init` writes this "main" into packages that have no code.
  const plain = ['main', 'module', ...(json.typesVersions ? [] : ['types', 'typings'])].filter(
    (field) => textIn(json[field]) && !(field === 'main' && json.main === 'index.js' && (json.exports ?? json.bin)),
  );
  const lacking = (field: string, targets: string[], isThere: (target: string) => boolean) =>
    targets.filter((target) => !isThere(target)).map((target): [string, string] => [field, target]);
  return [
    ...lacking('exports', targetsIn(json.exports), isExported),
    // Only the package's own build imports its types.
    ...lacking('imports', targetsIn(json.imports), (target) => target.endsWith('.ts') || isExported(target)),
    ...plain.flatMap((field) => lacking(field, [json[field] as string], isFound)),
    ...lacking('bin', bins, (target) => entries.has(posix.normalize(target))),
  ];
}
