// The two sides of a file are read in turn, and most of their classes are the same. The second side is read
// without each such body, and gets what the first reading found there.
import type { Named } from '../definitions';
import type { Reading } from '../language';
import { type Extent, type LineOf, countUpTo } from '../positions';
import type { Region } from '../regions';
import { hintsAtNames, mayMakeGlobals } from './outline/dynamic';
import type { Binding, Namespace } from './outline/model';
import { extentOfRun, nameAt } from './spans';
import { type Statement, eachStatement } from './statements';
import { SKIPPED, type Tokens } from './tokenize';

export interface ModuleReading {
  tokens: Tokens;
  statements: Statement[];
  reading: Reading<Namespace>;
  /** It is valid, and has none of what makes one class depend on the rest: a capable call, or a use of docstrings. */
  isPlain: boolean;
}

/** A class at the left margin. */
interface ModuleClass {
  start: number;
  body: Extent;
  /** Where the next statement starts. */
  after: number;
  binding: Binding;
}

interface Earlier {
  text: string;
  isStub: boolean;
  reading: Reading<Namespace>;
  /** By their first lines. */
  classes: Map<string, ModuleClass>;
}

/** A class of the earlier text that stands `shift` characters further on in this one. */
interface Shared {
  known: ModuleClass;
  shift: number;
}

/** Sharing less is no quicker than reading it. */
const MIN_BODY = 200;
/** A longer text is not kept in memory for the next. */
const MAX_KEPT = 4_000_000;

let earlier: Earlier | null = null;

/** These bear on what the rest of the module is taken for. */
function reachesOutside(tokens: Tokens, { body, first, after }: Statement): boolean {
  let found = hintsAtNames(tokens, first, after);
  eachStatement(body!, undefined, ({ word }) => void (found ||= word === 'class' || word === '__all__'));
  return found;
}

function classesOf({ tokens, statements, reading }: ModuleReading, lineOf: LineOf): Map<Statement, ModuleClass> {
  const bindings = new Map(reading.outline!.bindings);
  // A class that is only a type is one region, without those of its body.
  const typesAt = new Set<number>();
  for (const { start, end } of reading.regions) if (end - start > MIN_BODY) typesAt.add(start);
  const classes = new Map<Statement, ModuleClass>();
  for (const statement of statements) {
    const { word, first, after, body } = statement;
    if (word !== 'class' || !body?.[0]?.alone) continue;
    const [start, binding] = [tokens.starts[first]!, bindings.get(nameAt(tokens, first + 1))];
    if (binding?.line !== lineOf(start) || typesAt.has(start)) continue;
    const extent = extentOfRun(tokens, { first: body[0].first, end: after });
    classes.set(statement, { start, body: extent, after: tokens.starts[after] ?? tokens.text.length, binding });
  }
  return classes;
}

const firstLineAt = (text: string, start: number) => text.slice(start, start + MIN_BODY).split('\n', 1)[0]!;

function keep(module: ModuleReading, lineOf: LineOf, isStub: boolean): Earlier | null {
  const { tokens, reading } = module;
  if (!module.isPlain || tokens.text.length > MAX_KEPT) return null;
  const classes = new Map<string, ModuleClass>();
  for (const [statement, known] of classesOf(module, lineOf))
    if (known.body.end - known.body.start >= MIN_BODY && !reachesOutside(tokens, statement))
      classes.set(firstLineAt(tokens.text, known.start), known);
  return classes.size > 0 ? { text: tokens.text, isStub, reading, classes } : null;
}

/** Only a guess, since the same text may now lie in a string. */
function sharedWith({ text: before, classes }: Earlier, text: string): Shared[] {
  const shared: Shared[] = [];
  const taken = new Set<ModuleClass>();
  for (let at = text.indexOf('\nclass ') + 1; at > 0; at = text.indexOf('\nclass ', at) + 1) {
    const known = classes.get(firstLineAt(text, at));
    if (!known || taken.has(known)) continue;
    taken.add(known);
    const end = at + known.after - known.start;
    if (text.slice(at, end) !== before.slice(known.start, known.after) || /\s/.test(text[end] ?? '')) continue;
    shared.push({ known, shift: at - known.start });
    at = end - 1;
  }
  return shared;
}

const bodyOf = ({ known: { body }, shift }: Shared): Extent => ({ start: body.start + shift, end: body.end + shift });

/** Adds what lies in the shared bodies. */
function addShared<Item extends Named | Region>(items: Item[], known: Item[], shared: Shared[]): void {
  const inOrder = shared.toSorted((a, b) => a.known.start - b.known.start);
  const starts = inOrder.map((each) => each.known.body.start);
  for (const item of known) {
    const holder = inOrder[countUpTo(starts, item.start) - 1];
    if (holder && item.start < holder.known.body.end)
      items.push({ ...item, start: item.start + holder.shift, end: item.end + holder.shift });
  }
}

const decoratorsOf = ({ meaning }: Binding) => meaning.kind === 'class' && meaning.decorators.join('\n');

/** Null unless each skipped stretch turned out to be the whole body of a class like the earlier one. */
function withBodies(module: ModuleReading, lineOf: LineOf, from: Earlier, shared: Shared[]): Reading<Namespace> | null {
  const { tokens, reading } = module;
  if (!module.isPlain) return null;
  // Where a module may make names, the strings in all of its classes count.
  if (hintsAtNames(tokens, 0, tokens.types.length) && mayMakeGlobals(tokens.text)) return null;
  const emptied = new Map<number, ModuleClass>();
  for (const [{ body }, own] of classesOf(module, lineOf))
    if (body!.length === 1 && tokens.types[body![0]!.first] === SKIPPED) emptied.set(own.start, own);
  for (const { known, shift } of shared) {
    const own = emptied.get(known.start + shift);
    if (!own || decoratorsOf(own.binding) !== decoratorsOf(known.binding)) return null;
    own.binding.meaning = known.binding.meaning;
    reading.kinds.set(from.reading.kinds.subarray(known.body.start, known.body.end), own.body.start);
  }
  addShared(reading.definitions, from.reading.definitions, shared);
  addShared(reading.regions, from.reading.regions, shared);
  return reading;
}

/** Gives what `read` would give for the whole text. */
export function readSharingClasses(
  text: string,
  lineOf: LineOf,
  isStub: boolean,
  read: (skipped: Extent[]) => ModuleReading,
): Reading<Namespace> {
  const from = earlier;
  earlier = null;
  const shared = from?.isStub === isStub ? sharedWith(from, text) : [];
  const reading = shared.length > 0 && withBodies(read(shared.map(bodyOf)), lineOf, from!, shared);
  if (reading) return reading;
  const module = read([]);
  earlier = keep(module, lineOf, isStub);
  return module.reading;
}
