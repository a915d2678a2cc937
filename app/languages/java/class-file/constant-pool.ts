import { isAscii } from 'node:buffer';
import { TareError } from '../../../model/errors';
import { MIB } from '../../../model/limits';
import type { ClassConstant, MemberReference } from './model';

/** Reads big-endian numbers one after another. */
export class ClassCursor {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length < 0 || this.at + length > this.bytes.length) throw new TareError('the class file is cut short');
    return (this.at += length) - length;
  }

  take = (length: number) => this.bytes.subarray(this.skip(length), this.at);
  u1 = () => this.bytes[this.skip(1)]!;
  u2 = () => this.bytes.readUInt16BE(this.skip(2));
  s2 = () => this.bytes.readInt16BE(this.skip(2));
  s4 = () => this.bytes.readInt32BE(this.skip(4));

  /** A count of two bytes, and then that many items. */
  list<T>(item: () => T): T[] {
    const items: T[] = [];
    for (let left = this.u2(); left > 0; left--) items.push(item());
    return items;
  }
}

export const POOL_TAG = {
  text: 1,
  int: 3,
  float: 4,
  long: 5,
  double: 6,
  class: 7,
  string: 8,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
  handle: 15,
  methodType: 16,
  dynamic: 17,
  callSite: 18,
};
/** The size of each kind of entry, by its tag. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
/** Two bytes can name a text of 64 KB any number of times, so the text that is read is bounded by the file's size. */
const MAX_EXPANSION = 100;

/** The JVM's UTF-8 writes NUL in two bytes, and each half of a surrogate pair in three. */
function modifiedUtf8(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  let text = '';
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at++]!;
    const more = first < 0x80 ? 0 : first < 0xe0 ? 1 : 2;
    let unit = more === 0 ? first : first & (0x3f >> more);
    for (let left = more; left > 0; left--) unit = (unit << 6) | ((bytes[at++] ?? 0) & 0x3f);
    text += String.fromCharCode(unit);
  }
  return text;
}

const numberText = (value: number) => (Object.is(value, -0) ? '-0' : String(value));

/** The fewest digits that read back as the same float. */
function floatText(value: number): string {
  for (let digits = 1; digits <= 9 && value !== 0; digits++)
    if (Math.fround(Number(value.toPrecision(digits))) === value) return String(Number(value.toPrecision(digits)));
  return numberText(value);
}

export class ConstantPool {
  private readonly entries: ({ tag: number; data: Buffer; text?: string } | null)[] = [null];
  private left: number;

  constructor(cursor: ClassCursor) {
    this.left = MIB + MAX_EXPANSION * cursor.bytes.length;
    for (const count = cursor.u2(); this.entries.length < count;) {
      const tag = cursor.u1();
      if (tag !== POOL_TAG.text && !SIZES[tag])
        throw new TareError(`the class file has a constant of unknown kind ${tag}`);
      this.entries.push({ tag, data: cursor.take(SIZES[tag] || cursor.u2()) });
      if (SIZES[tag] === 8) this.entries.push(null);
    }
  }

  private spend(amount: number): void {
    if ((this.left -= amount) < 0)
      throw new TareError(`the class file repeats its constants to over ${MAX_EXPANSION} times its size`);
  }

  entry(index: number, ...tags: number[]) {
    const entry = this.entries[index];
    if (!entry || (tags.length > 0 && !tags.includes(entry.tag)))
      throw new TareError(`the class file has a bad reference to constant ${index}`);
    this.spend(8);
    return entry;
  }

  text(index: number): string {
    const entry = this.entry(index, POOL_TAG.text);
    this.spend(entry.data.length);
    return (entry.text ??= modifiedUtf8(entry.data));
  }

  className(index: number): string {
    return this.text(this.entry(index, POOL_TAG.class).data.readUInt16BE()).replaceAll('/', '.');
  }

  nameAndType(index: number): Omit<MemberReference, 'owner'> {
    const { data } = this.entry(index, POOL_TAG.nameAndType);
    return { name: this.text(data.readUInt16BE()), descriptor: this.text(data.readUInt16BE(2)) };
  }

  member(index: number): MemberReference {
    const { data } = this.entry(index, POOL_TAG.field, POOL_TAG.method, POOL_TAG.interfaceMethod);
    return { owner: this.className(data.readUInt16BE()), ...this.nameAndType(data.readUInt16BE(2)) };
  }

  constant(index: number): ClassConstant {
    const { tag, data } = this.entry(index);
    if (tag === POOL_TAG.int) return { type: 'int', value: String(data.readInt32BE()) };
    if (tag === POOL_TAG.long) return { type: 'long', value: String(data.readBigInt64BE()) };
    if (tag === POOL_TAG.float) return { type: 'float', value: floatText(data.readFloatBE()) };
    if (tag === POOL_TAG.double) return { type: 'double', value: numberText(data.readDoubleBE()) };
    if (tag === POOL_TAG.class) return { type: 'class', value: this.className(index) };
    const value = this.text(this.entry(index, POOL_TAG.string, POOL_TAG.methodType).data.readUInt16BE());
    return { type: tag === POOL_TAG.string ? 'string' : 'method type', value };
  }

  /** Every name, descriptor and string in the pool. */
  texts(): string[] {
    return this.entries.flatMap((entry, index) => (entry?.tag === POOL_TAG.text ? [this.text(index)] : []));
  }
}
