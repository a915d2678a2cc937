import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { WHOLE_MODULE } from '../../usage';
import { type Export, exportsOf } from '../exports';
import { type TreeNode, dottedName, startOf, stringIn, declaredBy, endOf, importedName } from '../nodes';
import { type Outlining, addProperties, assignedValue, boundAs, boundOf } from './describe';
import { type DeclarationBlock, type Bound, emptyBlock } from './model';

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
  const names = declaredBy(node);
  for (const name of names)
    addTo(block.locals, name, boundAs({ kind: 'unknown', line: 0 }, file.lineAt(startOf(node))));
  return names;
}

/** `holders` has the variable that each value is also given to, as in `var app = module.exports = {}`. */
function addExport(each: Export, block: DeclarationBlock, file: Outlining, holders?: Map<TreeNode, string>): void {
  const line = file.lineAt(startOf(each.place));
  if ('stars' in each) {
    const bounds = each.stars.map((star) => block.locals.get(dottedName(star) ?? '')?.[0] ?? boundOf(star, file));
    const module = bounds.find((bound) => 'from' in bound);
    if (module?.name === '*') block.stars.push(module.from);
    else block.open = true;
  } else if ('module' in each) {
    if (each.name === undefined) block.stars.push(each.module);
    else addTo(block.exports, each.name, { line, from: each.module, name: each.imported ?? '*' });
  } else if ('local' in each) {
    if (each.place.type !== 'ExportSpecifier') block.exports.delete(each.name);
    addTo(block.exports, each.name, { line, alias: each.local });
  } else if (each.name === WHOLE_MODULE) {
    const value = assignedValue(each.value);
    const holder = holders?.get(value);
    if (holders && !holder && value.type === 'ObjectExpression') addProperties(value, block, file);
    else if (!(value.type === 'CallExpression' && dottedName(value.callee)?.endsWith('toCommonJS')))
      block.assigned = holder ? { line, alias: holder } : boundOf(value, file);
  } else if (each.name !== '__esModule') {
    const isAssigned = each.place.type === 'AssignmentExpression';
    const bound = boundOf(each.value, file, isAssigned && file.deprecated.has(startOf(each.place)));
    // A compiler first sets every export to undefined, so the last assignment is the one that tells.
    if (holders) block.exports.delete(each.name);
    addTo(block.exports, each.name, isAssigned ? { ...bound, line } : bound);
  }
}

/** Returns true for an export that lists or assigns, which stops a declaration file from exporting everything. */
function readExport(node: TreeNode, block: DeclarationBlock, file: Outlining): boolean {
  const declared = 'declaration' in node ? node.declaration : null;
  const isDeclaration = declared && /Declaration$|^TSDeclareFunction$/.test(declared.type);
  const names = isDeclaration ? declare(declared, block, file, file.deprecated.has(startOf(node))) : [];
  for (const each of exportsOf(node, file.text))
    if (!('local' in each && declared && names.length === 0)) addExport(each, block, file);
  return !(
    names.length > 0 ||
    node.type === 'TSNamespaceExportDeclaration' ||
    (declared && node.type !== 'ExportDefaultDeclaration')
  );
}

/** Ways to export that name no name. */
const DYNAMIC =
  /\bexports\[[^"']|Object\.(?:assign|defineProperties)\(\s*(?:module\.)?exports\b|defineProperty\(\s*exports,\s*[^"'\s]/;

/** Adds what a script exports the CommonJS way. */
export function readCommonJs(
  outermost: TreeNode[],
  statements: TreeNode[],
  block: DeclarationBlock,
  file: Outlining,
): void {
  if (block.isModule || !file.text.includes('exports')) return;
  const holders = new Map<TreeNode, string>();
  for (const { id, init } of statements.flatMap((each) =>
    each.type === 'VariableDeclaration' ? each.declarations : [],
  ))
    if (id.type === 'Identifier' && init?.type === 'AssignmentExpression') holders.set(assignedValue(init), id.name);
  let from = 0;
  for (const each of outermost
    .toSorted((a, b) => startOf(a) - startOf(b))
    .flatMap((node) => exportsOf(node, file.text))) {
    addExport(each, block, file, holders);
    if (!('stars' in each)) continue;
    block.open ||= DYNAMIC.test(file.text.slice(from, startOf(each.place)));
    from = endOf(each.place);
  }
  block.open ||= DYNAMIC.test(file.text.slice(from));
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
    else if (node.type === 'ImportDeclaration')
      for (const each of node.specifiers)
        addTo(block.locals, each.local.name, {
          line: file.lineAt(startOf(node)),
          from: node.source.value,
          name: importedName(each) ?? '*',
        });
    else
      for (const name of declare(node, block, file, file.deprecated.has(startOf(node))))
        if (!isImport) unexported.push(name);
  }
  for (const name of ambient && !explicit ? unexported : [])
    if (!block.exports.has(name)) block.exports.set(name, [{ line: block.locals.get(name)![0]!.line, alias: name }]);
  for (const [name, all] of file.typed ? block.locals : []) file.typeNames.push([name, all]);
  return block;
}
