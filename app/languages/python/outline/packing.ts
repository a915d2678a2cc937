// A function, and a class's namespace, as one short text, which is quick to send and to compare.
import type { Binding, Meaning, Namespace, Overloads, WrittenParameter } from './model';

/** The names of the fields would be most of the text. */
type PackedOverload = [line: number, decorators: string[], parameters: WrittenParameter[], returns: string | null];
type PackedFunction = [isMethod: number, deprecated: number, overloads: PackedOverload[]];

/** `isMethod` only makes its text differ from a plain function's. */
export function packFunction({ overloads, deprecated }: Overloads, isMethod: boolean): string {
  const packed = overloads.map((each): PackedOverload => [each.line, each.decorators, each.parameters, each.returns]);
  return JSON.stringify([Number(isMethod), Number(deprecated), packed] satisfies PackedFunction);
}

export function unpackFunction(text: string): Overloads {
  const [, deprecated, packed] = JSON.parse(text) as PackedFunction;
  const overloads = packed.map(([line, decorators, parameters, returns]) => ({
    line,
    decorators,
    parameters,
    returns,
  }));
  return { overloads, deprecated: deprecated === 1 };
}

/** Each method is on a line of its own after these, so that its text need not be escaped again. */
type PackedMember = [name: string, line: number, incidental: number, meaning: Meaning | 0];
type Packed = [PackedMember[], Namespace['stars'], Namespace['all'], Namespace['makes'], heading: unknown];

/** `heading` only makes the texts of two classes differ where it does. */
export function packNamespace({ bindings, stars, all, makes }: Namespace, heading: unknown): string {
  const lines = [''];
  const members = bindings.map(([name, { line, incidental, meaning }]): PackedMember => {
    if (meaning.kind === 'function') lines.push(meaning.packed);
    return [name, line, Number(incidental), meaning.kind === 'function' ? 0 : meaning];
  });
  lines[0] = JSON.stringify([members, stars, all, makes, heading] satisfies Packed);
  return lines.join('\n');
}

export function unpackNamespace(text: string): Namespace {
  const lines = text.split('\n');
  const [members, stars, all, makes] = JSON.parse(lines[0]!) as Packed;
  let next = 1;
  const bindings = members.map(([name, line, incidental, meaning]): [string, Binding] => [
    name,
    { line, incidental: incidental === 1, meaning: meaning || { kind: 'function', packed: lines[next++]! } },
  ]);
  return { bindings, stars, all, makes };
}
