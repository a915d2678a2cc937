/// <reference lib="es2024.sharedmemory" />
import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TareError, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { folders, makeFolder } from '../../platform/system/folders';

/**
 * A run of bytes: the first of them in shared memory, the rest in a file.
 * It is plain data, so posting it to another thread copies nothing.
 */
export interface ByteStore {
  head: SharedArrayBuffer;
  /** Holds the bytes past the head. */
  fd: number | null;
  size: number;
  /** For a file that is read in place: when it was last written. Every read checks that it still is. */
  modifiedAt?: number;
}

const NO_HEAD = new SharedArrayBuffer(0);
const CHANGED = 'it changed while it was being read';

const HEAD_BYTES = 128 * MIB;

// Electron commits all of a plain buffer at once, but a growable one only as it is written.
const growableHead = (bytes: number) => new SharedArrayBuffer(bytes, { maxByteLength: bytes });

export function createStore(headBytes?: number): ByteStore {
  const head = headBytes === undefined ? growableHead(HEAD_BYTES) : new SharedArrayBuffer(headBytes);
  return { head, fd: null, size: 0 };
}

/** For what is unpacked from a span. The two share one allowance of memory. */
export function createStoreBeside({ store, length }: Span): ByteStore {
  return { head: growableHead(HEAD_BYTES - Math.min(length, store.head.byteLength, HEAD_BYTES)), fd: null, size: 0 };
}

/** A store that reads an open file in place, and closes it when released. */
export function storeOverFile(fd: number): ByteStore {
  const { size, mtimeMs } = fstatSync(fd);
  return { head: NO_HEAD, fd, size, modifiedAt: mtimeMs };
}

function checkUnchanged({ fd, size, modifiedAt }: ByteStore): void {
  if (modifiedAt === undefined) return;
  const now = fstatSync(fd!);
  if (now.size !== size || now.mtimeMs !== modifiedAt) throw new TareError(CHANGED);
}

export function releaseStore(store: ByteStore): void {
  if (store.fd !== null) closeSync(store.fd);
  store.fd = null;
}

/** The file has no name, so the system reclaims it however the process ends. */
function openSpillFile(folder: string): number {
  makeFolder(folder);
  const path = join(folder, randomUUID());
  const fd = openSync(path, 'ax+', 0o600);
  unlinkSync(path);
  return fd;
}

/** `set`, `copy` and `concat` move shared memory with atomic operations, several times slower than `fill`. */
export function copyInto(target: Buffer, at: number, bytes: Uint8Array): number {
  if (bytes.length > 0) target.fill(bytes, at, at + bytes.length);
  return at + bytes.length;
}

function readFully(store: ByteStore, into: Uint8Array, position: number): void {
  for (let filled = 0; filled < into.length;) {
    const count = readSync(store.fd!, into, filled, into.length - filled, position + filled);
    if (count === 0) throw new TareError(CHANGED);
    filled += count;
  }
  checkUnchanged(store);
}

/** Appends all of a file, straight into memory where it fits. */
export function appendFile(store: ByteStore, file: ByteStore): void {
  if (store.size + file.size > store.head.byteLength) {
    for (const chunk of chunksOf(wholeOf(file))) appendBytes(store, chunk);
    return;
  }
  readFully(file, new Uint8Array(store.head, store.size, file.size), 0);
  store.size += file.size;
}

export function appendBytes(store: ByteStore, bytes: Uint8Array): void {
  const fitting = Math.max(0, Math.min(bytes.length, store.head.byteLength - store.size));
  if (fitting > 0) copyInto(Buffer.from(store.head, store.size, fitting), 0, bytes.subarray(0, fitting));
  if (fitting < bytes.length) {
    const { scratch } = folders();
    try {
      store.fd ??= openSpillFile(scratch);
      writeFileSync(store.fd, bytes.subarray(fitting));
    } catch (error) {
      throw new TareError(`could not unpack into ${scratch}: ${causeOf(error)}`, { cause: error });
    }
  }
  store.size += bytes.length;
}

/** The result may be a view of the store: never write to it. */
export function readBytes(store: ByteStore, offset: number, length: number): Buffer {
  if (offset + length > store.size) throw new TareError('it is truncated');
  const headSize = store.head.byteLength;
  if (offset + length <= headSize) return Buffer.from(store.head, offset, length);
  const bytes = Buffer.allocUnsafe(length);
  const filled = offset < headSize ? copyInto(bytes, 0, Buffer.from(store.head, offset)) : 0;
  readFully(store, bytes.subarray(filled), offset + filled - headSize);
  return bytes;
}

/** A part of a store. */
export interface Span {
  store: ByteStore;
  offset: number;
  length: number;
}

export function wholeOf(store: ByteStore): Span {
  return { store, offset: 0, length: store.size };
}

export function spanOfBytes(bytes: Uint8Array): Span {
  const store = createStore(bytes.length);
  appendBytes(store, bytes);
  return wholeOf(store);
}

/** Reads up to `length` bytes, from `start` within the span. */
export function readSpan(span: Span, start = 0, length = span.length): Buffer {
  const from = Math.min(start, span.length);
  return readBytes(span.store, span.offset + from, Math.min(length, span.length - from));
}

export function* chunksOf(span: Span, chunkBytes = MIB): Generator<Buffer> {
  for (let start = 0; start < span.length; start += chunkBytes) yield readSpan(span, start, chunkBytes);
}

export function sameSpans(a: Span, b: Span): boolean {
  if (a.length !== b.length) return false;
  for (let start = 0; start < a.length; start += MIB) {
    if (!readSpan(a, start, MIB).equals(readSpan(b, start, MIB))) return false;
  }
  return true;
}
