// The least that any reader of two archives must do, with node:zlib and nothing of Tare's.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import { Worker } from 'node:worker_threads';
import { createGunzip } from 'node:zlib';

const DEFLATED = 8;
const INFLATE_ON_REQUEST = `
  const { parentPort, workerData: { zip, ranges } } = require('node:worker_threads');
  const { inflateRawSync } = require('node:zlib');
  parentPort.on('message', () => {
    for (const [start, end, size] of ranges) inflateRawSync(zip.subarray(start, end), { chunkSize: size + 64 });
    parentPort.postMessage('done');
  });
  parentPort.postMessage('ready');`;

/** Where each deflated entry of a zip lies, and its size once inflated. */
function deflatedRanges(zip) {
  const ranges = [];
  let at = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', at, at + 4) === 'PK\x01\x02') {
    const local = zip.readUInt32LE(at + 42);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    if (zip.readUInt16LE(at + 10) === DEFLATED)
      ranges.push([start, start + zip.readUInt32LE(at + 20), zip.readUInt32LE(at + 24)]);
    at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return ranges;
}

/** Does all that is not inflating, and returns a function that inflates. */
async function prepared(path) {
  const bytes = readFileSync(path);
  if (!path.endsWith('.whl'))
    return () =>
      finished(
        createGunzip({ chunkSize: 2 ** 20 })
          .end(bytes)
          .resume(),
      );
  const thread = new Worker(INFLATE_ON_REQUEST, {
    eval: true,
    execArgv: [],
    workerData: { zip: bytes, ranges: deflatedRanges(bytes) },
  });
  await once(thread, 'message');
  return async () => {
    thread.postMessage('start');
    await once(thread, 'message');
    void thread.terminate();
  };
}

/** Milliseconds to inflate tarballs or wheels that are in memory, each on a thread of its own. */
export async function timeInflating(paths) {
  const sides = await Promise.all(paths.map(prepared));
  const start = performance.now();
  await Promise.all(sides.map((inflate) => inflate()));
  return performance.now() - start;
}
