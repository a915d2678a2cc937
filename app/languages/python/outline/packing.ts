// A class's namespace as one short text, which is quick to send and to compare.
import type { Binding, Namespace, WrittenFunction, WrittenParameter } from './model';

/** Most members are methods, and the names of their fields would be most of the text. */
type PackedOverload = [line: number, decorators: string[], parameters: WrittenParameter[], returns: string | null];
type PackedMethod = [name: string, line: number, incidental: number, deprecated: number, overloads: PackedOverload[]];
type PackedMember = PackedMethod | [name: string, binding: Binding];
type Packed = [PackedMember[], Namespace['stars'], Namespace['all'], Namespace['makes'], heading: unknown];

const packOverload = (each: WrittenFunction): PackedOverload => [
  each.line,
  each.decorators,
  each.parameters,
  each.returns,
];

function packMember(member: Namespace['bindings'][number]): PackedMember {
  const { line, incidental, meaning } = member[1];
  if (meaning.kind !== 'function') return member;
  return [member[0], line, Number(incidental), Number(meaning.deprecated), meaning.overloads.map(packOverload)];
}

/** `heading` only makes the texts of two classes differ where it does. */
export function packNamespace({ bindings, stars, all, makes }: Namespace, heading: unknown): string {
  return JSON.stringify([bindings.map(packMember), stars, all, makes, heading] satisfies Packed);
}

function unpackMember(member: PackedMember): Namespace['bindings'][number] {
  if (member.length === 2) return member;
  const overloads = member[4].map((each) => ({
    line: each[0],
    decorators: each[1],
    parameters: each[2],
    returns: each[3],
  }));
  const meaning = { kind: 'function', overloads, deprecated: member[3] === 1 } as const;
  return [member[0], { line: member[1], incidental: member[2] === 1, meaning }];
}

export function unpackNamespace(text: string): Namespace {
  const [members, stars, all, makes] = JSON.parse(text) as Packed;
  return { bindings: members.map(unpackMember), stars, all, makes };
}
