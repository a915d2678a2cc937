// The TypeScript compiler as a writer and a judge of clients.
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { installed } from './installed';

const ts = createRequire(join(installed('npm', ['typescript@5.9.2']), 'index.js'))('typescript');

const OPTIONS = {
  module: ts.ModuleKind.Preserve,
  target: ts.ScriptTarget.ES2022,
  allowJs: true,
  checkJs: true,
  noEmit: true,
  types: [],
};

const isPublic = ({ name, valueDeclaration }) =>
  /^[a-z$][\w$]*$/i.test(name) &&
  !(
    valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier
  );

/** With the required arguments, and with all. */
function argumentsFor(signatures) {
  const counts = signatures.flatMap((each) => [each.minArgumentCount, each.parameters.length]);
  return [...new Set(counts)].map((count) => `(${Array(count).fill('a').join(', ')})`);
}

/** One line for each use of what `entry` imports. In each, `U` stands for a name of that line's own. */
export function typedUses(entry, name) {
  const program = ts.createProgram([entry], OPTIONS);
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(entry).statements[0].moduleSpecifier);
  if (!module || !module.declarations[0].getSourceFile().isDeclarationFile) return [];
  return checker
    .getExportsOfModule(module)
    .filter(isPublic)
    .flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const start = `import { ${exported.name} as U } from '${name}';`;
      const uses = [];
      if (symbol.flags & ts.SymbolFlags.Value) {
        const type = checker.getTypeOfSymbol(symbol);
        const calls = argumentsFor(type.getCallSignatures()).map((list) => `U${list}`);
        const news = argumentsFor(type.getConstructSignatures()).map((list) => `new U${list}`);
        uses.push('void U', ...calls, ...news);
      }
      if (symbol.flags & ts.SymbolFlags.Type) {
        const { length } = symbol.declarations.find((each) => each.typeParameters)?.typeParameters ?? [];
        const holder = `(v: U${length > 0 ? `<${Array(length).fill('any').join(', ')}>` : ''}) => v`;
        const isOwn = (member) => isPublic(member) && symbol.members?.has(member.escapedName);
        const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).filter(isOwn);
        uses.push(holder);
        for (const member of members) {
          const calls = argumentsFor(checker.getTypeOfSymbol(member).getCallSignatures());
          uses.push(...['', ...calls].map((list) => `${holder}.${member.name}${list}`));
        }
      }
      return uses.map((use) => `${start} ${use};`);
    });
}

/** The lines that tsc rejects, as `path:line`. */
export function tscRejections(folder, paths) {
  const program = ts.createProgram(
    paths.map((path) => join(folder, path)),
    OPTIONS,
  );
  return paths.flatMap((path) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(join(folder, path)))
      .map(
        ({ file, start }) => `${relative(folder, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`,
      ),
  );
}

/** The lines of each statement, the names that it imports and those that it reads. */
export function scriptStatements(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const lineAt = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  const statements = [];
  function visit(node, around) {
    let statement = around;
    if ((ts.isStatement(node) && !ts.isBlock(node)) || ts.isClassElement(node) || ts.isTypeElement(node)) {
      const isImport =
        ts.isImportDeclaration(node) || (ts.isVariableStatement(node) && /require\(/.test(node.getText()));
      const from = lineAt(ts.isImportDeclaration(node) ? node.end : node.getStart());
      statement = { first: lineAt(node.getStart()), last: lineAt(node.end), from, binds: [], reads: [], isImport };
      statements.push(statement);
    }
    if (ts.isIdentifier(node) && statement) {
      if (statement.isImport && node.parent.name === node) statement.binds.push([node.text, lineAt(node.getStart())]);
      else statement.reads.push(node.text);
    }
    ts.forEachChild(node, (child) => visit(child, statement));
  }
  visit(file);
  return statements;
}
