// Go's rules: exported names, and the fields and methods that a type has or is promoted.
import { hash } from 'node:crypto';
import { oncePer } from '../../../model/once';
import { acyclic, inTurn, lazily } from '../../lookups';
import {
  type Declaration,
  type Scope,
  type ScopedName,
  type Terms,
  declaration,
  lazyName,
  nameFor,
  scopeOfNames,
} from '../../surface';
import type { GoPackages, PlacedGo } from './packages';

const NAME = /«([^«»]*)»([\p{ID_Continue}]+)/gu;
const WHOLE_NAME = /^(\*?)«([^«»]*)»([\p{ID_Continue}]+)(?:\[.*\])?$/u;
const MAX_DEPTH = 8;
const MAX_TYPE_TEXT = 10_000;

const isExported = (name: string) => /^\p{Lu}/u.test(name);
const KINDS: Record<PlacedGo['kind'], Declaration['kind']> = {
  func: 'function',
  var: 'value',
  const: 'value',
  field: 'value',
  struct: 'class',
  interface: 'interface',
  defined: 'class',
  alias: 'class',
};

interface Member {
  declared: PlacedGo;
  promoted: boolean;
  /** A value of the type has it, and not only a pointer to one. */
  onValue: boolean;
}

/** One side's API. A type that is an alias on either side goes by the same name on both. */
export class GoProgram {
  constructor(
    private readonly packages: GoPackages,
    private readonly other: GoPackages,
  ) {}

  private async typeText(type: string, from: string, packages = this.packages, depth = 0): Promise<string> {
    let [text, at] = ['', 0];
    for (const { 0: whole, 1: qualifier, 2: name, index } of type.matchAll(NAME)) {
      const folder = qualifier === '' ? from : packages.folderOf(qualifier!);
      let written = folder === undefined ? `${qualifier}.${name}` : name!;
      for (const side of folder !== undefined && depth < MAX_DEPTH && text.length < MAX_TYPE_TEXT
        ? [this.packages, this.other]
        : []) {
        const named = await side.named('', name!, folder!);
        if (named?.kind !== 'alias') continue;
        written = await this.typeText(named.type!, folder!, side, depth + 1);
        break;
      }
      text += type.slice(at, index) + written;
      at = index + whole.length;
    }
    return text + type.slice(at);
  }

  /** The declaration that a type names, past any aliases. */
  private async target(type: string | null, from: string, depth = 0): Promise<PlacedGo | undefined> {
    const [, , qualifier, name] = WHOLE_NAME.exec(type ?? '') ?? [];
    const named =
      name === undefined || depth > MAX_DEPTH ? undefined : await this.packages.named(qualifier!, name, from);
    return named?.kind === 'alias' ? this.target(named.type, named.folder, depth + 1) : named;
  }

  private readonly underlying = acyclic<PlacedGo | undefined, PlacedGo>(undefined, async (type): Promise<PlacedGo> => {
    const named = type.kind === 'defined' && !type.type!.startsWith('*') && (await this.target(type.type, type.folder));
    return (named && (await this.underlying(named))) || type;
  });

  private readonly fieldsOf = oncePer(({ members = [], path, folder }: PlacedGo) =>
    members.map((each): PlacedGo => ({ ...each, path, folder })),
  );

