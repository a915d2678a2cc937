import { createHash } from 'node:crypto';
import { TareError } from '../../../model/errors';
import { type ConstantPool, POOL_TAG } from './constant-pool';
import type { ClassCursor } from './cursor';
import { readInstructions } from './instructions';
import type { MethodCode } from './model';

/** The JVM's own limit. */
const MAX_CODE_BYTES = 65_535;
/** A dynamic constant can be an argument of another. */
const MAX_DEPTH = 64;

/** Reads a Code attribute. Each of `bootstraps` has the pool indexes of a bootstrap method and of its arguments. */
export function readMethodCode(cursor: ClassCursor, pool: ConstantPool, bootstraps: number[][]): MethodCode {
  const named: Pick<MethodCode, 'calls' | 'fields' | 'constants'> = { calls: [], fields: [], constants: [] };
  const hash = createHash('sha256');
  /** Entries are numbered by first use, which is the same wherever they lie in the pool. */
  const numbers = new Map<number, number>();

  function contentOf(index: number, depth: number): unknown {
    const { tag, data } = pool.entry(index);
    const add = <T>(list: T[], item: T) => list[list.push(item) - 1];
    if (tag === POOL_TAG.field) return add(named.fields, pool.member(index));
    if (tag === POOL_TAG.method || tag === POOL_TAG.interfaceMethod) return add(named.calls, pool.member(index));
    if (tag === POOL_TAG.handle) return [data[0], numberOf(data.readUInt16BE(1), depth + 1)];
    if (tag !== POOL_TAG.dynamic && tag !== POOL_TAG.callSite) return add(named.constants, pool.constant(index));
    const bootstrap = bootstraps[data.readUInt16BE()];
    if (!bootstrap) throw new TareError('the class file lacks a bootstrap method that it uses');
    return [pool.nameAndType(data.readUInt16BE(2)), bootstrap.map((each) => numberOf(each, depth + 1))];
  }
  function numberOf(index: number, depth = 0): number {
    if (depth > MAX_DEPTH) throw new TareError(`the class file nests its constants more than ${MAX_DEPTH} deep`);
    const { tag } = pool.entry(index);
    if (!numbers.has(index)) {
      numbers.set(index, numbers.size);
      hash.update(JSON.stringify([tag, contentOf(index, depth)]));
    }
    return numbers.get(index)!;
  }

  // The sizes of the stack and of the local variables.
  cursor.skip(4);
  const length = cursor.s4();
  if (length > MAX_CODE_BYTES) throw new TareError('the class file has a method that is longer than the JVM allows');
  const instructions = readInstructions(cursor.take(length));
  const places = new Map(instructions.map(({ offset }, index) => [offset, index]));
  const placeOf = (offset: number) => places.get(offset) ?? -1;
  const steps = instructions.map(({ opcode, constant, targets, operands }) => [
    opcode,
    constant === undefined ? null : numberOf(constant),
    targets?.map(placeOf),
    operands,
  ]);
  const handlers = cursor.list(() => {
    const [range, caught] = [[cursor.u2(), cursor.u2(), cursor.u2()], cursor.u2()];
    return [range.map(placeOf), caught === 0 ? null : numberOf(caught)];
  });
  return {
    ...named,
    instructions: instructions.length,
    digest: hash.update(JSON.stringify([steps, handlers])).digest('hex'),
  };
}
