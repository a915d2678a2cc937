import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { type TreeNode, dottedName, keyName, startOf, stringIn } from '../nodes';
import { walk } from '../walk';
import { type Outlining, boundAs, boundOf } from './describe';
import { type DeclarationBlock, type Bound, emptyBlock } from './model';

function readImport({ source, specifiers }: TSESTree.ImportDeclaration, block: DeclarationBlock, line: number): void {
  for (const each of specifiers) {
    const name =
      each.type === 'ImportSpecifier'
        ? keyName(each.imported)!
        : each.type === 'ImportDefaultSpecifier'
          ? 'default'
          : '*';
    addTo(block.locals, each.local.name, { line, from: source.value, name });
  }
}

function namesInPattern(pattern: TreeNode): string[] {
  const names: string[] = [];
  walk(pattern, true, (node, parent, isTarget) => {
    const isOther =
      (parent.type === 'Property' && parent.value !== node) ||
      (parent.type === 'AssignmentPattern' && parent.left !== node);
    if (isTarget && !isOther && node.type === 'Identifier') names.push(node.name);
    return isTarget && !isOther;
  });
  return names.toReversed();
}

/** `namespace a.b {}` is a namespace that holds another. */
function declareNamespace(
  node: TSESTree.TSModuleDeclaration,
  block: DeclarationBlock,
  file: Outlining,
  deprecated: boolean,
) {
  let body = readBlock(node.body?.body ?? [], file, true);
  const module = node.kind === 'global' ? 'global' : stringIn(node.id);
  if (module !== undefined) {
    file.ambient.push([module, body]);
    return [];
  }
  const [name = '', ...inner] = dottedName(node.id)?.split('.') ?? [];
  const bound = (): Bound => ({
    ...boundAs({ kind: 'module', line: 0, deprecated: deprecated || undefined }, file.lineAt(startOf(node))),
    body,
  });
  for (const part of inner.toReversed()) {
    const held = new Map([[part, [bound()]]]);
    body = { ...emptyBlock(), locals: held, exports: held };
  }
  addTo(block.locals, name, bound());
  return [name];
}

/** Adds what a statement declares to the block's locals, and returns the names. */
function declare(node: TreeNode, block: DeclarationBlock, file: Outlining, deprecated: boolean): string[] {
  if (node.type === 'VariableDeclaration')
    return node.declarations.flatMap((each) => declare(each, block, file, deprecated));
  if (node.type === 'TSModuleDeclaration') return declareNamespace(node, block, file, deprecated);
  if (!('id' in node) || !node.id) return [];
  if (node.id.type === 'Identifier') {
    const value = node.type === 'TSImportEqualsDeclaration' ? node.moduleReference : node;
    addTo(block.locals, node.id.name, boundOf(value, file, deprecated));
    return [node.id.name];
  }
  const names = namesInPattern(node.id);
  for (const name of names)
    addTo(block.locals, name, boundAs({ kind: 'unknown', line: 0 }, file.lineAt(startOf(node))));
  return names;
}

/** Returns true for an export that lists or assigns, which stops a declaration file from exporting everything. */
function readExport(node: TreeNode, block: DeclarationBlock, file: Outlining): boolean {
  const line = file.lineAt(startOf(node));
  const declared = 'declaration' in node ? node.declaration : null;
  const isDeclaration = declared && /Declaration$|^TSDeclareFunction$/.test(declared.type);
  const names = isDeclaration ? declare(declared, block, file, file.deprecated.has(startOf(node))) : [];
  const isDefault = node.type === 'ExportDefaultDeclaration';
  for (const name of names) block.exports.set(isDefault ? 'default' : name, [{ line, alias: name }]);
  if (names.length > 0 || node.type === 'TSNamespaceExportDeclaration' || (declared && !isDefault)) return false;

  if (isDefault) addTo(block.exports, 'default', boundOf(node.declaration, file));
  else if (node.type === 'TSExportAssignment') block.assigned = boundOf(node.expression, file);
  else if (node.type === 'ExportAllDeclaration') {
    if (node.exported) addTo(block.exports, keyName(node.exported)!, { line, from: node.source.value, name: '*' });
    else block.stars.push(node.source.value);
  } else if (node.type === 'ExportNamedDeclaration') {
    for (const each of node.specifiers) {
      const [name, at] = [each.local ? keyName(each.local)! : '*', file.lineAt(startOf(each))];
      const bound = node.source ? { line: at, from: node.source.value, name } : { line: at, alias: name };
      addTo(block.exports, keyName(each.exported)!, bound);
    }
  }
  return true;
}

/** The declarations and exports of a file or a namespace. In an `ambient` one, `export` may be left out. */
export function readBlock(statements: TreeNode[], file: Outlining, ambient: boolean): DeclarationBlock {
  const block = emptyBlock();
  const unexported: string[] = [];
  let explicit = false;
  for (const node of statements) {
    const isExport = node.type.includes('Export');
    const isImport = node.type === 'ImportDeclaration' || node.type === 'TSImportEqualsDeclaration';
    block.isModule ||= isExport || (isImport && !('moduleReference' in node && dottedName(node.moduleReference)));
    if (isExport) explicit = readExport(node, block, file) || explicit;
    else if (node.type === 'ImportDeclaration') readImport(node, block, file.lineAt(startOf(node)));
    else
      for (const name of declare(node, block, file, file.deprecated.has(startOf(node))))
        if (!isImport) unexported.push(name);
  }
  for (const name of ambient && !explicit ? unexported : [])
    if (!block.exports.has(name)) block.exports.set(name, [{ line: block.locals.get(name)![0]!.line, alias: name }]);
  for (const [name, all] of file.typed ? block.locals : []) file.typeNames.push([name, all]);
  return block;
}
