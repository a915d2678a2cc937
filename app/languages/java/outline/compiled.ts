// A class file in the terms of a source file's outline.
import type { ClassDeclaration, ClassFile } from '../class-file/model';
import { parseJavaSignature } from '../class-file/signatures';
import type { JavaMember, JavaType } from './model';

const simple = (type: string) => type.replace(/(?<![\w$])[\w$]+[.$](?=[\w$])/g, '');

function genericText({ signature }: ClassDeclaration): string | null {
  if (signature === null) return null;
  // Type variables may be renamed freely.
  const { parameters, types } = parseJavaSignature(
    signature.replace(/(?<=[(;<>)[+\-*^BCDFIJSZ]|^)T[A-Z]\w{0,40};/g, 'TT;'),
  );
  const text = simple([...(parameters ?? []), ...types].join(', '));
  return text.includes('<') ? text : null;
}

export function typeOfClassFile(file: ClassFile): JavaType {
  const name = simple(file.name);
  const isInner = file.nesting !== null && !file.flags.includes('static');
  const memberOf = (
    member: ClassDeclaration & { descriptor: string; exceptions?: string[]; defaultValue?: string | null },
  ): JavaMember => {
    const { parameters, types } = parseJavaSignature(member.descriptor);
    const isConstructor = member.name === '<init>';
    const list = parameters
      ?.slice(Number(isConstructor && isInner))
      .map(simple)
      .join(', ');
    return {
      name: list === undefined ? member.name : `${isConstructor ? name : member.name}(${list})`,
      kind: list === undefined ? 'field' : isConstructor ? 'constructor' : 'method',
      line: 1,
      flags: member.defaultValue ? member.flags.filter((flag) => flag !== 'abstract') : member.flags,
      type: simple(types[0]!),
      generic: genericText(member),
      exceptions: member.exceptions?.map(simple) ?? [],
      deprecated: member.deprecated,
    };
  };
  const variables = file.signature ? parseJavaSignature(file.signature).typeParameters : '';
  let depth = 0;
  const commas = [...variables].filter(
    (sign) => (depth += sign === '<' ? 1 : sign === '>' ? -1 : 0) === 1 && sign === ',',
  );
  return {
    name,
    kind: (['annotation', 'interface', 'enum'] as const).find((kind) => file.flags.includes(kind)) ?? 'class',
    line: 1,
    flags: [...file.flags, ...(file.permittedSubclasses.length > 0 ? ['sealed'] : [])],
    deprecated: file.deprecated,
    typeParameters: variables === '' ? 0 : commas.length + 1,
    supertypes: [file.superclass ?? [], ...file.interfaces]
      .flat()
      .filter((each) => !/^java\.lang\.(?:Object|Enum|Record|annotation\.Annotation)$/.test(each))
      .map((each) => each.replaceAll('$', '.')),
    members: [...file.fields, ...file.methods].filter((member) => member.name !== '<clinit>').map(memberOf),
    nested: [],
  };
}