  private readonly isComparable = acyclic<boolean, PlacedGo>(true, async (declared): Promise<boolean> => {
    if (declared.kind === 'struct') return (await inTurn(this.fieldsOf(declared), this.isComparable)).every(Boolean);
    const type = declared.type!.replace(/^\[\w+\]/, '');
    if (/^(?:\[\]|map\[|func\()/.test(type)) return false;
    const named = !type.startsWith('*') && (await this.target(type, declared.folder));
    return !named || this.isComparable(named);
  });

  /** Level by level, since a name hides the same name in what is embedded deeper. */
  private async membersOf(start: PlacedGo): Promise<{ members: Map<string, Member>; foreign: string[] }> {
    const [members, foreign, seen] = [new Map<string, Member>(), [] as string[], new Set([start])];
    const pending = [{ type: start, byPointer: false }];
    for (const { type, byPointer } of pending) {
      const holder = (await this.underlying(type)) ?? type;
      const methods = (await this.packages.at(type.folder)).methods.get(type.name) ?? [];
      for (const declared of [...methods, ...this.fieldsOf(holder)]) {
        const onValue = byPointer || !declared.receiver?.pointer;
        if (!members.has(declared.name) && !(declared.embedded && holder.kind === 'interface'))
          members.set(declared.name, { declared, promoted: type !== start, onValue });
        if (!declared.embedded) continue;
        const inner = await this.target(declared.type, declared.folder);
        if (!inner) foreign.push(await this.typeText(declared.type!, declared.folder));
        else if (!seen.has(inner))
          pending.push({ type: inner, byPointer: byPointer || declared.type!.startsWith('*') });
        if (inner) seen.add(inner);
      }
    }
    return { members, foreign };
  }

  private readonly plain = acyclic<Declaration, PlacedGo>(null!, async (declared) => {
    const { kind, type, folder, deprecated, value } = declared;
    const offers: Terms = kind === 'const' || kind === 'var' ? { [`is no longer a ${kind}`]: 'breaks' } : {};
    const demands: Terms = value === undefined ? {} : { [`its value is now ${value}`]: 'may-break' };
    return declaration(KINDS[kind], declared, {
      type: type && (await this.typeText(type, folder)),
      exact: true,
      callable: null,
      deprecated,
      offers,
      demands,
    });
  });

  private async typeOf(written: PlacedGo): Promise<Declaration> {
    const declared =
      (written.kind === 'alias' &&
        !written.type!.startsWith('*') &&
        (await this.target(written.type, written.folder))) ||
      written;
    // It now lives in another module, where it may be the same.
    if (declared.kind === 'alias' && WHOLE_NAME.test(declared.type!)) return declaration('unknown', declared);
    const shape = (await this.underlying(declared)) ?? declared;
    const { members, foreign } = await this.membersOf(declared);
    const isInterface = shape.kind === 'interface';
    const closed = isInterface && [...members.keys()].some((name) => !isExported(name));
    const [offers, demands]: [Terms, Terms] = [{}, {}];
    for (const each of foreign) offers[`no longer embeds ${each}`] = 'may-break';
    for (const each of isInterface && !closed ? foreign : []) demands[`now embeds ${each}`] = 'may-break';
    if (isInterface && !closed) offers['can no longer be implemented outside its package'] = 'breaks';
    if (shape.kind === 'struct' && (await this.isComparable(shape))) offers['can no longer be compared'] = 'breaks';
    const { path, line, deprecated } = written;
    const scope = lazily(() => this.memberScope(declared, isInterface));
    const fingerprint = () => this.fingerprintOf(declared);
    return { ...(await this.plain(shape)), path, line, deprecated, closed, offers, demands, scope, fingerprint };
  }

  /** Generated packages have members by the hundred thousand. This spares building those of a type that is the same. */
  private async fingerprintOf(holder: PlacedGo): Promise<string> {
    const { members } = await this.membersOf(holder);
    const described = await inTurn(members.values(), async ({ declared, onValue }) => {
      const { name, kind, type, folder, deprecated, receiver } = declared;
      return [name, kind, type && (await this.typeText(type, folder)), deprecated, Boolean(receiver && onValue)];
    });
    return hash('sha256', JSON.stringify(described), 'base64');
  }

  private async memberScope(holder: PlacedGo, isInterface: boolean): Promise<Scope> {
    const { members, foreign } = await this.membersOf(holder);
    const names = new Map<string, ScopedName>();
    for (const [name, { declared: member, promoted, onValue }] of members) {
      if (!isExported(name)) continue;
      const own = await this.plain(member);
      if (isInterface) own.burden = { reason: 'a new method, which every implementation must have', grade: 'breaks' };
      const resolved = member.receiver && onValue ? this.onValue(own) : own;
      names.set(name, { ...nameFor(resolved), inherited: promoted });
    }
    const isUnsure = foreign.length > 0 || (await this.packages.at(holder.folder)).isPartial;
    return scopeOfNames(names, () => (isUnsure ? 'it may be promoted from a type that is not in this module' : null));
  }

  private readonly onValue = oncePer((method: Declaration): Declaration => ({
    ...method,
    offers: { 'now needs a pointer as its receiver': 'breaks' },
  }));

  async packageScope(folder: string): Promise<Scope> {
    const { names, isPartial } = await this.packages.at(folder);
    const exported = [...names]
      .filter(([name]) => isExported(name))
      .map(([name, declared]): [string, ScopedName] => {
        const isType = /^(?:struct|interface|defined|alias)$/.test(declared.kind);
        return [name, lazyName(declared, () => (isType ? this.typeOf(declared) : this.plain(declared)))];
      });
    return scopeOfNames(new Map(exported), () => (isPartial ? 'a file of its package could not be read' : null));
  }
}
