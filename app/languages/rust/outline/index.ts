// What a Rust file declares, as plain data. Types are written without their paths and lifetimes.
import type { Kinds } from '../../kinds';
import type { Parameter, Signature } from '../../surface';
import { type TokenTree, afterAngles, isWord, splitTrees, textOfTrees, tokenTreesOf } from '../../token-trees';

export interface RustAttributes {
  hidden?: true;
  deprecated?: true;
  nonExhaustive?: true;
  derives?: string[];
  /** Those without which it is not compiled. */
  features?: string[];
  /** It has a condition of any kind, so another item may stand in for it. */
  conditional?: true;
  /** `#[path]`, or what `include!` is given. */
  file?: string;
}

export interface RustItem extends RustAttributes {
  kind:
    | 'mod'
    | 'use'
    | 'fn'
    | 'struct'
    | 'enum'
    | 'union'
    | 'trait'
    | 'type'
    | 'const'
    | 'static'
    | 'macro'
    | 'impl'
    | 'include'
    | 'field'
    | 'variant';
  /** A macro's ends with `!`, and a glob's is `*`. An `impl` has its trait's, or none. */
  name: string;
  line: number;
  isPublic: boolean;
  /** What a `use` imports, what an `impl` is for, or what a type alias names. */
  target?: string[];
  type?: string;
  signature?: Signature;
  /** `const`, `unsafe` and `async`. */
  qualifiers?: string[];
  /** A trait's item that has no default. */
  required?: true;
  /** The paths of a trait's supertraits. */
  supertraits?: string[][];
  typeParameters?: string[];
  /** What its parameters and its `where` clause ask of types, each as `T: Trait`. */
  bounds?: string[];
  /** How a struct or a variant is written. */
  shape?: 'unit' | 'tuple' | 'named';
  /** Missing for a module in a file of its own. */
  members?: RustItem[];
}

export interface RustOutline {
  items: RustItem[];
  /** The attributes that the file gives its own module. */
  attributes: RustAttributes;
  /** The words in its macros, any of which they may declare. */
  inMacros: string[];
}

export interface Attributed {
  attributes: RustAttributes;
  /** For the module that holds it: `#![…]`. */
  inner: RustAttributes;
  /** It is compiled for tests alone. */
  isTest: boolean;
  /** The macro that it exports, by `#[macro_export]` or a procedural macro's attribute. Empty for its own name. */
  exportedMacro?: string;
  /** The index of the first token after the attributes. */
  end: number;
}

/** The conditions that must all hold. */
function conditionsOf(trees: TokenTree[]): string[] {
  return trees[0]?.text === 'all'
    ? splitTrees(trees[1]?.inner() ?? [], ',').flatMap(conditionsOf)
    : [textOfTrees(trees)];
}

/** What has such a condition is built only to be shown in the documentation. */
const FOR_DOCUMENTATION = /^(?:doc|docsrs|doctest|feature="(?:_+|unstable[-_])docs?(?:rs)?")$/;

function readAttribute([name, second, third]: TokenTree[], into: RustAttributes, found: Attributed): void {
  const inner = second?.inner() ?? [];
  const word = name?.text;
  if (word === 'cfg') {
    into.conditional = true;
    for (const condition of conditionsOf(inner)) {
      found.isTest ||= condition === 'test';
      const feature = /^feature="(.*)"$/.exec(condition)?.[1];
      if (FOR_DOCUMENTATION.test(condition)) into.hidden = true;
      if (feature) (into.features ??= []).push(feature);
    }
  } else if (word === 'cfg_attr') {
    for (const each of splitTrees(inner, ',').slice(1))
      if (each[0]!.text === 'derive') readAttribute(each, into, found);
  } else if (word === 'derive') (into.derives ??= []).push(...splitTrees(inner, ',').map((path) => path.at(-1)!.text));
  else if (word === 'doc' && inner.some(({ text }) => text === 'hidden')) into.hidden = true;
  else if (word === 'deprecated') into.deprecated = true;
  else if (word === 'non_exhaustive') into.nonExhaustive = true;
  else if (word === 'path' && third) into.file = third.text.slice(1, -1);
  else if (word === 'macro_export' || word?.startsWith('proc_macro'))
    found.exportedMacro = word === 'proc_macro_derive' && isWord(inner[0]) ? inner[0]!.text : '';
}

