import { TareError } from '../../../model/errors';

/** Reads big-endian numbers one after another. */
export class ClassCursor {
  at = 0;
  readonly bytes: Buffer;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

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
