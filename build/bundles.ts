import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import react from '@vitejs/plugin-react';
import { type Plugin, build as rolldown } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { build as vite } from 'vite';
import { PROJECT_ROOT, builtPath } from '../app/platform/paths';
import { GRAMMARS } from '../app/languages/grammars';

/** The entry points of child threads: `NAME.thread.ts` becomes `NAME.thread.cjs`. */
const THREADS = readdirSync(join(PROJECT_ROOT, 'app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.thread.ts'))
  .map((file) => [basename(file, '.ts'), join('app', file)] as const);

/** The user's own Go and Java build these. */
const CHECKER_SOURCES = ['app/checkers/go/check.go', 'app/checkers/java/Check.java'];

const NODE_ENTRIES = {
  index: 'app/jobs/index.ts',
  cli: 'app/cli/main.ts',
  action: 'app/action/main.ts',
  main: 'main/main.ts',
  ...Object.fromEntries(THREADS),
};

/** The files that went into any bundle. Every library is bundled, which is why all are development dependencies. */
export const bundledFiles = new Set<string>();

const listFiles = {
  name: 'list-files',
  renderChunk(_: string, { moduleIds }: { moduleIds: string[] }) {
    for (const file of moduleIds) bundledFiles.add(file);
    return null;
  },
} satisfies Plugin;

/** CommonJS, because Node starts it faster than modules. Entries share their chunks, and each loads only those that it uses. */
const bundleForNode = (input: Record<string, string>) =>
  rolldown({
    cwd: PROJECT_ROOT,
    input,
    platform: 'node',
    plugins: [listFiles],
    // The checkers are installed as they are published. TypeScript's client is a module that Node loads by itself.
    external: ['electron', /^node:/, /^typescript-7\//],
    // tree-sitter's loader holds an `eval` for a kind of grammar that Tare does not ship.
    checks: { eval: false },
    transform: { target: 'node20.19' },
    output: {
      dir: builtPath('node'),
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
    },
  });

export async function bundleNode(): Promise<void> {
  // A sandboxed preload script can load no other file.
  await Promise.all([bundleForNode(NODE_ENTRIES), bundleForNode({ preload: 'main/preload.ts' })]);
  chmodSync(builtPath('node', 'cli.cjs'), 0o755);
  for (const path of CHECKER_SOURCES) cpSync(join(PROJECT_ROOT, path), builtPath('node', basename(path)));
  const engine = createHash('sha256');
  for (const file of readdirSync(builtPath('node')).toSorted()) engine.update(readFileSync(builtPath('node', file)));
  writeFileSync(builtPath('engine-version'), engine.digest('hex'));
}

/** The library's types, in one file that needs no other package. */
export async function bundleTypes(): Promise<void> {
  await rolldown({
    cwd: PROJECT_ROOT,
    input: { index: 'app/jobs/index.ts' },
    checks: { pluginTimings: false },
    plugins: [dts({ emitDtsOnly: true, tsconfig: join(PROJECT_ROOT, 'app/tsconfig.json') })],
    output: { dir: builtPath('node'), entryFileNames: '[name].cts' },
  });
}

export async function bundleRenderer(): Promise<void> {
  await vite({
    configFile: false,
    root: join(PROJECT_ROOT, 'renderer'),
    logLevel: 'warn',
    plugins: [react(), listFiles],
    worker: { format: 'es' },
    build: {
      outDir: builtPath('renderer'),
      emptyOutDir: true,
      target: 'chrome140',
      modulePreload: { polyfill: false },
      // The home screen is one file: each further one is a round trip to the main process.
      rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'home', tags: ['$initial'] }] } } },
      reportCompressedSize: false,
      // Monaco is one large chunk, loaded from disk after the first screen.
      chunkSizeWarningLimit: 5000,
    },
  });
}

export function copyGrammars(): void {
  for (const name of ['tree-sitter', ...GRAMMARS.map((grammar) => `tree-sitter-${grammar}`)]) {
    cpSync(
      join(PROJECT_ROOT, 'node_modules/@vscode/tree-sitter-wasm/wasm', `${name}.wasm`),
      builtPath('grammars', `${name}.wasm`),
    );
  }
}
