import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field } from '../read-source';
import { type Declaration, type Parameter, type Spot, declaration } from '../surface';

/** Decorators that are known to leave the parameters as they are. */
const TRANSPARENT =
  /^@(?:[\w.]+\.)?(?:staticmethod|classmethod|abstractmethod|overload|override|final|deprecated|contextmanager|asynccontextmanager|lru_cache|cache|no_type_check)\b/;
const PROPERTY = /^@[\w.]*(?:property|\.setter|\.deleter)\b/;

/** An annotation or a default without what does not change it: comments, layout, quotes, the prefix of `typing`. */
export function expressionText(node: SyntaxNode | null, isType = false): string | null {
  if (!node) return null;
  const text = node.text
    .replace(/("[^"\n]*"|'[^'\n]*')|#.*/g, (_, quoted?: string) => (quoted ? `"${quoted.slice(1, -1)}"` : ''))
    .replace(/\s+/g, ' ')
    .replace(/(?<=[[({]) |,? ?(?=[\])}])/g, '');
  return isType && !text.includes('Literal') ? text.replace(/"|\b(?:t|typing|typing_extensions)\./g, '') : text;
}

function parametersOf(node: SyntaxNode, firstLine: number): Parameter[] {
  const parameters: Parameter[] = [];
  let passed: Parameter['passed'] = 'either-way';
  for (const each of childrenOf(field(node, 'parameters')).filter(({ type }) => type !== 'comment')) {
    const name = (field(each, 'name') ?? (each.type === 'typed_parameter' ? each.firstNamedChild! : each)).text;
    const value = expressionText(field(each, 'value'));
    if (name === '/') for (const earlier of parameters) earlier.passed = 'by-position';
    else if (name !== '*') {
      const own = name.startsWith('**')
        ? 'named-rest'
        : name.startsWith('*')
          ? 'rest'
          : /^__.*[^_]$/.test(name)
            ? 'by-position'
            : passed;
      const type = expressionText(field(each, 'type'), true);
      parameters.push({
        name,
        line: firstLine + each.startPosition.row,
        passed: own,
        optional: value !== null,
        type,
        default: value,
      });
    }
    if (name.startsWith('*')) passed = 'by-name';
  }
  return parameters;
}

export function isDeprecated(node: SyntaxNode, decorators: string[]): boolean {
  if (decorators.some((decorator) => /^@[\w.]*deprecated\b/i.test(decorator))) return true;
  // Only a statement of the body itself counts: a warning within an `if` is about one way to call it.
  return childrenOf(field(node, 'body'))
    .slice(0, 4)
    .some((statement) => {
      const text = statement.type === 'expression_statement' ? statement.text : '';
      if (/^[\w.]*warn\(/.test(text)) return /DeprecationWarning|RemovedIn\w+Warning/.test(text);
      const indent = ' '.repeat(statement.startPosition.column);
      return (
        /^r?["']/.test(text) &&
        text.includes(`\n${indent}.. deprecated::`) &&
        !/^\s*(?:Parameters$|:param )/m.test(text.split('.. deprecated::')[0]!)
      );
    });
}

export function functionOf(
  node: SyntaxNode,
  decorators: string[],
  spot: Spot,
  firstLine: number,
  inClass: boolean,
): Declaration {
  const deprecated = isDeprecated(node, decorators);
  const returns = expressionText(field(node, 'return_type'), true);
  if (decorators.some((decorator) => PROPERTY.test(decorator)))
    return declaration('value', spot, { deprecated, type: returns });
  const parameters = parametersOf(node, firstLine);
  if (inClass && !decorators.includes('@staticmethod') && parameters[0]?.passed !== 'rest') parameters.shift();
  const wrapped = decorators.some((decorator) => !TRANSPARENT.test(decorator));
  return declaration('function', spot, { deprecated, signatures: [{ line: spot.line, parameters, returns, wrapped }] });
}
