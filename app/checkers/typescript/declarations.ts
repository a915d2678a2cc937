// The declarations in packages that an error rests on, the nearest to it first.
import {
  type Expression,
  type Node,
  SyntaxKind,
  getTouchingPropertyName,
  isCallLikeExpression,
  isExpression,
  isIdentifier,
  isJsxAttribute,
  isPropertyAssignment,
  isSourceFile,
  isStatement,
  isStringLiteral,
} from 'typescript-7/ast';
import {
  type Diagnostic,
  type NodeHandle,
  type Program,
  type Symbol,
  SymbolFlags,
  type Type,
  isIntersectionType,
  isTypeReference,
  isUnionType,
} from 'typescript-7/async';
import type { Package } from '../checker';
import type { VirtualInstall } from './virtual-install';

export interface Declared {
  pkg: Package;
  path: string;
  /** Null for a declaration without a name, such as a signature. */
  symbol: Symbol | null;
  handle: NodeHandle | null;
  /** The name by which the package offers it, where that is not its own. */
  alias?: string | undefined;
  /** The error stands on this very name, or in a call of it. */
  relation: 'named' | 'called' | 'near';
}

const MAX_NAMES = 16;
const MAX_TYPES = 8;

/** The callee of a call, the tag of an element, or the module of an import. */
function subjectOf(node: Node): Node | undefined {
  const { expression, tagName, tag, moduleSpecifier } = node as Partial<Record<string, Node>> & Node;
  const subject = isCallLikeExpression(node) ? (expression ?? tagName ?? tag) : moduleSpecifier;
  return subject?.kind === SyntaxKind.PropertyAccessExpression ? (subject as Node & { name: Node }).name : subject;
}

function namesIn(node: Node, names: Node[]): void {
  if (isIdentifier(node)) names.push(node);
  node.forEachChild((child) => (names.length < MAX_NAMES ? void namesIn(child, names) : true));
}

export async function declarationsAt(
  program: Program,
  install: VirtualInstall,
  path: string,
  { pos, relatedInformation = [] }: Pick<Diagnostic, 'pos' | 'relatedInformation'>,
): Promise<Declared[]> {
  const { checker } = program.getProject();
  const file = await program.getSourceFile(install.pathOf(path));
  const found: Declared[] = [];
  const add = (whole: string, rest: Omit<Declared, 'pkg' | 'path'>) => {
    const place = install.placeOf(whole);
    if (place) found.push({ ...place, ...rest });
  };
  async function addSymbol(given: Symbol | undefined, relation: Declared['relation']): Promise<void> {
    const symbol = given && given.flags & SymbolFlags.Alias ? await checker.getAliasedSymbol(given) : given;
    const alias = given?.declarations.some(({ path: own }) => install.placeOf(own)) ? given.name : undefined;
    for (const handle of symbol?.declarations ?? []) add(handle.path, { symbol: symbol!, handle, relation, alias });
  }
  async function addType(type: Type | undefined, depth = 2): Promise<void> {
    if (!type) return;
    for (const symbol of [await type.getAliasSymbol(), await type.getSymbol()]) await addSymbol(symbol, 'near');
    if (depth === 0) return;
    const isCompound = isUnionType(type) || isIntersectionType(type);
    const parts = isCompound
      ? await type.getTypes()
      : isTypeReference(type)
        ? await checker.getTypeArguments(type)
        : [];
    for (const part of parts.slice(0, MAX_TYPES)) await addType(part, depth - 1);
  }
  if (!file) return [];

  const token = getTouchingPropertyName(file, pos);
  if (isIdentifier(token) || isStringLiteral(token)) await addSymbol(await checker.getSymbolAtLocation(token), 'named');
  if (isIdentifier(token) && (isPropertyAssignment(token.parent) || isJsxAttribute(token.parent))) {
    const wanted = await checker.getContextualType(token.parent.parent as Expression);
    for (const type of wanted && isUnionType(wanted) ? await wanted.getTypes() : wanted ? [wanted] : [])
      await addSymbol(await checker.getPropertyOfType(type, token.text), 'named');
  }
  const around: Node[] = [];
  for (let node = token; !isSourceFile(node) && around.push(node) && !isStatement(node);) node = node.parent;
  for (const node of around) {
    const subject = subjectOf(node);
    if (subject)
      await addSymbol(await checker.getSymbolAtLocation(subject), isCallLikeExpression(node) ? 'called' : 'near');
    if (isExpression(node)) await addType(await checker.getContextualType(node));
    if (isExpression(node)) await addType(await checker.getTypeAtLocation(node));
  }
  for (const { fileName = '' } of relatedInformation) add(fileName, { symbol: null, handle: null, relation: 'near' });
  const names: Node[] = [];
  for (const node of around.slice(1)) namesIn(node, names);
  for (const name of new Set(names)) {
    await addSymbol(await checker.getSymbolAtLocation(name), 'near');
    await addType(await checker.getTypeAtLocation(name), 1);
  }
  return found;
}
