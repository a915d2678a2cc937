// One side's classes, from class files where there are any, and else from source.
import { posix } from 'node:path';
import { bytesOf } from '../../../core/archive/entry';
import { addTo } from '../../../model/multimap';
import { lastPartOf } from '../../definitions';
import { acyclic, firstOf, inTurn } from '../../lookups';
import type { ApiSources } from '../../surface';
import { readClassFile } from '../class-file';
import type { ClassDeclaration, ClassFile } from '../class-file/model';
import { parseJavaSignature } from '../class-file/signatures';
import type { JavaMember, JavaOutline, JavaType } from '../outline';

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

function typeOfClassFile(file: ClassFile): JavaType {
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

export interface PlacedType extends JavaType {
  path: string;
  packageName: string;
  imports: string[];
  outer: PlacedType | null;
  /** The classes declared in it. */
  inner: Map<string, PlacedType>;
  /** Those at the top of its file. */
  neighbours: PlacedType[];
}

const NOT_API = /^META-INF\/|(?:^|\/)src\/test\/|(?:module|package)-info\.|\$\d/;

export class JavaClasses {
  /** For each package and each top-level name in it, the file of that class and then those of its nested ones. */
  readonly packages = new Map<string, Map<string, string[]>>();
  readonly damaged = new Set<string>();
  readonly isCompiled: boolean;

  constructor(readonly sources: ApiSources) {
    const paths = [...sources.entries.keys()].filter((path) => !NOT_API.test(path));
    this.isCompiled = paths.some((path) => path.endsWith('.class'));
    const extension = this.isCompiled ? '.class' : '.java';
    for (const path of paths.filter((each) => each.endsWith(extension)).sort((a, b) => a.length - b.length)) {
      const name = posix
        .dirname(path.replace(/^(?:.*\/)?src\/main\/java\/|^(?:WEB|BOOT)-INF\/classes\//, ''))
        .replaceAll('/', '.');
      if (!this.packages.has(name)) this.packages.set(name, new Map());
      addTo(this.packages.get(name)!, posix.basename(path, extension).replace(/(?<=.)\$.*/, ''), path);
    }
  }

  private place(type: JavaType, around: Omit<PlacedType, keyof JavaType | 'inner'>): PlacedType {
    const placed: PlacedType = { ...type, ...around, inner: new Map() };
    for (const each of type.nested) placed.inner.set(each.name, this.place(each, { ...around, outer: placed }));
    return placed;
  }

  private readCompiled(paths: string[], packageName: string): PlacedType[] {
    const byName = new Map<string, PlacedType>();
    for (const path of paths) {
      try {
        const file = readClassFile(bytesOf(this.sources.entries.get(path)!));
        const outer = byName.get(file.nesting?.outer ?? '') ?? null;
        if (file.nesting && !outer) continue;
        byName.set(
          file.name,
          this.place(typeOfClassFile(file), { path, packageName, imports: [], outer, neighbours: [] }),
        );
        outer?.inner.set(byName.get(file.name)!.name, byName.get(file.name)!);
      } catch {
        this.damaged.add(path);
      }
    }
    return [...byName.values()].slice(0, 1);
  }

  /** A top-level class by its full name. Null if its file is there, and could not be read. */
  readonly named = acyclic<PlacedType | null | undefined, string>(undefined, async (fullName) => {
    const dot = fullName.lastIndexOf('.');
    const [packageName, name] = [fullName.slice(0, dot), fullName.slice(dot + 1)];
    const paths = this.packages.get(packageName)?.get(name);
    if (!paths) return undefined;
    if (this.isCompiled) return this.readCompiled(paths, packageName)[0] ?? null;
    const outline = (await this.sources.outline(paths[0]!)) as JavaOutline | null;
    const neighbours: PlacedType[] = [];
    for (const type of outline?.types ?? [])
      neighbours.push(
        this.place(type, { path: paths[0]!, packageName, imports: outline!.imports, outer: null, neighbours }),
      );
    return outline && neighbours.find((type) => type.name === name);
  });

  private async qualified(parts: string[]): Promise<PlacedType | undefined> {
    const at = parts.findLastIndex((name, index) => this.packages.get(parts.slice(0, index).join('.'))?.has(name));
    const top = at < 0 ? undefined : ((await this.named(parts.slice(0, at + 1).join('.'))) ?? undefined);
    return parts.slice(at + 1).reduce((holder, name) => holder?.inner.get(name), top);
  }

  private async lookUp(written: string, from: PlacedType): Promise<PlacedType | undefined> {
    const [first = '', ...rest] = written.split('.');
    let near = from.neighbours.find(({ name }) => name === first);
    for (let outer = from.outer; outer && !near; outer = outer.outer)
      near =
        (await firstOf(
          [outer, ...(await this.ancestorsOf(outer))],
          (each) => typeof each !== 'string' && each.inner.get(first),
        )) || undefined;
    if (near) return rest.reduce<PlacedType | undefined>((holder, name) => holder?.inner.get(name), near);
    const imported = from.imports.find((each) => each.endsWith(`.${first}`))?.slice(0, -first.length);
    const prefixes = imported
      ? [imported]
      : [
          '',
          `${from.packageName}.`,
          ...from.imports.filter((each) => each.endsWith('*')).map((each) => each.slice(0, -1)),
        ];
    return firstOf(prefixes, (prefix) => this.qualified((prefix + written).split('.')));
  }

  /** All that it extends or implements, classes first. One from elsewhere is its simple name. */
  readonly ancestorsOf = acyclic<(PlacedType | string)[], PlacedType>(
    [],
    async (type): Promise<(PlacedType | string)[]> => {
      const lines = await inTurn(type.supertypes, async (written) => {
        const base = await this.lookUp(written, type);
        return base ? [base, ...(await this.ancestorsOf(base))] : [lastPartOf(written)];
      });
      const isInterface = (each: PlacedType | string) => Number(typeof each === 'string' || each.kind !== 'class');
      return [...new Set(lines.flat().toReversed())].toReversed().sort((a, b) => isInterface(a) - isInterface(b));
    },
  );
}
