// Turns functions as they were written into the declarations that are compared.
import { type Declaration, type Parameter, type Spot, declaration } from '../../surface';
import { type WrittenFunction, unpackFunction } from '../outline/model';

/** Decorators that are known to leave the parameters as they are. */
const TRANSPARENT =
  /^@(?:[\w.]+\.)?(?:staticmethod|classmethod|abstractmethod|overload|override|final|deprecated|contextmanager|asynccontextmanager|lru_cache|cache|no_type_check)\b/;
const PROPERTY = /^@[\w.]*(?:[pP]roperty|\.setter|\.deleter)\b/;

/** An annotation or a default without what does not change it: comments, layout, quotes, the prefix of `typing`. */
export function expressionText(written: string | null, isType = false): string | null {
  if (written === null) return null;
  const text = written
    .replace(/("[^"\n]*"|'[^'\n]*')|#.*/g, (_, quoted?: string) => (quoted ? `"${quoted.slice(1, -1)}"` : ''))
    .replace(/\s+/g, ' ')
    .replace(/(?<=[[({]) |,? ?(?=[\])}])/g, '');
  if (!isType) return text;
  return (text.includes('Literal') ? text : text.replaceAll('"', ''))
    .replace(/\b(?:t|typing|typing_extensions|cabc|collections\.abc)\./g, '')
    .replace(/\b(?:List|Dict|Tuple|Set|FrozenSet|Type)\b/g, (name) => name.toLowerCase());
}

function parametersOf(written: WrittenFunction, firstLine: number): Parameter[] {
  const parameters: Parameter[] = [];
  let passed: Parameter['passed'] = 'either-way';
  for (const [name, line, annotation, value] of written.parameters) {
    if (name === '/') for (const earlier of parameters) earlier.passed = 'by-position';
    else if (name !== '*') {
      const own = name.startsWith('**')
        ? 'named-rest'
        : name.startsWith('*')
          ? 'rest'
          : /^__.*[^_]$/.test(name)
            ? 'by-position'
            : passed;
      parameters.push({
        name,
        line: firstLine + line,
        passed: own,
        optional: value !== null,
        type: expressionText(annotation, true),
        default: expressionText(value),
      });
    }
    if (name.startsWith('*')) passed = 'by-name';
  }
  return parameters;
}

export const isProperty = ({ decorators }: WrittenFunction): boolean => decorators.some((each) => PROPERTY.test(each));

export function functionOf(packed: string, spot: Spot, inClass: boolean): Declaration {
  const { overloads, deprecated } = unpackFunction(packed);
  const first = overloads[0]!;
  if (isProperty(first)) return declaration('value', spot, { deprecated, type: expressionText(first.returns, true) });
  const signatures = overloads.map((written) => {
    const line = spot.line + written.line;
    const parameters = parametersOf(written, line);
    if (inClass && !written.decorators.includes('@staticmethod') && parameters[0]?.passed !== 'rest')
      parameters.shift();
    const wrapped = written.decorators.some((decorator) => !TRANSPARENT.test(decorator));
    return { line, parameters, returns: expressionText(written.returns, true), wrapped };
  });
  const isAbstract = first.decorators.some((decorator) => decorator.endsWith('abstractmethod'));
  const burden = { reason: 'a new abstract method, which every subclass must have', grade: 'breaks' } as const;
  return declaration('function', spot, { deprecated, signatures, ...(isAbstract && { burden }) });
}
