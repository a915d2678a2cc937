// What untyped JavaScript inherits from Node's own classes. The Node that runs Tare says which members they have.
import { type ScopedName, type Spot, declaration, nameFor } from '../../surface';
import { isTyped } from '../resolve';

const MODULES = /^(?:node:)?(?:events|stream|http|net)$/;
const CLASSES = /^(?:(?:Type|Range|Syntax)?Error|Map|Set|Array|Promise|Object|EventTarget)$/;

function reflected(value: unknown, spot: Spot): ScopedName {
  const holders = [Object(value), Object((value as { prototype?: unknown } | undefined)?.prototype)] as object[];
  const find = (name: string) => {
    const holder = holders.find((each) => name in each);
    return holder && reflected(Object.getOwnPropertyDescriptor(holder, name)?.value, spot);
  };
  return nameFor(declaration('unknown', spot, { scope: () => ({ names: () => [], find, doubt: () => null }) }));
}

export function builtInModule(name: string, importer: string): ScopedName | undefined {
  if (isTyped(importer) || !MODULES.test(name)) return undefined;
  return reflected(process.getBuiltinModule(name), { path: importer, line: 1 });
}

export function builtInClass(name: string, spot: Spot): ScopedName | undefined {
  return isTyped(spot.path) || !CLASSES.test(name) ? undefined : reflected(Reflect.get(globalThis, name), spot);
}
