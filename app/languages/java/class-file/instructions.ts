import { TareError } from '../../../model/errors';
import { ClassCursor } from './cursor';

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

export function readInstructions(code: Buffer): Instruction[] {
  const cursor = new ClassCursor(code);
  const instructions: Instruction[] = [];
  while (cursor.at < code.length) instructions.push(readInstruction(cursor));
  return instructions;
}