function attributesAt(trees: readonly TokenTree[], start: number): Attributed {
  const found: Attributed = { attributes: {}, inner: {}, isTest: false, end: start };
  while (trees[found.end]?.text === '#') {
    const isInner = trees[found.end + 1]?.text === '!';
    found.end += isInner ? 3 : 2;
    readAttribute(trees[found.end - 1]?.inner() ?? [], isInner ? found.inner : found.attributes, found);
  }
  return found;
}

/** Without paths and lifetimes, which change with a file's imports. `self` is the type that `Self` stands for. */
function rustTypeText(trees: readonly TokenTree[], self = 'Self'): string {
  return textOfTrees(trees)
    .replace(/'\w+(?:, | )?/g, '')
    .replace(/(?:::)?\b(?!Self\b)\w+::/g, '')
    .replace(/\bSelf\b(?!::)/g, () => self)
    .replaceAll('<>', '');
}

/** The path that a type starts with; empty for a reference, a slice or the like. */
function pathIn(trees: readonly TokenTree[]): string[] {
  const end = trees.findIndex((tree) => !isWord(tree) && tree.text !== '::');
  return trees
    .slice(0, end < 0 ? undefined : end)
    .filter(isWord)
    .map(({ text }) => text)
    .filter((word) => word !== 'dyn');
}

const beforeWord = (trees: readonly TokenTree[], word: string): TokenTree[] => {
  const at = trees.findIndex(({ text }) => text === word);
  return trees.slice(0, at < 0 ? undefined : at);
};

/** `start` is where the angle brackets may open. */
function genericsOf(header: readonly TokenTree[], start: number): Pick<RustItem, 'typeParameters' | 'bounds'> {
  const isOfType = (trees: TokenTree[]) => trees.length > 0 && !trees[0]!.text.startsWith("'");
  const listed = splitTrees(header.slice(start + 1, Math.max(start, afterAngles(header, start) - 1)), ',', true);
  const declared = listed.filter(isOfType).map((trees) => beforeWord(trees, '='));
  const clauses = splitTrees(header.slice(beforeWord(header, 'where').length + 1), ',', true).filter(isOfType);
  const bounds = [...declared.filter(([first]) => first!.text !== 'const'), ...clauses].flatMap((trees) => {
    const subject = beforeWord(trees, ':');
    return splitTrees(trees.slice(subject.length + 1), '+', true)
      .map((bound) => (textOfTrees(bound) === "'static" ? "'static" : rustTypeText(bound)))
      .filter((bound) => bound !== '' && bound !== 'Sized' && !bound.startsWith('?'))
      .map((bound) => `${rustTypeText(subject)}: ${bound}`);
  });
  const typeParameters = declared.map((trees) => trees[Number(trees[0]!.text === 'const')]?.text ?? '');
  return typeParameters.length + bounds.length > 0 ? { typeParameters, bounds } : {};
}

/** `header` runs from the function's name to its body. */
function signatureOfFn(header: readonly TokenTree[], self: string): Signature {
  const open = afterAngles(header, 1);
  const parameters = splitTrees(header[open]?.inner() ?? [], ',', true).map((written): Parameter => {
    const trees = written.slice(attributesAt(written, 0).end);
    const pattern = beforeWord(trees, ':');
    const type =
      pattern.length < trees.length
        ? trees.slice(pattern.length + 1)
        : trees.filter(({ text }, at) => at > 0 || text !== 'mut');
    return {
      name: pattern.findLast(isWord)?.text ?? '_',
      line: written[0]!.line,
      passed: 'by-position',
      optional: false,
      type: rustTypeText(type, self),
      default: null,
    };
  });
  const result = header[open + 1]?.text === '->' ? beforeWord(header.slice(open + 2), 'where') : null;
  return { line: header[0]!.line, parameters, returns: result ? rustTypeText(result, self) : '()', wrapped: false };
}

/** Each path that a `use` tree imports, with the name that it gets. */
export function usedPaths(
  trees: readonly TokenTree[],
  prefix: string[] = [],
): { name: string; target: string[]; line: number }[] {
  const path = beforeWord(trees, 'as');
  const last = path.at(-1);
  const target = [...prefix, ...path.filter(isWord).map(({ text }) => text)];
  if (!last) return [];
  if (last.text === '{') return splitTrees(last.inner(), ',').flatMap((each) => usedPaths(each, target));
  if (last.text === 'self' && target.length > 1) target.pop();
  const name = last.text === '*' ? '*' : (trees[path.length + 1]?.text ?? target.at(-1));
  return name === undefined ? [] : [{ name, target, line: last.line }];
}

const QUALIFIER = /^(?:unsafe|async|default|safe|auto|extern|".*)$/;
const ENDS_AT_SEMICOLON = /^(?:use|const|static|type)$/;

/** `pub(crate)` and its like are not public. */
function visibilityAt(trees: readonly TokenTree[], at: number): { isPublic: boolean; end: number } {
  if (trees[at]?.text !== 'pub') return { isPublic: false, end: at };
  const isLimited = /^(?:crate|super|self|in)$/.test(trees[at + 1]?.inner()[0]?.text ?? '');
  return { isPublic: !isLimited, end: at + (isLimited ? 2 : 1) };
}

function fieldsOf(body: TokenTree | undefined, allPublic: boolean): Pick<RustItem, 'shape' | 'members'> {
  if (body?.text !== '(' && body?.text !== '{') return { shape: 'unit', members: [] };
  const members = splitTrees(body.inner(), ',', true).flatMap((trees, position): RustItem[] => {
    const { attributes, isTest, end } = attributesAt(trees, 0);
    const visibility = visibilityAt(trees, end);
    const rest = trees.slice(visibility.end);
    if (isTest || rest.length === 0) return [];
    const [name, type] = body.text === '{' ? [rest[0]!.text, rest.slice(2)] : [String(position), rest];
    return [
      {
        ...attributes,
        kind: 'field',
        name,
        line: rest[0]!.line,
        isPublic: allPublic || visibility.isPublic,
        type: rustTypeText(type),
      },
    ];
  });
  return { shape: body.text === '{' ? 'named' : 'tuple', members };
}

function variantsOf(body: TokenTree): RustItem[] {
  return splitTrees(body.inner(), ',').flatMap((trees): RustItem[] => {
    const { attributes, isTest, end } = attributesAt(trees, 0);
    const name = trees[end];
    return isTest || !isWord(name)
      ? []
      : [
          {
            ...attributes,
            kind: 'variant',
            name: name!.text,
            line: name!.line,
            isPublic: true,
            ...fieldsOf(trees[end + 1], true),
          },
        ];
  });
}

const onlyStringIn = (brackets?: TokenTree) => /^r?#*"([^"]*)"#*$/.exec(textOfTrees(brackets?.inner() ?? []))?.[1];

class ItemReader {
  readonly inMacros = new Set<string>();

  private noteWords(trees: TokenTree[]): void {
    for (const tree of trees) {
      if (isWord(tree)) this.inMacros.add(tree.text);
      this.noteWords(tree.inner());
    }
  }

  /** Macros such as `cfg_if!` wrap ordinary items. What others declare is known only by its words. */
  private readInvocation(body: TokenTree, attributes: RustAttributes, self: string): RustItem[] {
    const inner = body.inner();
    const blocks =
      inner[0]?.text === 'if' ? inner.filter(({ text }) => text === '{').map((each) => each.inner()) : [inner];
    const items = body.text === '{' ? blocks.flatMap((block) => this.itemsIn(block, self).items) : [];
    if (items.length === 0 || items.some(({ kind }) => kind === 'struct' || kind === 'enum')) this.noteWords(inner);
    return items.map((item) => ({ ...attributes, ...item, conditional: true }));
  }

  private readImpl(header: TokenTree[], body: TokenTree | undefined): Partial<RustItem> {
    const written = beforeWord(header.slice(afterAngles(header, 0)), 'where');
    const at = written.findLastIndex(({ text }, index) => text === 'for' && written[index + 1]?.text !== '<');
    const type = written.slice(at + 1);
    const members = at < 0 ? this.itemsIn(body?.inner() ?? [], rustTypeText(type)).items : [];
    return { name: at < 0 ? '' : rustTypeText(written.slice(0, at)), target: pathIn(type), members };
  }

  /** `trees` runs from the item's keyword to its end. */
  private readItem(
    trees: TokenTree[],
    base: Omit<RustItem, 'kind' | 'name'>,
    { exportedMacro }: Attributed,
    self: string,
  ): RustItem[] {
    const kind = trees[0]!.text;
    const body = trees.at(-1)!.text === '{' ? trees.at(-1) : undefined;
    const header = trees.slice(1, -1).filter(({ text }, at) => at > 0 || (text !== 'mut' && text !== 'ref'));
    // `r#type` is the name `type`.
    if (header[0]?.text === 'r' && header[1]?.text === '#') header.splice(0, 2);
    const generics =
      /^(?:fn|struct|enum|union|trait|type|impl)$/.test(kind) && genericsOf(header, Number(kind !== 'impl'));
    const item = { ...base, ...generics, kind, name: header[0]?.text ?? '' } as RustItem;
    const rest = header.slice(afterAngles(header, 1));
    const value = beforeWord(rest, '=');
    if (kind === 'use' || kind === 'crate')
      return usedPaths(header).map((each) => ({
        ...item,
        ...each,
        kind: 'use',
        ...(kind === 'crate' && { target: ['::', ...each.target] }),
      }));
    if (kind === 'impl') return [{ ...item, ...this.readImpl(header, body) }];
    if (kind === 'macro_rules' || !isWord(header[0])) return [];
    if (kind === 'fn' && exportedMacro !== undefined)
      return [{ ...item, kind: 'macro', name: `${exportedMacro || item.name}!` }];
    if (kind === 'fn') return [{ ...item, signature: signatureOfFn(header, self), ...(!body && { required: true }) }];
    if (kind === 'struct' || kind === 'union')
      return [{ ...item, ...fieldsOf(rest[0]?.text === ':' ? undefined : (body ?? rest[0]), false) }];
    if (kind === 'enum') return [{ ...item, members: body ? variantsOf(body) : [] }];
    if (kind === 'const' || kind === 'static')
      return [
        { ...item, type: rustTypeText(value.slice(1), self), ...(value.length === rest.length && { required: true }) },
      ];
    if (kind === 'type') {
      const named = rest.slice(value.length + 1);
      return [
        named.length > 0 ? { ...item, type: rustTypeText(named), target: pathIn(named) } : { ...item, required: true },
      ];
    }
    if (kind !== 'mod' && kind !== 'trait') return [];
    const inner = body && this.itemsIn(body.inner(), 'Self');
    const supertraits = splitTrees(beforeWord(rest, 'where').slice(1), '+', true)
      .map(pathIn)
      .filter((path) => path.length > 0);
    return [{ ...item, ...inner?.attributes, supertraits, ...(inner && { members: inner.items }) }];
  }

  itemsIn(trees: TokenTree[], self: string): { items: RustItem[]; attributes: RustAttributes } {
    const [found, own] = [[] as RustItem[][], {} as RustAttributes];
    for (let at = 0; at < trees.length;) {
      const attributed = attributesAt(trees, at);
      const { attributes, isTest, exportedMacro } = attributed;
      Object.assign(own, attributed.inner);
      const { isPublic, end: first } = visibilityAt(trees, attributed.end);
      let start = first;
      const isQualifier = () =>
        QUALIFIER.test(trees[start]?.text ?? '') ||
        (trees[start]?.text === 'const' && /^(?:fn|unsafe|async|extern)$/.test(trees[start + 1]?.text ?? ''));
      while (isQualifier()) start++;
      const keyword = trees[start];
      if (!keyword) break;
      let end = start;
      while (
        end < trees.length - 1 &&
        trees[end]!.text !== ';' &&
        (trees[end]!.text !== '{' || ENDS_AT_SEMICOLON.test(keyword.text))
      )
        end++;
      const written = trees.slice(start, (at = end + 1));
      if (isTest) continue;
      const base = {
        ...attributes,
        line: keyword.line,
        isPublic,
        qualifiers: trees.slice(first, start).map(({ text }) => text),
      };
      const bang = pathIn(written).length * 2 - 1;
      const included = written[bang - 1]?.text === 'include' ? onlyStringIn(written[bang + 1]) : undefined;
      if (keyword.text === 'macro_rules') {
        this.noteWords(written.slice(3));
        found.push([{ ...base, kind: 'macro', name: `${written[2]?.text}!`, isPublic: exportedMacro !== undefined }]);
      } else if (keyword.text === '{' && first < start) found.push(this.itemsIn(keyword.inner(), self).items);
      else if (included !== undefined) found.push([{ ...base, kind: 'include', name: '', file: included }]);
      else if (keyword.text !== 'impl' && written[bang]?.text === '!' && written[bang + 1])
        found.push(this.readInvocation(written[bang + 1]!, attributes, self));
      else if (written.length > 2) found.push(this.readItem(written, base, attributed, self));
    }
    return { items: found.flat(), attributes: own };
  }
}

export function outlineOfRust(text: string, kinds: Kinds): RustOutline {
  const reader = new ItemReader();
  return { ...reader.itemsIn(tokenTreesOf(text, kinds), 'Self'), inMacros: [...reader.inMacros] };
}
