// Tare's own sentence for an error of go/types. It names only what a package declares.
import type { Sides } from '../../model/report';
import type { Name, Problem } from './program';

/** One declaration of a package, as the code at an error has it on each side. */
export type Declared = Sides<Name | undefined>;

export const LOST_NAME = /^(?:Undeclared(?:Imported)?Name|MissingFieldOrMethod|MissingLitField|UnexportedName)$/;

export function causeOf({ Code, Message }: Problem, subject: Declared | undefined): string {
  const name = subject && (subject.old ?? subject.new)!;
  if (!name) return 'The types no longer fit';
  const symbol = name.Name;
  if (Code === 'Deprecated') return `${symbol} is deprecated`;
  if (LOST_NAME.test(Code) && name.Role === 'at' && !subject.new) return `${symbol} is gone`;
  if (Code === 'WrongArgCount' && name.Role === 'callee')
    return `${symbol} takes ${Message.startsWith('not enough') ? 'more' : 'fewer'} arguments`;
  if (/^Wrong(?:Assign|Result)Count$|^TooManyValues$/.test(Code)) return `${symbol} returns another number of values`;
  if (Code === 'InvalidIfaceAssign' && /^type \S+ interface/.test(name.Text))
    return `The interface ${symbol} asks for other methods`;
  return name.Text.startsWith('func') ? `The signature of ${symbol} changed` : `The type of ${symbol} changed`;
}
