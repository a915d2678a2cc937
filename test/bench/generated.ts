import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { tarHeader } from '../fixtures/archives';
import { scratchFolder } from '../fixtures/scratch';

/** Two tarballs of `files` text files of `bytes` each. One file in ten differs in one line. */
export function generatedPair(files, bytes) {
  const lines = Array.from(
    { length: Math.ceil(Math.min(bytes, 2 ** 22) / 24) },
    (_, index) => `const value${index} = compute(${index * 7919});\n`,
  );
  const template = Buffer.alloc(bytes, lines.join(''));
  function* blocks(version) {
    let batch = [];
    for (let index = 0; index < files; index++) {
      const body = Buffer.from(template);
      body.write(`// file ${index}`);
      if (index % 10 === 0) body.write(`/* version ${version} */`, bytes >> 1);
      batch.push(
        tarHeader({ name: `big-${version}/part${index % 100}/file${index}.js`, size: bytes }),
        body,
        Buffer.alloc(-bytes & 511),
      );
      if (batch.length * bytes > 2 ** 22) yield Buffer.concat(batch.splice(0));
    }
    yield Buffer.concat([...batch, Buffer.alloc(1024)]);
  }
  return Promise.all(
    [1, 2].map(async (version) => {
      const path = join(scratchFolder(), `big-${version}.tar.gz`);
      await pipeline(blocks(version), createGzip({ level: 1, chunkSize: 2 ** 20 }), createWriteStream(path));
      return path;
    }),
  );
}
