// Java's rules. A change breaks if it fails either those who compile again, or the classes that they compiled before.
import { groupedBy } from '../../../model/multimap';
import { oncePer } from '../../../model/once';
import { acyclic } from '../../lookups';
import {
  type Declaration,
  type Scope,
  type ScopedName,
  type Terms,
  declaration,
  lazyName,
  nameFor,
  unknownAt,
} from '../../surface';
import type { JavaMember } from '../outline';
import type { JavaClasses, PlacedType } from './classes';

const ON_EVERY_OBJECT = /^(?:toString|hashCode|clone|finalize)\(\)$|^equals\(Object\)$/;
const WITHOUT_METHODS = /^(?:Serializable|Cloneable|RandomAccess|EventListener)$/;
const UNCHECKED =
  /Error$|^(?:Runtime|Illegal\w+|NullPointer|\w*IndexOutOfBounds|UnsupportedOperation|NumberFormat|ClassCast|Arithmetic|Security|NoSuchElement|ConcurrentModification|Unchecked\w+)Exception$/;
const CHECKED =
  /^(?:Throwable|(?:IO|Interrupted|Execution|Timeout|SQL|ClassNotFound|CloneNotSupported|Parse|FileNotFound|GeneralSecurity)?Exception)$/;

export const isVisible = ({ flags }: { flags: string[] }): boolean =>
  flags.includes('public') || flags.includes('protected');

/** No class from elsewhere can extend it. */
function isClosed({ kind, flags, members }: PlacedType): boolean {
  if (kind === 'enum' || flags.includes('final') || flags.includes('sealed')) return true;
  return kind === 'class' && !members.some((member) => member.kind === 'constructor' && isVisible(member));
}

export class JavaProgram {
  constructor(
    private readonly classes: JavaClasses,
    private readonly isOld: boolean,
  ) {}

  private memberDeclaration(member: JavaMember, holder: PlacedType): Declaration {
    const { name, kind, flags, type, generic, exceptions, deprecated, line } = member;
    const [offers, demands]: [Terms, Terms] = [{}, {}];
    // What only a subclass would notice counts where there could be one before.
    const isOpen = !this.isOld || !isClosed(holder);
    if (flags.includes('public')) offers['is no longer public'] = 'breaks';
    offers[flags.includes('static') ? 'is no longer static' : 'is now static'] = 'breaks';
    if (flags.includes('varargs')) offers['no longer takes a variable number of arguments'] = 'breaks';
    if (!flags.includes('final') && (kind === 'field' || (isOpen && !flags.includes('static'))))
      offers['is now final'] = 'breaks';
    if (!flags.includes('abstract') && isOpen) offers['is now abstract'] = 'breaks';
    if (generic) offers[`its generic types are no longer ${generic}`] = 'may-break';
    // The compiler keeps the old result as a bridge, where the new one narrows it.
    const bridges = this.isOld ? [] : (this.overloadsOf(holder).get(name) ?? []).map((each) => each.type);
    for (const each of kind === 'method' ? [type, ...bridges] : []) offers[`no longer returns ${each}`] = 'breaks';
    for (const each of exceptions.filter((exception) => !UNCHECKED.test(exception))) {
      offers[`no longer throws ${each}`] = 'may-break';
      demands[`now throws ${each}`] = CHECKED.test(each) && exceptions.length === 1 ? 'breaks' : 'may-break';
    }
    return declaration(
      kind === 'field' ? 'value' : 'function',
      { path: holder.path, line },
      { type: kind === 'field' ? type : null, exact: true, deprecated, offers, demands },
    );
  }

  private readonly overloadsOf = oncePer((type: PlacedType) =>
    groupedBy(type.members.filter(isVisible), ({ name }) => name),
  );

  private readonly ownMembers = oncePer((type: PlacedType) => {
    const own = [...this.overloadsOf(type).values()].map(
      (all) => all.find(({ flags }) => !flags.includes('synthetic')) ?? all[0]!,
    );
    return own.map((member) => ({ ...member, declared: this.memberDeclaration(member, type) }));
  });

  private async scopeOf(type: PlacedType): Promise<Scope> {
    const ancestors = await this.classes.ancestorsOf(type);
    const isUnsure = ancestors.some((each) => typeof each === 'string' && !WITHOUT_METHODS.test(each));
    const [names, unlisted] = [new Map<string, ScopedName>(), new Map<string, ScopedName>()];
    for (const holder of [type, ...ancestors.filter((each) => typeof each !== 'string')]) {
      const inherited = holder !== type;
      for (const [name, inner] of holder.inner)
        if (isVisible(inner) && !names.has(name)) names.set(name, { ...this.nameOf(inner), inherited });
      for (const { name, kind, flags, declared } of this.ownMembers(holder)) {
        const isStatic = flags.includes('static');
        if (
          names.has(name) ||
          (inherited && (kind === 'constructor' || (kind === 'method' && isStatic && holder.kind === 'interface')))
        )
          continue;
        if (flags.includes('abstract') && !ON_EVERY_OBJECT.test(name) && !unlisted.has(name))
          declared.burden = {
            reason: 'a new abstract method, which every implementation must have',
            grade: isUnsure ? 'may-break' : 'breaks',
          };
        const isListed = !flags.includes('synthetic') && (flags.includes('public') || !isClosed(type));
        (isListed ? names : unlisted).set(name, {
          ...nameFor(declared),
          inherited: inherited || flags.includes('synthetic'),
        });
        const bare = name.split('(')[0]!;
        if (!unlisted.has(bare)) unlisted.set(bare, unknownAt(declared));
      }
    }
    const fromObject = { ...unknownAt(type), inherited: true };
    return {
      names: () => [...names.keys()],
      // An import names a method without its parameters.
      find: (name) => names.get(name) ?? unlisted.get(name) ?? (ON_EVERY_OBJECT.test(name) ? fromObject : undefined),
      doubt: (name) =>
        isUnsure && name.includes('(') && !name.startsWith(`${type.name}(`)
          ? 'it may be inherited from a class that is not in this package'
          : null,
    };
  }

  readonly nameOf = oncePer((type: PlacedType): ScopedName => {
    const { kind, flags, deprecated, typeParameters } = type;
    return lazyName(type, async () => {
      const closed = isClosed(type);
      const offers: Terms = { [`is no longer ${kind === 'class' ? 'a' : 'an'} ${kind}`]: 'breaks' };
      if (flags.includes('public')) offers['is no longer public'] = 'breaks';
      if (!closed) offers['can no longer be extended'] = 'breaks';
      if (kind === 'class' && type.outer)
        offers[flags.includes('static') ? 'is no longer static' : 'is now static'] = 'breaks';
      const isBuilt =
        !this.isOld || type.members.some((member) => member.kind === 'constructor' && member.flags.includes('public'));
      if (kind === 'class' && isBuilt && !flags.includes('abstract')) offers['is now abstract'] = 'breaks';
      if (typeParameters > 0) offers[`no longer has ${typeParameters} type parameters`] = 'breaks';
      const ancestors = await this.classes.ancestorsOf(type);
      // A class from elsewhere may well be inherited through another.
      for (const each of ancestors)
        if (typeof each === 'string' || isVisible(each))
          offers[`is no longer a subtype of ${typeof each === 'string' ? each : each.name}`] =
            typeof each === 'string' ? 'may-break' : 'breaks';
      const isAbstract = kind !== 'class' || flags.includes('abstract');
      return declaration('class', type, {
        exact: true,
        deprecated,
        closed: closed || !isAbstract,
        offers,
        scope: acyclic<Scope | null>(null, () => this.scopeOf(type)),
      });
    });
  });
}
