// Node aborts the whole process if a thread is ended between making a zlib handle and setting it up.
import zlib from 'node:zlib';
import { throughGates } from './thread-gate';

const gated = <Make extends (...args: never[]) => unknown>(make: Make) =>
  ((...args) => throughGates(() => make(...args))) as Make;

export const createDeflate = gated(zlib.createDeflate);
export const createGunzip = gated(zlib.createGunzip);
export const createInflateRaw = gated(zlib.createInflateRaw);
export const gunzip = gated(zlib.gunzip);
export const gunzipSync = gated(zlib.gunzipSync);
export const gzip = gated(zlib.gzip);
export const inflateRawSync = gated(zlib.inflateRawSync);
export const unzipSync = gated(zlib.unzipSync);
