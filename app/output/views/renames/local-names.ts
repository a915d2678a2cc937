import { type Scope, type Variable, analyze } from 'eslint-scope';
import { TareError } from '../../../model/errors';
import { type ParsedScript, parseScript } from './parse-script';

/** One place where a variable that may be renamed is declared or used. */
export interface LocalName {
  start: number;
  end: number;
  /** The same number for every mention of one variable. */
  variable: number;
  declares: boolean;
  /** What a shorthand such as `{a}` leaves out around the name. */
  before: string;
  after: string;
}

/** These mean something by themselves, or are parameters of the function that Node wraps a file in. */
const MEANINGFUL = new Set('arguments eval __proto__ exports require module __filename __dirname'.split(' '));

const startOf = (node: { range?: [number, number] }) => node.range![0];

function* outwards(from: Scope | null): Generator<Scope> {
  for (let scope = from; scope; scope = scope.upper) yield scope;
}

/** Outside strict code, a function in a block is also a `var`. A `var` inside `catch` assigns to a caught name. */
function mayJoinOuterVariable({ defs, scope }: Variable): boolean {
  return defs.some(
    ({ type, node }) =>
      (type === 'FunctionName' &&
        node.type === 'FunctionDeclaration' &&
        scope !== scope.variableScope &&
        !scope.isStrict) ||
      (type === 'CatchClause' && isRedeclaredByVar(scope.variableScope.set.get(defs[0]!.name.name), scope)),
  );
}

function isRedeclaredByVar(outer: Variable | undefined, { block }: Scope): boolean {
  if (!outer) return false;
  const [from, to] = block.range!;
  // A long list is not searched: keeping the name is always sound.
  return outer.defs.length > 32 || outer.defs.some(({ name }) => startOf(name) >= from && startOf(name) < to);
}

/** The variables whose names are part of what the program does. */
function fixedVariables(script: ParsedScript, scopes: Scope[], exported: Variable[]): Set<Variable> {
  const fixed = new Set(exported);
  const exposed = new Set<Scope>();
  for (const scope of scopes) {
    const callsEval = scope.references.some(({ identifier }) => script.directEvals.has(startOf(identifier)));
    if (callsEval || scope.type === 'with' || scope.type === 'global')
      for (const outer of outwards(scope)) exposed.add(outer);
    for (const variable of scope.variables) {
      const { name, defs } = variable;
      const isParameter = defs.map(({ type }) => type === 'Parameter');
      if (MEANINGFUL.has(name) || (isParameter.includes(true) && isParameter.includes(false))) fixed.add(variable);
      if (!mayJoinOuterVariable(variable)) continue;
      for (const outer of outwards(scope)) if (outer.set.has(name)) fixed.add(outer.set.get(name)!);
    }
  }
  for (const scope of exposed) for (const variable of scope.variables) fixed.add(variable);
  return fixed;
}

/** Every mention of a variable that could have any other name, in the order of the text. It throws on invalid code. */
export function localNamesOf(path: string, text: string): LocalName[] {
  const script = parseScript(path, text);
  const tree = script.tree as Parameters<typeof analyze>[0];
  const manager = analyze(tree, { ecmaVersion: 2022, sourceType: script.sourceType, ignoreEval: true });
  const { scopes } = manager;
  if (scopes.some(({ references }) => references.some(({ identifier }) => identifier.name === 'await')))
    throw new TareError('a script and a module would read its `await` differently');
  const exported = tree.body.flatMap((node) =>
    node.type === 'ExportNamedDeclaration' && node.declaration
      ? manager.getDeclaredVariables(node.declaration).filter(({ scope }) => scope.type === 'module')
      : [],
  );
  const fixed = fixedVariables(script, scopes, exported);
  // A variable is known by where it is first declared. That joins the two that a class's name makes.
  const fixedAt = new Set([...fixed].flatMap(({ identifiers }) => identifiers.slice(0, 1).map(startOf)));
  const names = new Map<number, LocalName>();
  for (const { identifiers, references } of scopes.flatMap((scope) => scope.variables)) {
    const variable = identifiers[0] && startOf(identifiers[0]);
    if (variable === undefined || fixedAt.has(variable)) continue;
    for (const { range } of [...identifiers, ...references.map(({ identifier }) => identifier)]) {
      const [start, end] = range!;
      const [before, after] = script.shorthands.get(start) ?? ['', ''];
      names.set(start, { start, end, variable, declares: start === variable, before, after });
    }
  }
  return [...names.values()].toSorted((a, b) => a.start - b.start);
}
