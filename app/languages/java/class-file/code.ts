import { createHash } from 'node:crypto';
import { TareError } from '../../../model/errors';
import { ClassCursor, type ConstantPool, POOL_TAG } from './constant-pool';
import type { MethodCode } from './model';

/** One instruction. A wide form of `ldc`, `goto` or `jsr` has the opcode of the narrow one. */
export interface Instruction {
  offset: number;
  opcode: number;
  /** An index into the constant pool. */
  constant?: number;
  /** The offsets that it can jump to. */
  targets?: number[];
  /** Its other operands. */
  operands?: number[];
}

const OP = {
  ldc: 18,
  ldcWide: 19,
  increment: 132,
  goto: 167,
  tableSwitch: 170,
  lookupSwitch: 171,
  wide: 196,
  gotoWide: 200,
  last: 201,
};

const span = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const sized = (length: number, opcodes: number[]) => opcodes.map((opcode) => [opcode, length] as const);

// Chapter 6 of the Java Virtual Machine Specification gives each opcode's operands.
const NAMES_CONSTANT = new Set([19, 20, ...span(178, 187), 189, 192, 193, 197]);
const JUMPS = new Set([...span(153, 168), 198, 199]);
const OPERAND_BYTES = new Map([
  ...sized(1, [16, ...span(21, 25), ...span(54, 58), 169, 188, 197]),
  ...sized(2, [17, 132, 185, 186]),
]);

function readSwitch(cursor: ClassCursor, offset: number, opcode: number): Instruction {
  cursor.skip(-cursor.at & 3);
  const targets = [offset + cursor.s4()];
  const operands = opcode === OP.tableSwitch ? [cursor.s4()] : [];
  for (let left = cursor.s4() - (opcode === OP.tableSwitch ? operands[0]! - 1 : 0); left > 0; left--) {
    if (opcode === OP.lookupSwitch) operands.push(cursor.s4());
    targets.push(offset + cursor.s4());
  }
  return { offset, opcode, targets, operands };
}

function readInstruction(cursor: ClassCursor): Instruction {
  const [offset, opcode] = [cursor.at, cursor.u1()];
  if (opcode > OP.last) throw new TareError(`the class file has an unknown instruction ${opcode}`);
  if (opcode === OP.ldc) return { offset, opcode, constant: cursor.u1() };
  if (opcode === OP.ldcWide) return { offset, opcode: OP.ldc, constant: cursor.u2() };
  if (opcode === OP.tableSwitch || opcode === OP.lookupSwitch) return readSwitch(cursor, offset, opcode);
  if (opcode >= OP.gotoWide) return { offset, opcode: opcode - OP.gotoWide + OP.goto, targets: [offset + cursor.s4()] };
  if (JUMPS.has(opcode)) return { offset, opcode, targets: [offset + cursor.s2()] };
  const constant = NAMES_CONSTANT.has(opcode) ? cursor.u2() : undefined;
  const length = opcode === OP.wide ? (cursor.bytes[cursor.at] === OP.increment ? 5 : 3) : OPERAND_BYTES.get(opcode);
  return { offset, opcode, constant, operands: length ? [...cursor.take(length)] : undefined };
}

function readInstructions(code: Buffer): Instruction[] {
  const cursor = new ClassCursor(code);
  const instructions: Instruction[] = [];
  while (cursor.at < code.length) instructions.push(readInstruction(cursor));
  return instructions;
}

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
