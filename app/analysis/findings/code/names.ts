import { childrenOf, field, unquoted } from '../../api/read-source';
import type { SyntaxNode } from '../../../syntax/parser';

const MAX_DEPTH = 12;
const GLOBAL_OBJECT = /^(?:globalThis|window|global|self|builtins|__builtins__)\./;
const LOADERS =
  /^(?:_*require|import|__import__|importlib\.import_module|process\.getBuiltinModule|(?:process\.mainModule|module)\.require)$/;
const INTEROP = /(?:toESM|importStar|importDefault|interop\w+|promisify)$/;

/** Resolves the names in one file to where they come from: `cp.exec` to `child_process.exec`. */
export class Names {
  /** For each local name: the full name that an import gave it, or the expression assigned to it. */
  private readonly bound = new Map<string, { prefix: string } | { value: SyntaxNode; member: string }>();
  private readonly starred: string[] = [];
  /** Declared in the file, and so not the built-in of that name. */
  private readonly own = new Set<string>();

  constructor(root: SyntaxNode) {
    const types = [
      'import_statement',
      'import_from_statement',
      'variable_declarator',
      'assignment',
      'function_declaration',
      'function_definition',
    ];
    for (const node of root.descendantsOfType(types) as SyntaxNode[]) {
      if (node.type.startsWith('import')) this.readImport(node);
      else if (!node.type.startsWith('function'))
        this.readAssignment(field(node, 'name') ?? field(node, 'left')!, field(node, 'value') ?? field(node, 'right'));
      else if (node.parent?.parent?.type !== 'class_definition') this.own.add(field(node, 'name')!.text);
    }
  }

  /** The expression last assigned to a name. */
  valueOf(name: string): SyntaxNode | undefined {
    const binding = this.bound.get(name);
    return binding && 'value' in binding ? binding.value : undefined;
  }

  /** Every full name that an expression may stand for. */
  candidates(node: SyntaxNode | null): string[] {
    const name = this.resolve(node, 0)
      ?.replace(GLOBAL_OBJECT, '')
      .replace(/\.default\b|\.(?:call|apply)$/g, '');
    return name === undefined ? [] : [name, ...this.starred.map((module) => `${module}.${name}`)];
  }

  private readImport(node: SyntaxNode): void {
    const source = field(node, 'source');
    const module = source ? unquoted(source).replace(/^node:/, '') : field(node, 'module_name')?.text;
    if (node.lastNamedChild?.type === 'wildcard_import') this.starred.push(module!);
    for (const each of (source
      ? node.descendantsOfType('identifier')
      : node.childrenForFieldName('name')) as SyntaxNode[]) {
      const holder = source ? each.parent! : each;
      const name = source && holder.type !== 'import_specifier' ? null : (field(holder, 'name') ?? holder).text;
      const local = field(holder, 'alias')?.text ?? name ?? each.text;
      this.bound.set(local, { prefix: [module, name].filter(Boolean).join('.') });
    }
  }

  private readAssignment(target: SyntaxNode, value: SyntaxNode | null): void {
    if (!value) return;
    if (target.type === 'identifier') this.bound.set(target.text, { value, member: '' });
    for (const each of target.type === 'object_pattern' ? childrenOf(target) : []) {
      this.bound.set((field(each, 'value') ?? each).text, { value, member: `.${(field(each, 'key') ?? each).text}` });
    }
  }

  private resolve(node: SyntaxNode | null | undefined, depth: number): string | undefined {
    if (!node || depth > MAX_DEPTH) return undefined;
    const inner = (child: SyntaxNode | null | undefined, suffix = '') => this.resolve(child, depth + 1)?.concat(suffix);
    switch (node.type) {
      case 'import':
      case 'identifier': {
        const binding = this.bound.get(node.text);
        if (!binding || node.text === 'require') return this.own.has(node.text) ? undefined : node.text;
        return 'prefix' in binding ? binding.prefix : inner(binding.value, binding.member);
      }
      case 'member_expression':
      case 'attribute':
        return inner(field(node, 'object'), `.${(field(node, 'property') ?? field(node, 'attribute'))!.text}`);
      case 'subscript_expression':
        return field(node, 'index')?.type === 'string'
          ? inner(field(node, 'object'), `.${unquoted(field(node, 'index'))}`)
          : undefined;
      case 'parenthesized_expression':
      case 'sequence_expression':
      case 'await_expression':
        return inner(node.lastNamedChild);
      case 'call':
      case 'call_expression': {
        const callee = field(node, 'function');
        const [first, second] = childrenOf(field(node, 'arguments'));
        const name = inner(callee) ?? '';
        if (LOADERS.test(name)) return first?.type === 'string' ? unquoted(first).replace(/^node:/, '') : undefined;
        if (name === 'getattr' && second?.type === 'string') return inner(first, `.${unquoted(second)}`);
        return INTEROP.test(callee!.text.slice(-40)) ? inner(first) : undefined;
      }
      default:
        return undefined;
    }
  }
}
