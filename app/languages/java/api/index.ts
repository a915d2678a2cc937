import { bytesOf } from '../../../core/archive/entry';
import { SIDES, type Side, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import {
  type ApiSources,
  type Scope,
  type ScopedName,
  type Surfaces,
  declaration,
  nameFor,
  scopeOfNames,
  unknownAt,
} from '../../surface';
import { JavaClasses } from './classes';
import { JavaProgram, isVisible } from './program';

const INTERNAL = /\.(?:internal|shaded)(?:\.|$)/;

export async function javaSurfaces(sources: Sides<ApiSources>): Promise<Surfaces> {
  const classes = { old: new JavaClasses(sources.old), new: new JavaClasses(sources.new) };
  const isUnchanged = (packageName: string, name: string) =>
    SIDES.every((side) => classes[side].packages.get(packageName)?.get(name)?.every(sources[side].isUnchanged));

  async function rootOf(side: Side): Promise<Scope> {
    const [own, root] = [classes[side], new Map<string, ScopedName>()];
    const program = new JavaProgram(own, side === 'old');
    if (!own.isCompiled)
      for (const files of own.packages.values())
        sources[side].prepare([...files.values()].flat().filter((path) => !sources[side].isUnchanged(path)));
    for (const [packageName, files] of own.packages) {
      const find = async (name: string) => {
        const type = await own.named(`${packageName}.${name}`);
        if (type === null) return unknownAt({ path: files.get(name)![0]!, line: 1 });
        return type && isVisible(type) ? program.nameOf(type) : undefined;
      };
      // An unchanged class shows the changes of a base that is not public, which lies in the same package.
      const [changed, hidden] = [[...files.keys()].filter((name) => !isUnchanged(packageName, name)), [] as string[]];
      for (const name of changed) if (!(await find(name))) hidden.push(name);
      const namesHidden = (path: string) => {
        const bytes = bytesOf(sources[side].entries.get(path)!);
        return hidden.some((name) => bytes.includes(name));
      };
      const listed: string[] = [];
      for (const [name, paths] of files)
        if ((!isUnchanged(packageName, name) || (hidden.length > 0 && paths.some(namesHidden))) && (await find(name)))
          listed.push(name);
      const isSettled = (name: string) => isUnchanged(packageName, name);
      // Both sides must list an unchanged class, or neither.
      for (const name of listed.filter(isSettled)) shared.add(`${packageName}.${name}`);
      const names = () =>
        [...files.keys()].filter((name) =>
          isSettled(name) ? shared.has(`${packageName}.${name}`) : listed.includes(name),
        );
      if (listed.length === 0 && changed.length === files.size) continue;
      const spot = { path: [...files.values()][0]![0]!, line: 1 };
      const module = declaration('module', spot, { scope: () => ({ names, find, doubt: () => null }) });
      root.set(packageName, { ...nameFor(module), unadvertised: INTERNAL.test(packageName) });
    }
    return scopeOfNames(root);
  }

  const shared = new Set<string>();
  const roots = { old: await rootOf('old'), new: await rootOf('new') };
  const damaged = classes.old.damaged.size + classes.new.damaged.size;
  const hasKotlin =
    !classes.new.isCompiled && [...sources.new.entries.keys()].some((path) => /\.(?:kt|scala|groovy)$/.test(path));
  return {
    roots,
    notes: [
      `Compared ${plural(classes.new.packages.size, 'Java package')}, from ${classes.new.isCompiled ? 'class files' : 'source'}.`,
    ],
    unread: [
      ...(damaged > 0 ? [plural(damaged, 'damaged class file')] : []),
      ...(hasKotlin ? ['the Kotlin, Scala or Groovy source'] : []),
    ],
    importNames: [...new Set(SIDES.flatMap((side) => [...classes[side].packages.keys()]))].filter(Boolean),
  };
}
