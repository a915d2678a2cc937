// Which of the running lines a project's uses can reach.
import type { ReadFile } from '../../analysis/read-files';
import type { Comparison } from '../../engine/comparison';
import { factsOf } from '../../facts';
import { isRead } from '../../facts/model';
import { filesOf } from '../../graph';
import { type Reached, ReachWalk } from '../../graph/definitions';
import { languageOf } from '../../languages';
import { type FileLinks, newUnit } from '../../languages/links';
import type { LoadingRules } from '../../languages/loading';
import type { DynamicLoad, ProjectPlace, Reach } from '../../model/project';
import type { Side } from '../../model/report';
import { runningLines } from '../../model/roles';
import type { Touches, Touch } from '../touches';
import { reachedLines } from './lines';

export interface Reaching {
  reach: Reach;
  /** The package's files that were reached, and could not be read. Each counts as reached as a whole. */
  unread: string[];
  /** For each unit that names changed code, at any distance: the name of that code. */
  leadsToChange: Map<Reached, string>;
}

const placeOf = ({ path, access }: Touch): ProjectPlace => ({ path, line: access.line });

async function enterAt(walk: ReachWalk, touch: Touch): Promise<void> {
  const isNamed = ({ access }: Touch) => access.kind === 'import' || access.kind === 'member';
  if (touch.access.kind === 'member') walk.spell([touch.access.name], placeOf(touch));
  const end = isNamed(touch) ? touch : touch.from!;
  if (end === touch && touch.from && touch.next.length > 0) return;
  const chain: string[] = [];
  let root = end;
  for (; root.access.kind === 'member'; root = root.from!) chain.unshift(root.access.name);
  if (root.access.kind !== 'import' || root.access.loader === 'types') return;
  await walk.enter(root.access.module, root === touch ? null : chain, placeOf(touch), root.access.loader);
}

async function walkFrom({ touches, usages }: Touches, walk: ReachWalk, names: readonly string[]): Promise<ReachWalk> {
  const words = new Set<string>();
  walk.words = words;
  for (const { strings } of usages.values())
    for (const text of strings.keys()) for (const word of text.match(/\w+/g) ?? []) words.add(word);
  // The deepest uses come first, so that a route starts at a call rather than at an import.
  for (const isImport of [false, true]) {
    for (const touch of touches) if ((touch.access.kind === 'import') === isImport) await enterAt(walk, touch);
  }
  for (const touch of new Map(touches.toReversed().map((each) => [each.path, each])).values())
    walk.spell(usages.get(touch.path)!.members, placeOf(touch));
  for (const [path, { strings }] of usages) {
    for (const [text, line] of strings) {
      const isModule = /^\w+(?:\.\w+)+$/.test(text) && names.includes(text.split('.')[0]!);
      if (isModule) await walk.enterByName(text, { path, line }, true);
      else walk.spell(text.match(/\w+/g) ?? [], { path, line });
    }
  }
  return walk.finish();
}

function leadsTo(changed: Iterable<Reached>): Map<Reached, string> {
  const leading = new Map([...changed].filter(({ unit }) => unit.name).map((each) => [each, each.unit.name]));
  for (const [{ callers }, name] of leading)
    for (const caller of callers)
      if ('unit' in caller && caller.unit.name && !leading.has(caller)) leading.set(caller, name);
  return leading;
}

export async function reachOf(
  comparison: Comparison,
  files: readonly ReadFile[],
  found: Touches,
  rules: LoadingRules,
  plainBases: RegExp,
  names: readonly string[],
): Promise<Reaching> {
  const unread = new Set<string>();
  const whole: FileLinks = { units: [newUnit('', 0, Infinity)], bindings: new Map(), exports: new Map(), stars: [] };
  async function linksOf(side: Side, path: string): Promise<FileLinks> {
    const entry = comparison[side].entries.get(path);
    const facts = entry && languageOf(entry) && (await factsOf(comparison, entry, languageOf(entry)!, true));
    const links = facts && isRead(facts) && facts.links;
    if (facts && !links) unread.add(path);
    return links || whole;
  }
  const running = files.reduce((sum, { roles }) => sum + runningLines(roles.lines), 0);
  async function walkOn(side: Side): Promise<ReachWalk> {
    const walk = new ReachWalk(filesOf(comparison[side]), rules, plainBases, (path) => linksOf(side, path));
    return running > 0 ? walkFrom(found, walk, rules.submodules ? names : []) : walk;
  }
  const walks = { old: await walkOn('old'), new: await walkOn('new') };
  const { files: reached, changed } = await reachedLines(files, walks);
  const ownLoads = [...found.usages].flatMap(([path, { dynamic }]) =>
    dynamic.map((line): DynamicLoad => ({ in: 'project', path, line, how: 'loads a module by its name' })),
  );
  // One place for each kind in each file says enough.
  const dynamic = new Map(
    [...ownLoads, ...walks.new.dynamic].toReversed().map((each) => [`${each.in} ${each.path} ${each.how}`, each]),
  );
  return {
    reach: {
      lines: reached.reduce((sum, { lines }) => sum + lines, 0),
      running,
      files: reached,
      dynamic: [...dynamic.values()].toReversed(),
    },
    unread: [...unread],
    leadsToChange: leadsTo(changed),
  };
}
