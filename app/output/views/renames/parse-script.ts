import { type ESTree, parse } from 'meriyah';
import type { TreeNode } from '../../../languages/javascript/nodes';
import { walk } from '../../../languages/javascript/walk';
import { TareError } from '../../../model/errors';

export type SourceType = 'script' | 'module' | 'commonjs';

/** A syntax tree, with what its scopes do not tell. Names are given by the offset at which they start. */
export interface ParsedScript {
  tree: ESTree.Program;
  sourceType: SourceType;
  /** What a shorthand leaves out: `a:` before the name in `{a}`, and ` as a` after it in `export{a}`. */
  shorthands: Map<number, [before: string, after: string]>;
  /** The `eval` of each call that can see local names. */
  directEvals: Set<number>;
}

/** Resolving a name takes a step for each scope around it. */
const MAX_SCOPE_DEPTH = 200;
const OPENS_SCOPE = /Function|Class(?:Declaration|Expression)|Block|^For|^Catch|^SwitchStatement|^With/;

function parseAs(text: string, sourceType: SourceType) {
  const onComment = (type: string) => {
    if (type.startsWith('HTML')) throw new SyntaxError('a script and a module would read its HTML comment differently');
  };
  return { tree: parse(text, { sourceType, ranges: true, webcompat: true, onComment }), sourceType };
}

/** A .js file is taken for a script where it can be one, since the top-level names of a script are global. */
function parseByName(path: string, text: string) {
  if (/\.mjs$/i.test(path)) return parseAs(text, 'module');
  if (/\.cjs$/i.test(path)) return parseAs(text, 'commonjs');
  try {
    return parseAs(text, 'script');
  } catch (error) {
    if (!/\b(?:import|export|await)\b/.test(text) || text.includes('<!--')) throw error;
    return parseAs(text, 'module');
  }
}

function noteNode(node: ESTree.Node, { shorthands, directEvals }: ParsedScript): void {
  if (node.type === 'Property' && node.shorthand && node.key.type === 'Identifier')
    shorthands.set(node.key.start!, [`${node.key.name}:`, '']);
  else if (node.type === 'ImportSpecifier' && node.imported.start === node.local.start)
    shorthands.set(node.local.start!, [`${node.local.name} as `, '']);
  else if (
    node.type === 'ExportSpecifier' &&
    node.local.type === 'Identifier' &&
    node.exported.start === node.local.start
  )
    shorthands.set(node.local.start!, ['', ` as ${node.local.name}`]);
  else if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'eval')
    directEvals.add(node.callee.start!);
}

export function parseScript(path: string, text: string): ParsedScript {
  const script: ParsedScript = { ...parseByName(path, text), shorthands: new Map(), directEvals: new Set() };
  walk(script.tree as unknown as TreeNode, 0, (node, _, outerDepth) => {
    const depth = outerDepth + Number(OPENS_SCOPE.test(node.type));
    if (depth > MAX_SCOPE_DEPTH) throw new TareError(`its scopes are nested more than ${MAX_SCOPE_DEPTH} deep`);
    noteNode(node as unknown as ESTree.Node, script);
    return depth;
  });
  return script;
}
