// What runs unasked in Ruby: the top level, and the bodies of classes and modules.
import { NEVER, type SketchRules, argumentsOf, extentOfNode, fieldText, sketcher } from '../calls/sketch';
import { capabilityOf } from '../calls/table';
import type { SyntaxNode } from '../tree-sitter';
import { RUBY_CAPABILITIES } from './capabilities';

/** These run their block at once, or soon. Any other may only keep it. */
const RUNS_BLOCK =
  /^(?:each\w*|map|times|loop|tap|then|new|start|open|fork|chdir|at_exit|silence\w*|timeout|class_eval)$/;
const MAIN_GUARD = /^(?:__FILE__ ?== ?\$(?:0|PROGRAM_NAME)|\$(?:0|PROGRAM_NAME) ?== ?__FILE__)$/;
/** What a bare `open` does, by how its argument starts. */
const OPENERS: [RegExp, string][] = [
  [/^["']http/, 'URI.open'],
  [/^["']\|/, 'IO.popen'],
];

function rulesFor(text: string): SketchRules {
  const named = (node: SyntaxNode) => ({ runs: 'by-name', name: fieldText(text, node, 'name') }) as const;
  const block = (node: SyntaxNode) => (RUNS_BLOCK.test(fieldText(text, node.parent!, 'method')) ? null : NEVER);
  const guarded = (node: SyntaxNode) => (MAIN_GUARD.test(fieldText(text, node, 'condition')) ? NEVER : null);
  const standsAlone = ({ startIndex, endIndex }: SyntaxNode) =>
    /(?:^|\n) *$/.test(text.slice(Math.max(0, startIndex - 60), startIndex)) &&
    /^(?:\r?\n|$| (?:if|unless|rescue) )/.test(text.slice(endIndex, endIndex + 9));
  return {
    bodies: { method: named, singleton_method: named, block, do_block: block, if: guarded, if_modifier: guarded },
    bindings: { assignment: ['left', 'right'], operator_assignment: ['left', 'right'] },
    calls: {
      call(node) {
        const receiver = fieldText(text, node, 'receiver').replace(/^::/, '');
        const values = argumentsOf(node, /^(?:lambda|block_argument)$/);
        let method = fieldText(text, node, 'method');
        // `send(:eval, code)` is `eval(code)`.
        const sent = /send_{0,2}$/.test(method) && values[0] && text.slice(values[0].start, values[0].start + 40);
        const target = sent && /^[:"'](\w+)/.exec(sent)?.[1];
        if (target && values.shift()) method = target;
        const isBare = /^(?:Kernel|self|Object)?$/.test(receiver);
        const opened = isBare && method === 'open' && values[0] && text.slice(values[0].start, values[0].start + 5);
        const opener = opened && OPENERS.find(([pattern]) => pattern.test(opened))?.[1];
        const name = opener || (isBare ? method : `${receiver}.${method}`);
        return {
          callee: isBare || (/^[A-Z]/.test(receiver) && !capabilityOf(name, RUBY_CAPABILITIES)) ? method : null,
          names: () => [name, `.${method}`],
          values,
        };
      },
      subshell: (node) => ({ callee: null, names: () => ['backticks'], values: [extentOfNode(node)] }),
      // A call needs no brackets.
      identifier: (node) => (standsAlone(node) ? { callee: node.text, names: () => [], values: [] } : null),
    },
  };
}

export const rubySketches = sketcher(RUBY_CAPABILITIES, rulesFor);
